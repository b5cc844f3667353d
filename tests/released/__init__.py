"""What each release offered, and the test that today's code still offers it.

At a release, record it with `python -m tests.released NAME`, which describes whichever `ludometry`
Python imports. First add to the tables in `library.py` and `command.py` whatever is new and cannot
be listed from outside: result types with no public name, and command lines.

The snapshots, the files in `files/` and the lines of those tables are only ever added to.
"""
