"""Parameter tuning: a search for the fewest edits to a game's own files that meet a target.

- `targets`: what is wanted
- `knobs`, `spans`, `patches`: what can be changed in the text, and the text once it has been
- `tunable`, `stories`, `decks`, `vector_walks`: how a version is loaded, measured and checked
- `search`, `tune`: which edits to try, and `proposals`: the result
"""
