"""The variables that an ink story tests and never assigns, so that its game must set them."""

from collections import defaultdict
from collections.abc import Container as Names
from typing import NamedTuple

from ludometry.engine.analysis.interpretation import COMPARISONS

from .program import GLOBALS, Site, fields_at, item_at
from .symbols import SymbolTable

_MOST = 6


class Gate(NamedTuple):
    """The tests of one such variable."""

    sites: list[Site]
    #: A value on each side of every comparison with it.
    boundaries: list[object]

    def values(self, start: object) -> list[object]:
        """Some values to try, beginning with the variable's own."""
        other = [not start] if isinstance(start, bool) else [] if self.boundaries else [0, 1]
        found = self.boundaries if isinstance(start, str) else [*other, *self.boundaries]
        return list(dict.fromkeys([start, *found]))[:_MOST]


def unassigned(symbols: SymbolTable, given: Names[str]) -> dict[str, Gate]:
    """Such variables by first use, but for those `given` and a LIST that only names its items."""
    written = {
        item.get("VAR=", item.get("^var"))
        for container, item in symbols.root.instructions()
        if container.path != GLOBALS
    }
    fixed = {n for n, kind in symbols.variables.items() if kind != "divert" and n not in given}
    fixed -= written
    plain = fixed - symbols.program.lists.keys()
    items = {item: item for items in symbols.program.lists.values() for item in items}
    items |= {f"{name}.{i}": i for name, its in symbols.program.lists.items() for i in its}
    found = defaultdict[str, Gate](lambda: Gate([], []))
    for site, operands in symbols.terms.operands.items():
        item = fields_at(site)
        tests = item_at(site) == "~ret" or "*" in item or item.get("c")
        if not (operands and tests):
            continue
        for term in operands[0].descend():
            if term.kind in ("?", "!?", "==", "!=") and term.args[1].kind in ("variable", "list"):
                holder, held = term.args[0].about, term.args[1].about
                held = [items.get(name) for name in ([held] if isinstance(held, str) else held)]
                if term.args[0].kind == "variable" and holder in fixed and held and all(held):
                    found[holder].sites.append(site)
                    found[holder].boundaries.append(f"({','.join(held)})")
            elif term.kind == "variable" and term.about in plain:
                found[term.about].sites.append(site)
            for one, other in (term.args, term.args[::-1]) if term.kind in COMPARISONS else ():
                if (
                    one.kind == "variable"
                    and one.about in fixed
                    and other.kind in ("number", "text")
                ):
                    found[one.about].boundaries.extend(
                        _around(term.kind, other.about, one is term.args[0])
                    )
    return {name: gate for name, gate in found.items() if gate.sites}


def _around(comparison: str, value: object, on_the_left: bool) -> list[object]:
    """A value on each side of a comparison with a constant."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return [] if value is None else [value]
    above = (comparison in (">", "<=")) == on_the_left or comparison in ("==", "!=")
    return [value, value + (1 if above else -1)]
