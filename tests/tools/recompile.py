"""Compile the sample ink story again after an edit: python -m tests.tools.recompile"""

from ludometry.base.samples import CONFIG
from ludometry.formats.ink.compiler import compile_ink

if __name__ == "__main__":
    compiled = compile_ink(CONFIG / "last_ferry.ink").json
    (CONFIG / "last_ferry.ink.json").write_text(compiled + "\n", encoding="utf-8", newline="\n")
