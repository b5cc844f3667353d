"""The file that a spec came from, kept so that a finding can name its line."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from ..base.errors import Place
from . import json_reader
from .flaws import Route


@dataclass(frozen=True)
class Origin:
    """A spec's source file and text. All are equal, so that equal specs need not share a file."""

    file: str = field(default="", compare=False)
    text: str = field(default="", compare=False, repr=False)
    is_json: bool = field(default=False, compare=False)

    @cached_property
    def _lines(self) -> Mapping[Route, int]:
        if self.is_json:
            return json_reader.scan(self.text)[0]
        from . import yaml_reader

        return yaml_reader.parse(self.text)[1]

    def line(self, route: Route) -> int:
        """The line of a field, or else of the nearest field round it; 0 if there is none."""
        if not (self.file and route):
            return 0
        return self._lines.get(route) or self.line(route[:-1])

    def place(self, *route: str | int) -> Place | None:
        """The file and line of a field. None for a spec that came from no file."""
        return Place(self.file, self.line(route) or 1) if self.file else None
