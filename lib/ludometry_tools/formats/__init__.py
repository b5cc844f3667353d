"""The story formats other than our own specs: a registry, and a package for each format.

`registry` imports only the `leaf` module of each package, which has its suffixes and flags. The
formats share `story` (their base class), `setup` and `naming` (their options), `varied`, `steps`,
`given` and `advice`. Yarn and Ren'Py are both compiled to the instructions of `script`.
"""
