"""Decks of format 2 on arrays, and good play for a deck of either format.

- `board`, `piles`: the fighters and the cards of many battles at once
- `batch`, `runs`, `cores`: many battles and runs, played in step and on every core
- `evaluate`, `ahead`: the look-ahead, and how it judges a board
- `multisets`, `turns`, `layers`, `solver`: best play, exactly
- `rivals`: the look-ahead or a plain policy, whichever suits a deck
- `policies`: any policy, by its name or as a reader's function
"""
