"""Ways to name the ending of a walk. With none, it is the node in which the story stopped."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ludometry.base.words import listed, spelt
from ludometry.engine.analysis.control_flow import Const

from .program import OURS, Code, Program, setting
from .values import shown

ENDING, UNNAMED = f"{OURS}ending", "(unnamed)"


@dataclass(frozen=True)
class Naming:
    nodes: tuple[str, ...] = ()
    tag: str | None = None
    variable: str | None = None
    line: bool = False

    def named(self, program: Program) -> Iterator[tuple[int, str]]:
        """Each instruction that names an ending, unless a later one names another."""
        wanted = re.escape((self.tag or "").strip("#: "))
        for pc, each in enumerate(program.code if self != Naming() else ()):
            if each.kind == "enter" and not each.text:
                own = (each.node, program.parts.get(each.node))
                yield from [(pc, node) for node in own if node and node in self.nodes][:1]
            elif each.kind == "say" and self.line:
                yield pc, each.text
            tags = [(pc, tag) for tag in each.tags]
            tags += [(option.to, tag) for option in each.options for tag in option.tags]
            for at, tag in tags if self.tag is not None else ():
                if found := re.fullmatch(rf"{wanted}(?:[:=](.*))?", tag, re.IGNORECASE):
                    yield at, found[1] or each.node

    def hooks(self, program: Program) -> dict[int, list[Code]]:
        return {pc: [setting(ENDING, name, Const(name))] for pc, name in self.named(program)}

    def ending(self, store: Mapping[str, Any], node: str) -> str:
        if self.variable is not None:
            value = shown(store.get(self.variable))
            return UNNAMED if value in (None, "") else spelt(value)
        return str(store.get(ENDING, UNNAMED if self.nodes or self.tag is not None else node))

    def described(self, noun: str) -> str:
        if self.nodes:
            return f"Named by the last {noun} entered among {listed(self.nodes, 20)}."
        if self.tag is not None:
            return f"Named by the last `{self.tag}` tag of each walk."
        if self.variable is not None:
            return f"Named by the final value of `{self.variable}`."
        if self.line:
            return "Named by the closing line, as it is written."
        return (
            f"Named by the {noun} in which each walk ended. To name them otherwise, use"
            f" `--ending-{noun}`, `--ending-variable` or `--ending-line`."
        )
