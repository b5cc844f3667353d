"""Working backwards from a target: small edits to a game's own files, tried until one meets it.

- `targets`: what is wanted
- `knobs`, `drafts`: what can be changed in the text, and the text once it has been
- `stories`, `decks`: how a version is loaded, measured and judged
- `search`, `tune`: which edits to try, and `proposals`: the result
"""
