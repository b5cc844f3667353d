"""The seam: the one module of the library that imports `ludometry_tools`, and only when asked.

It hands out the tools' public names, and serves the few measures that can be given something which
only the tools can handle, such as a story in ink.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ludometry_tools import *  # noqa: F403
else:

    def __getattr__(name):
        if name.startswith("_"):  # Python itself asks every module for such names
            raise AttributeError(name)
        import ludometry_tools

        return getattr(ludometry_tools, name)
