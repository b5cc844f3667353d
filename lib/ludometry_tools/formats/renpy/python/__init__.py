"""A game's Python, which is parsed by `ast` and worked out by us, and is never executed.

- `reading`, `scopes`: trees, and what each name in them stands for
- `known`: what we know of Ren'Py's names and of Python's
- `points_to`, `effects`, `terms`: what a piece of code could do, going by its text
- `objects`, `natives`, `services`, `expressions`, `calls`, `running`: what it does
"""
