"""Another name for `python -m tests.tools.tidy`."""

import runpy

runpy.run_module("tests.tools.tidy", run_name="__main__", alter_sys=True)
