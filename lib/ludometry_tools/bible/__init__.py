"""Declarations as assertions, whether a spec holds them or a bible beside a story.

- `assertions`: the model of a declaration, of its violations and of the evidence on it
- `phrases`: matching the phrases that give lore away
- `specs`: model checking against a spec; for a story that is played, see `played.audit`
"""
