"""One small interpreter for scripts that say, offer, set, test, jump, call, return and roll.

A format compiles its files to a `Program`, and gives each piece of its own language as a `Code`.

- `program`, `values`, `chance`: the instructions, and what variables can hold
- `machine`, `player`, `run`: the interpreter
- `flow`, `graph`, `domain`, `space`: the control-flow graph and the state space, for the search
- `endings`, `monitor`: hooks that name the endings, and that check a bible
- `sources`, `story`, `advice`: from files to a story that can be measured
"""
