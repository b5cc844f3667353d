"""Explicit-state search of a story that has to be played by its own runtime, a step at a time.

- `space`: what a format gives the search
- `search`, `frontier`, `dice`: the search, its order, and its branching on chance
- `result`, `guesses`: what it found, and which of that rests on a guess
- `audit`, `monitor`: checking a bible
- `entries`, `recording`, `wrappers`: stories and runs that wrap others
"""
