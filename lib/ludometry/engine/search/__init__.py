"""Explicit-state model checking of a story spec, with arrays of states in place of one at a time.

- `packing`, `plan`: bit packing of states, and their successor function
- `sets`, `sweep`: duplicate detection by sorting, and the search that uses it
- `graph`: the states and steps that it found, and shortest paths through them
- `goals`, `witness`: a shortest path to a goal, directly and by abstraction refinement
"""
