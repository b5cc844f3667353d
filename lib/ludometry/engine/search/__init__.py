"""Explicit-state search of a story spec, with arrays of states in place of one at a time."""
