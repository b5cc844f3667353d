"""Another name for `python -m tests.tools.refresh`."""

import runpy

runpy.run_module("tests.tools.refresh", run_name="__main__", alter_sys=True)
