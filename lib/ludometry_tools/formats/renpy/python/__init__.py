"""A game's Python, which is parsed by `ast` and interpreted by us, and is never executed.

- `parsing`, `resolver`: syntax trees, and what each name in them stands for
- `known`: the names that Ren'Py and Python provide
- `points_to`, `effects`, `terms`: static analyses of what a piece of code could do
- `objects`, `primitives`, `library`, `expressions`, `interpreter`: what it does
"""
