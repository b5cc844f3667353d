"""Found ahead of the real package while sections 1 to 18 are rerun, to take that package away."""

raise ModuleNotFoundError(
    "Sections 1 to 18 must run on lib/ludometry alone, and this cell needs lib/ludometry_tools.",
    name=__name__,
)
