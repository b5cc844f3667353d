"""The search of a story that has to be played by its own runtime, a step at a time."""
