"""JupyterLab's settings for this project: sections open as notebooks, on this checkout's Python."""

import os
import re
import sys
import sysconfig
from pathlib import Path

from jupytext import AsyncTextFileContentsManager

HERE = Path(__file__).resolve().parent
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
os.environ["JUPYTER_PATH"] = str(Path(sys.prefix, "share", "jupyter"))
os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", "")])


class Pages(AsyncTextFileContentsManager):
    """Jupytext opens every .md as a notebook. A plain page should show no sign of that."""

    async def get(self, *arguments, **options):
        """JupyterLab would ask for a kernel."""
        model = await super().get(*arguments, **options)
        if model["type"] == "notebook" and model["content"]:
            model["content"]["metadata"].setdefault("kernelspec", dict(KERNEL))
        return model

    def run_pre_save_hooks(self, model, path, **options):
        """Jupytext would give a header to a page that had none."""
        if path.endswith(".md") and model.get("format") == "text":
            model["content"] = re.sub(r"(?s)\A---\njupyter:\n.*?\n---\n\n", "", model["content"])
        super().run_pre_save_hooks(model, path, **options)


c = get_config()  # noqa: F821
c.ServerApp.root_dir = str(HERE.parent)
c.ServerApp.contents_manager_class = Pages
c.FileContentsManager.preferred_dir = "book"
if os.name != "nt":  # Not a login shell, which would set the PATH afresh and lose `ludometry`.
    c.ServerApp.terminado_settings = {"shell_command": [os.environ.get("SHELL") or "sh"]}
# overrides.json is read from here. It turns windowing off, since Run All fills in only the
# sentences that have been drawn.
c.LabApp.app_settings_dir = str(HERE)
c.LabApp.extension_manager = "readonly"
