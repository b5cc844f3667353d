"""Measure game design by the numbers.

The public names are those listed in ``__init__.pyi``. Each is imported on first use, so a
command that draws nothing never pays for matplotlib.
"""


def __getattr__(name):
    # Even the loader waits, so that the command is ready for Ctrl-C before anything slow is done.
    import lazy_loader

    find, _, names = lazy_loader.attach_stub(__name__, __file__)
    globals().update(__getattr__=find, __all__=names)
    return names if name == "__all__" else find(name)


def __dir__():
    from . import __all__

    return list(__all__)
