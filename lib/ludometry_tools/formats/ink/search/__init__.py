"""Exact answers for ink. The runtime plays; the compiled story only says what to keep in a key.

- `frames`, `tracer`, `counts`, `operators`: the story as a sketch
- `keys`: what matters in a saved state
- `hooks`: a copy of the story that logs what a bible asks about
- `run`, `space`: runs that can be copied and compared
"""
