"""One small player for scripts that say, offer, set, test, jump, call, return and roll.

A format turns its files into a `Program`, and gives each piece of its own language as a `Code`.

- `program`, `values`, `chance`: the instructions, and what variables can hold
- `machine`, `player`, `run`: playing them
- `flow`, `chart`, `kinds`, `space`: a sketch of them, for the search
- `naming`, `watch`: what names the endings, and what a bible looks at
- `sources`, `setup`, `story`, `advice`: from files and flags to a story that can be measured
"""
