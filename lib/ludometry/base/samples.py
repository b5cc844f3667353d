"""The path of the folder of sample games."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]

#: The folder of sample specs: inside the package when installed, `config/` in a checkout.
CONFIG = _PACKAGE / "config" if (_PACKAGE / "config").is_dir() else _PACKAGE.parents[1] / "config"
