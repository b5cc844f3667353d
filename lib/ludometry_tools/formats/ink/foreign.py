"""Edits that turn operations on LISTs and on `void` into foreign calls, which `lists` answers.

Only the operations that such a value can reach are handed over. The rest run as written. In a
copy with loaded dice, each throw is handed to `dice` in the same way. And since ink cannot tell
the length of a string, each one that the story joins is handed over to be counted as work.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from ludometry.base.graphs import reached, successors_of

from .dice import dealt, throw_name
from .flow import loose_ends
from .lists import PASS, VOID
from .meters import OVERWORKED
from .program import GLOBALS, Site, fields_at, item_at, target_at
from .rewrite import Patches, failing, guarded, unless
from .symbols import SymbolTable
from .terms import ARITY, InkTerm

#: An external function of ours is this, and then the word that it answers for.
ASK = "$"
_MAKES_LIST = {
    "list",
    "listInt",
    "range",
    "lrnd",
    "LIST_MIN",
    "LIST_MAX",
    "LIST_ALL",
    "LIST_INVERT",
}
#: These refuse a string as they would a list.
_NATIVE = ("turns", "readc", "srnd", "rnd", "seq")
_RESULT = "$result"
#: The holders of whatever is itself a list, of whatever is text, and of what we cannot follow.
_LIST, _TEXT, _ANY = "$list", "$text", "$any"


class ForeignCalls:
    """A taint analysis of what may be a list, `void` or text, and the edits that follow from it.

    A holder is a global's name, or (knot or function, name) for a temporary or a result.
    """

    def __init__(self, symbols: SymbolTable, silent: frozenset[str], loaded: bool) -> None:
        """`silent` are the externals that return nothing."""
        self.symbols, self.loaded, lists = symbols, loaded, symbols.lists
        self._operands = symbols.terms.operands
        self._functions = {name: symbols.root.named[name] for name in symbols.functions}
        may_be_void = silent | {
            name
            for name, function in self._functions.items()
            if loose_ends(function) or any(item == "void" for _, item in function.items())
        }
        used = {
            term.about
            for site, operands in self._operands.items()
            for term in operands
            if term.kind == "call"
            and (item_at(site) not in ("pop", "out") or lists.whole and not term.about)
        }
        #: The functions that are made to return `VOID` in place of nothing.
        self.voiding = {name for name in may_be_void if name in used or None in used}
        edges = list(self._flows())
        asked = (
            source
            for site in self._operands
            if item_at(site) in ("LIST_ALL", "LIST_INVERT")
            for source in self._sources(site, self._operands[site])
        )
        #: The holders of which the story may ask what LISTs they are from, though empty.
        self._asked = reached(asked, successors_of((to, source) for source, to in edges))
        #: The parameters of knots that are given a `ref`, which a declaration does not follow.
        self._references = {name for _, (_, name), _ in symbols.references()}
        roots = [_LIST, _ANY, *((name, _RESULT) for name in self.voiding)]
        self._holders = reached(roots if lists.whole or self.voiding else (), successors_of(edges))
        self.voiding |= {name for name in may_be_void if (name, _RESULT) in self._holders}
        self._texts = reached([_TEXT, _ANY], successors_of(edges))

    def _holder(self, site: Site, name: str) -> Any:
        return name if name in self.symbols.variables else (self.symbols.scope(site[0]), name)

    def _sources(self, site: Site, terms: Sequence[InkTerm]) -> Iterator[Any]:
        """The holders from which some terms could have a list, `void` or text."""
        for kind, about, args in terms:
            if kind in ("variable", "ref"):
                yield _LIST if self._is_item(about) else self._holder(site, about)
            elif kind == "call":
                yield (about, _RESULT) if about else _ANY
            elif kind in ("+", "-", "L^"):
                yield from self._sources(site, args)
            elif kind in _MAKES_LIST:
                yield _LIST
            elif kind == "text":
                yield _TEXT
            elif kind == "unknown":
                yield _ANY

    def _is_item(self, name: Any) -> bool:
        return name in self.symbols.lists.named and name not in self.symbols.variables

    def _flows(self) -> Iterator[tuple[Any, Any]]:
        """Each holder, with one in which its value may be put."""
        for site, operands in self._operands.items():
            container, index = site
            item = fields_at(site)
            name = _RESULT if item_at(site) == "~ret" else item.get("VAR=", item.get("temp="))
            # A parameter is followed from its callers, if they can all be seen.
            if name and (
                index >= len(container.parameters) or container in self.symbols.pointed_at
            ):
                to = self._holder(site, name)
                yield from ((source, to) for source in self._sources(site, operands))
            fallback = self._functions.get(item.get("x()", ""))
            if target := target_at(site, "f()", "->", "->t->") or fallback:
                for name, term in zip(target.parameters, operands, strict=False):
                    for source in self._sources(site, [term]):
                        yield source, (target.path, name)
                        if term.kind == "ref":
                            yield (target.path, name), source

    def edit(self, patches: Patches) -> None:
        for site, item in self.symbols.root.items():
            scope, fields = self.symbols.scope(site[0]), fields_at(site)
            if "list" in fields or self._is_item(fields.get("VAR?")):
                patches[site].instead = [f"^{self.symbols.lists.pushed(fields)}"]
            elif item == "void" and scope in self.voiding:
                patches[site].instead = [f"^{VOID}"]
            elif self.loaded and item == "rnd":
                patches[site].instead = [_roll(site)]
            elif self.loaded and item == "seq":
                shown = dealt(site)
                deal = _asked("deal", 2, [item], [f"^{throw_name(site)}", {"VAR?": shown}])
                patches[site].instead = [deal, _call("dealt", 0), {"VAR=": shown, "re": True}]
                patches[self.symbols.preamble].after += ["^", {"VAR=": shown}]
            elif scope != GLOBALS and site in self._operands:
                self._hand_over(site, patches)
                self._meter_text(site, patches)
        for name in self.voiding & self._functions.keys():
            for end in loose_ends(self._functions[name]):
                patches[end, len(end.content)].before += ["ev", f"^{VOID}", "/ev", "~ret"]

    def _meter_text(self, site: Site, patches: Patches) -> None:
        """Count a string that is added to, or printed where it may become part of another."""
        item, operands = item_at(site), self._operands[site]
        if self._texts.keys().isdisjoint(self._sources(site, operands)):
            return
        meter = ["du", _call(OVERWORKED, 1), failing(OVERWORKED) | {"c": True}]
        in_function = self.symbols.scope(site[0]) in self._functions
        quoted = in_function or site in self.symbols.terms.in_string
        if item == "+":
            patches[site].after += meter
        elif item == "out" and operands[0].kind == "variable" and quoted:
            patches[site].before += meter

    def _replaces(self, site: Site, name: str) -> bool:
        """Whether an assignment may replace a list whose origins matter, even by declaring it."""
        container, index = site
        if self._asked.keys().isdisjoint([self._holder(site, name), _ANY]):
            return False
        declares = index >= len(container.parameters) and name not in self._references
        return "re" in fields_at(site) or declares and container in self.symbols.owner

    def _hand_over(self, site: Site, patches: Patches) -> None:
        """Edit one instruction, if an operand may be a list or `void`."""
        item, fields, operands = item_at(site), fields_at(site), self._operands[site]
        if item != "listInt" and self._holders.keys().isdisjoint(self._sources(site, operands)):
            return
        literal = any(k == "list" or k == "variable" and self._is_item(n) for k, n, _ in operands)
        evaluated, name = self.symbols.terms.evaluated, fields.get("VAR=", fields.get("temp="))
        if item == "lrnd":
            # One throw of the story's own dice, as in any ink, and none for an empty list.
            throw = [{"temp=": "$n"}, 1, {"VAR?": "$n"}, _roll(site) if self.loaded else "rnd"]
            count = ["du", _asked("LIST_COUNT", 1, ["LIST_COUNT"]), "du", "!"]
            patches[site].instead = [unless(count, throw), _asked("pick", 2, ["pop"])]
        elif item in ("?", "!?", "==", "!=", "+", "-") and literal:
            # The answer is never to pass, and comparing it is what fails if there is none.
            patches[site].instead = [_call(item, 2), "du", "du", "==", "pop"]
        elif item == "out":
            patches[site].before = [_asked("out", 1, [])]
        elif isinstance(item, str) and item in ARITY and item not in _NATIVE:
            patches[site].instead = [_asked(item, ARITY[item], guarded(item))]
        elif fields.get("c") or "*" in fields:
            patches[site].before = evaluated(site, [_asked("truth", 1, [])])
        elif name and self._replaces(site, name):
            patches[site].before = evaluated(site, [{"VAR?": name}, _asked("kept", 2, ["pop"])])


def _call(word: str, count: int) -> Any:
    """The instruction that makes a foreign call with `count` arguments."""
    return {"x()": ASK + word, "exArgs": count}


def _roll(site: Site) -> list[Any]:
    """A container that asks the dice oracle for a throw."""
    return _asked("roll", 2, ["rnd"], [f"^{throw_name(site)}"])


def _asked(word: str, count: int, native: list[Any], more: Sequence[Any] = ()) -> list[Any]:
    """A container that asks about the top of the stack, and runs `native` if told to pass."""
    names = [f"${letter}" for letter in "abc"[:count]]
    held = [{"VAR?": name} for name in names]
    ask: list[Any] = [*({"temp=": name} for name in reversed(names)), *held]
    ask += [*more, _call(word, count + len(more)), "du", f"^{PASS}", "!="]
    return unless(ask, ["pop", *held, *native])
