"""A compiler from Ren'Py to a program for the script player. A game's Python is never executed.

- `files`, `lines`, `cursor`, `parser`, `screens`, `text`, `game`: from a folder to syntax trees
- `python`: the analyses and the interpreter of its Python
- `escape`, `unplayed`: what is handed to the engine, and what lies outside a playthrough
- `relevance`, `buttons`, `actions`, `interactions`: screens as menus
- `init_phase`, `lower`, `compiler`, `text_faults`, `builder`: the first state, and the instructions
"""
