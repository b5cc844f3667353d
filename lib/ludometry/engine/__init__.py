"""The kernel's answers, for many battles, many walks and large stories.

- `lockstep`, `expeditions`, `figures`: many battles at once, and their rhythm and frustration
- `cards`: the same for format 2, and good play
- `fast_player`, `play`: walks that remember what each node offers
- `forget`: visit nodes in order, and drop the variables that nothing ahead reads
- `packing`, `sets`: a state is a few bits of an integer, and sorting finds the distinct ones
- `plan`, `sweep`, `limits`: push arrays of states through the story
- `graph`: keep the steps between states, and find shortest paths
- `chain`, `loops`, `solvers`: let probability flow along those steps
- `guesses`: which odds and faults of a script rest on what we could not work out
- `seek`, `witness`: find the nearest step that breaks a declaration, watching few variables
"""
