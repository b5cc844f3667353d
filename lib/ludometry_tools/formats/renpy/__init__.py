"""Ren'Py, read into a program for the script player. A game's Python is never executed.

- `files`, `lines`, `cursor`, `parser`, `screens`, `text`, `game`: from a folder to trees
- `python`: the part of Python that we can work out
- `escape`, `beyond`: what is named where we do not follow, and what walks do not do
- `relevance`, `buttons`, `actions`, `interactions`: screens as menus
- `start`, `lower`, `coding`, `wording`, `building`: the first state, and the instructions
"""
