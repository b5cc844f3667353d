"""A `Naming` applied to ink: the endings that its text shows, and the ending of a run."""

from collections.abc import Iterable, Sequence

from ..naming import UNNAMED, Naming
from .symbols import TOP, SymbolTable
from .wording import tags


def known_endings(naming: Naming, symbols: SymbolTable) -> dict[str, str]:
    """The endings that are known without playing."""
    names = [name for name in map(naming.in_tag, symbols.tags) if name and "{" not in name]
    return {name: name for name in (*naming.nodes, *names)}


def named_at(naming: Naming, symbols: SymbolTable) -> tuple[tuple[str, str, str | None], ...]:
    """Each ending with a node that names it, and the choice that it follows there."""
    tagged = (
        (name, node, symbols.branch(container))
        for container, node in symbols.owner.items()
        for name in map(naming.in_tag, tags(container))
        if name
    )
    return tuple(dict.fromkeys([*((knot, knot, None) for knot in naming.nodes), *tagged]))


def finals(named: Iterable[tuple[str, str, str | None]]) -> dict[str, str]:
    """The ending of each knot or stitch that names just one, from the result of `named_at`."""
    found: dict[str, set[str]] = {}
    for name, node, _ in named:
        found.setdefault(node, set()).add(name)
    single = {node: min(names) for node, names in found.items() if len(names) == 1}
    return {node: name for node, name in single.items() if node != TOP and "{" not in name}


def may_name(naming: Naming, tag: str) -> str | None:
    """The ending that a tag names, as it is written: `*` for any, or None for none."""
    fixed, brace, _ = tag.partition("{")
    if brace:
        name, fixed = naming.tag_name.lower(), fixed.strip().lower()
        return "*" if fixed.startswith(name) or name.startswith(fixed) else None
    return "*" if (value := naming.in_tag(tag)) == "" else value


def by_tag(naming: Naming, tags: Sequence[str], place: str) -> str:
    """What the last ending tag says. A bare one stands for the place where the walk ended."""
    values = [value for value in map(naming.in_tag, tags) if value is not None]
    return (values[-1] or place) if values else UNNAMED


def by_knot(naming: Naming, entered: Iterable[str]) -> str:
    """The last ending knot to be entered, given the knots and stitches come to, in order."""
    last = UNNAMED
    for node in entered:
        knot = node.partition(".")[0]
        if node in naming.nodes:
            last = node
        elif knot in naming.nodes and last.partition(".")[0] != knot:
            last = knot
    return last
