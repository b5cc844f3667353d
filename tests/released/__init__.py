"""What a release promises, and the tests that today's code keeps those promises.

There are two. What the last release's manual shows keeps working (`library.py`, `command.py`), and
files saved in each released format open whole and give the same figures (`figures.py`). Internals,
and the constructors of results, are free to change.

`python -m tests.released NAME` writes `records/NAME.yaml` from whichever `ludometry` Python
imports, so the expected values are the release's own. A break that is meant goes in `breaks.py`.
"""
