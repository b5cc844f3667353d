"""Compile the sample ink stories again after an edit: python -m tests.tools.recompile"""

import json
import tempfile
from pathlib import Path

from ludometry.base.samples import CONFIG
from ludometry_tools.formats.ink.compiler import compile_ink


def sources():
    """By the name of its compiled file, the source of each sample, mended ones included."""
    found = {f"{path.name}.json": path.read_text("utf-8") for path in sorted(CONFIG.glob("*.ink"))}
    for path in CONFIG.glob("*.mends.json"):
        name = path.name.partition(".")[0]
        source = found[f"{name}.ink.json"]
        for mend in json.loads(path.read_text("utf-8")):
            assert source.count(mend["was"]) == 1, mend["flaw"]
            source = source.replace(mend["was"], mend["now"])
        found[f"{name}_mended.ink.json"] = source
    return found


def compiled(source):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "story.ink").write_text(source, encoding="utf-8")
        return compile_ink(Path(folder, "story.ink")).json + "\n"


if __name__ == "__main__":
    for name, source in sources().items():
        (CONFIG / name).write_text(compiled(source), encoding="utf-8", newline="\n")
