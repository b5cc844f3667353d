"""Another name for `python -m tests.tools.bench`."""

import runpy

runpy.run_module("tests.tools.bench", run_name="__main__", alter_sys=True)
