"""Tools for the games that readers ship: ink, Yarn and Ren'Py, findings, tuning and the command.

They are built on the book's library, `ludometry`, which hands out the names that are listed in
``__init__.pyi``. Each is imported on first use.
"""


def __getattr__(name):
    # Even the loader waits, so that the command is ready for Ctrl-C before anything slow is done.
    import lazy_loader

    globals()["__getattr__"] = find = lazy_loader.attach_stub(__name__, __file__)[0]
    return find(name)
