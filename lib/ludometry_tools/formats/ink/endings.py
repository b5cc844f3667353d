"""Ways to name the ending of a walk, since ink gives endings no names."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ludometry.base.errors import Problem
from ludometry.base.words import spelt

from ..given import unknown
from .survey import TOP, Survey
from .wording import tags

#: The ending of a walk that met none of the tags or knots that were to name it.
UNNAMED = "(unnamed)"
_TAG_NAME = re.compile(r"[^:=\s]*")


@dataclass(frozen=True)
class Naming:
    """At most one of these is set. With none, an ending is where the walk ended."""

    tag: str | None = None
    knots: tuple[str, ...] = ()
    variable: str | None = None
    line: bool = False

    def problems(self, survey: Survey) -> list[Problem]:
        """What stops this naming from working on a story."""
        if (self.tag is not None) + bool(self.knots) + (self.variable is not None) + self.line > 1:
            cause = "they can be named by only one of a tag, knots, a variable and the closing line"
            return [Problem("endings", cause)]
        if self.tag is not None and all(self._value(tag) is None for tag in survey.tags):
            names = dict.fromkeys(
                name for tag in survey.tags for name in _TAG_NAME.findall(tag)[:1]
            )
            return [unknown("ending tag", "tag", self.tag, names)]
        kinds = survey.variables
        if self.variable is not None and self.variable not in kinds:
            return [unknown("ending variable", "variable", self.variable, kinds)]
        if self.variable is not None and kinds[self.variable] == "divert":
            cause = f"{self.variable} holds a divert, which cannot name an ending"
            return [Problem("ending variable", cause, "Name the endings by their knots instead.")]
        missing = [knot for knot in self.knots if knot not in survey.nodes]
        return [unknown("ending knots", "knot or stitch", knot, survey.nodes) for knot in missing]

    def described(self) -> str:
        """In a sentence, for a report."""
        if self.tag is not None:
            return f"Named by the last `{self.tag}` tag of each walk."
        if self.knots:
            return f"Named by the last knot entered among {', '.join(self.knots)}."
        if self.variable is not None:
            return f"Named by the final value of `{self.variable}`."
        if self.line:
            return "Named by the closing line."
        return (
            "Named by where each walk ended. To name them otherwise, use `--ending-tag`,"
            " `--ending-knot`, `--ending-variable` or `--ending-line`."
        )

    def listed(self, survey: Survey) -> dict[str, str]:
        """The endings that are known without playing."""
        values = [self._value(tag) for tag in survey.tags] if self.tag is not None else []
        names = [value for value in values if value and "{" not in value]
        return {name: name for name in (*self.knots, *names)}

    def named_at(self, survey: Survey) -> tuple[tuple[str, str, str | None], ...]:
        """Each ending with a node that names it, and the choice that it follows there."""
        tagged = (
            (name, node, survey.branch(container))
            for container, node in (survey.owner.items() if self.tag is not None else ())
            for tag in tags(container)
            if (name := self._value(tag))
        )
        return tuple(dict.fromkeys([*((knot, knot, None) for knot in self.knots), *tagged]))

    def finals(self, survey: Survey) -> dict[str, str]:
        """The ending of each knot or stitch that names just one."""
        found: dict[str, set[str]] = {}
        for name, node, _ in self.named_at(survey):
            found.setdefault(node, set()).add(name)
        single = {node: min(names) for node, names in found.items() if len(names) == 1}
        return {node: name for node, name in single.items() if node != TOP and "{" not in name}

    def may_name(self, tag: str) -> str | None:
        """The ending that a tag names, as it is written: `*` for any, or None for none."""
        fixed, brace, _ = tag.partition("{")
        if brace:
            name, fixed = (self.tag or "").strip("#: ").lower(), fixed.strip().lower()
            return "*" if fixed.startswith(name) or name.startswith(fixed) else None
        return "*" if (value := self._value(tag)) == "" else value

    def by_tag(self, tags: Sequence[str], place: str) -> str:
        """What the last such tag says; a bare one stands for the place where the walk ended."""
        values = [value for value in map(self._value, tags) if value is not None]
        return (values[-1] or place) if values else UNNAMED

    def by_knot(self, entered: Iterable[str]) -> str:
        """The last of the knots to be entered, given the knots and stitches come to, in order."""
        last = UNNAMED
        for node in entered:
            knot = node.partition(".")[0]
            if node in self.knots:
                last = node
            elif knot in self.knots and last.partition(".")[0] != knot:
                last = knot
        return last

    def by_value(self, value: object) -> str:
        """The value of the ending variable, spelt as ink prints it."""
        if value is None or value == "":
            return UNNAMED
        return spelt(value)

    def _value(self, tag: str) -> str | None:
        name = re.escape((self.tag or "").strip("#: "))
        found = re.fullmatch(rf"{name}(?:\s*[:=\s]\s*(.*))?", tag.strip(), re.IGNORECASE)
        return (found[1] or "") if found else None
