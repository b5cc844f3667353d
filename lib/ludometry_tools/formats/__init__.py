"""The ways in which a story can be written: a registry, and a leaf for each format."""
