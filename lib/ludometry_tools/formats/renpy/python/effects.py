"""All that a piece of Python could do, going by its text and by the functions that it may call."""

import ast
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ludometry.engine.analysis.control_flow import Const, Op, Term

from ...script.program import EVERY, Exit, answer
from . import known
from .known import Environment
from .library import LIBRARY
from .objects import ARGUMENTS
from .parsing import SAY, Source, Unread
from .points_to import SPEAKER, PointsTo, key, path_of
from .primitives import CHANGING
from .resolver import DEFINITIONS, FUNCTIONS, External, owner_of

#: Among what is changed or shown, one that cannot be named.
SOME = "?"
_EXITS: dict[str, Any] = {"Jump": "jump", "renpy.jump": "jump", "Call": "call"}
_EXITS |= {"renpy.call": "call", "renpy.call_in_new_context": "aside"}
_ENDS = (*known.QUITTING, "renpy.quit", "renpy.full_restart", "renpy.utter_restart")
_SPEAKS = ("renpy.say", "narrator", "centered")
_WAITS = (*_SPEAKS, "renpy.pause", "renpy.input", "renpy.movie_cutscene")
#: These call what they are given first.
_CALLING = ("Function", "renpy.run", "renpy.say", SAY, "map", "filter")


@dataclass
class Effects:
    reads: set[str] = field(default_factory=set)
    writes: set[str] = field(default_factory=set)
    #: The variables whose lists, dictionaries or objects it may change.
    changes: set[str] = field(default_factory=set)
    exits: set[Exit] = field(default_factory=set)
    #: The screens that it shows, hides, and calls.
    shows: set[str] = field(default_factory=set)
    hides: set[str] = field(default_factory=set)
    asks: set[str] = field(default_factory=set)
    #: The screens and labels to which it leads by way of the engine's own menus.
    menus: set[str] = field(default_factory=set)
    says: set[str | None] = field(default_factory=set)
    #: Whether it `waits` for the player, `closes` a screen, or throws `dice`.
    marks: set[str] = field(default_factory=set)
    #: The functions, actions and screens that it may run.
    runs: set[Any] = field(default_factory=set)

    def __ior__(self, other: "Effects") -> "Effects":
        for name, own in vars(self).items():
            own |= getattr(other, name)
        return self

    @property
    def acts(self) -> bool:
        return bool(self.writes or self.changes or self.exits or self.shows or self.hides)


def named(node: Any) -> Term:
    """What can be said of the text that an expression comes to."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return Const(node.value)
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.IfExp):
        return Op("either", (0, named(node.body), named(node.orelse)))
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return Op("+", (named(node.left), named(node.right)))
    first, mark = None, "\0"
    if isinstance(node, ast.Call) and key(node.func) == ".format":
        first, mark = node.func.value, "{"  # type: ignore[attr-defined]
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod):
        first, mark = node.left, "%"
    elif isinstance(node, ast.JoinedStr) and node.values:
        first = node.values[0]
    start = text_of(first).partition(mark)[0]
    return Op("+", (Const(start), Op("any"))) if start not in ("", SOME) else Op("any")


def text_of(node: Any) -> str:
    value = node.value if isinstance(node, ast.Constant) else None
    return value if value and isinstance(value, str) else SOME


class EffectAnalysis:
    """`of` gives the effects of any node. Its answers are shared, and must not be changed."""

    def __init__(
        self,
        env: Environment,
        sources: Sequence[Source],
        screens: Mapping[str, Any],
        passed: set[str],
    ) -> None:
        """`screens` has the tree of each, and `passed` the parameters of labels and screens."""
        self.env, self.screens = env, screens
        self.nodes: list[Any] = [node for source in sources for node in ast.walk(source.tree)]
        self.points_to = PointsTo(self.nodes, {*env.labels, *env.bound, *screens}, passed)
        self._bodies: dict[Any, Effects] = {}
        self._closed: dict[Any, Effects] = {}

    def of(self, node: Any) -> Effects:
        if (found := getattr(node, "effects", None)) is None:
            node.effects = found = self._direct([node])
            found |= self.running(found.runs)
        return found

    def calling(self, *nodes: Any) -> Effects:
        """Of calling whatever some expressions hold."""
        return self.running(self.points_to.of(*nodes))

    def running(self, codes: Iterable[Any]) -> Effects:
        whole = Effects()
        for code in codes:
            if code not in self._closed:
                self._closed[code], queue, seen = Effects(), [code], {code}
                for each in queue:
                    self._closed[code] |= (own := self._body(each))
                    queue += own.runs - seen
                    seen |= own.runs
            whole |= self._closed[code]
        return whole

    def touches_screens(self, effects: Effects) -> bool:
        """Whether it may show or hide a screen that matters."""
        names = effects.shows | effects.hides
        return bool(self.env.live and (SOME in names or names & self.env.live))

    def _body(self, code: Any) -> Effects:
        if code not in self._bodies:
            self._bodies[code] = found = Effects()
            if isinstance(code, ast.Call):
                self._outside(path_of(code), code.args, code.keywords, found)
            elif isinstance(code, External):
                self._outside(code.path, [ast.Pass()], [ast.keyword(None, code)], found)
            elif isinstance(code, ast.ClassDef):
                found.runs |= self.points_to.of(*code.bases)
                found.runs.update(p for p in code.body if getattr(p, "name", "") == "__init__")
            elif isinstance(code, (*FUNCTIONS, ast.Module)):
                found |= self._direct(code.body if type(code.body) is list else [code.body])
        return self._bodies[code]

    def _direct(self, nodes: Iterable[Any]) -> Effects:
        found, queue, looked_at = Effects(), list(nodes), set[Any]()
        for node in queue:
            if isinstance(node, ast.Call) and path_of(node) in ("getattr", "hasattr"):
                looked_at.update(node.args[:1])
            elif isinstance(node, ast.Compare):
                looked_at.update(getattr(each, "func", each) for each in node.comparators)
            elif isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load):
                looked_at.add(getattr(node.value, "func", node.value))
            self._note(node, found, node in looked_at)
            if isinstance(node, ast.ClassDef):
                queue += [node.target, *node.decorator_list, *node.bases, *node.body]  # type: ignore[attr-defined]
            elif isinstance(node, DEFINITIONS):  # To define a function is not to call it.
                queue += [node.target, *node.decorator_list, node.args]  # type: ignore[union-attr]
            else:
                queue += [node.args] if isinstance(node, ast.Lambda) else ast.iter_child_nodes(node)
            found.runs |= self.points_to.of(*getattr(node, "decorator_list", ()))
        return found

    def _note(self, node: Any, found: Effects, only_read: bool) -> None:
        if isinstance(node, ast.Name):
            (found.reads if isinstance(node.ctx, ast.Load) else found.writes).add(node.id)
            found.reads.update([answer(node.id)] if node.id in self.env.given else ())
        elif isinstance(node, ast.Attribute | ast.Subscript):
            if not isinstance(node.ctx, ast.Load):
                found.changes.update(root(node))
            elif key(node)[1:] in CHANGING:
                found.changes.update(root(node.value))
        elif isinstance(node, ast.AugAssign):
            found.reads.update([node.target.id] if isinstance(node.target, ast.Name) else ())
            if not isinstance(node.value, ast.Constant) or isinstance(node.op, ast.Mult):
                found.changes.update(root(node.target))
        elif isinstance(node, ast.Call):
            self._call(node, found)
        elif isinstance(node, External) and node.path in ("store", "persistent", "globals"):
            found.reads.add(EVERY)
            kept = {name for name in self.env.bound if name.startswith("persistent.")}
            if not only_read:
                found.writes |= kept if node.path == "persistent" else {EVERY}
        elif isinstance(node, Unread):
            found.exits.add(Exit("wild"))
        elif hasattr(node, "action"):  # a button
            found.runs |= self.points_to.of(node.action)
        elif hasattr(node, "screen") and node.screen in self.screens:
            found.runs.add(self.screens[node.screen])

    def _call(self, call: ast.Call, found: Effects) -> None:
        func, path = call.func, path_of(call)
        if path and not known.is_action(path):
            self._outside(path, call.args, call.keywords, found)
        elif not path:
            keys = (each.value for each in call.keywords if each.arg == "key")
            found.runs |= self.points_to.of(func, *keys)
        if path in _SPEAKS or not path and self.points_to.holds(func, SPEAKER):
            words = text_of(call.args[-1]) if call.args else SOME
            found.says.add(None if words == SOME or "[" in words else words)
            found.marks.add("waits")

    def _outside(self, path: str, args: list[Any], keywords: list[Any], found: Effects) -> None:
        given = {each.arg: each.value for each in keywords}
        first = args[0] if args else given.get("label", given.get("screen"))
        marks = {"waits": path in _WAITS, "closes": path == "Return", "dice": "random." in path}
        found.marks.update(mark for mark, applies in marks.items() if applies)
        if path == "Function" and isinstance(first, External):
            self._outside(first.path, args[1:], keywords, found)
        elif path in _CALLING or "key" in given:
            found.runs |= self.points_to.of(given.get("key", first or ast.Pass()))
        elif path in ("store", "globals", "getattr") and None in given:  # Any function at all.
            found.runs.update(node for node in self.nodes if isinstance(node, DEFINITIONS))
        elif path in _EXITS:
            found.exits.add(Exit(_EXITS[path], named(first)))
            if _EXITS[path] == "call" and given.keys() & {"from_current", None}:
                found.exits.add(Exit("again", named(first)))
            found.writes.update([ARGUMENTS] if _EXITS[path] != "jump" else ())
        elif path in _ENDS:
            found.exits.add(Exit("end"))
            found.menus.update([text_of(first)] if path == "Start" else ())
            if path == "renpy.full_restart" and (args[1:] or given.keys() & {"label", "target"}):
                found.exits.add(Exit("wild"))
        elif path == "renpy.return_statement":
            found.exits.add(Exit("return"))
            found.writes.add("_return")
        elif path in ("renpy.dynamic", "exec"):
            names = {EVERY if path == "exec" or n == SOME else n for n in map(text_of, args)}
            found |= Effects(names, names)
        elif path in (*known.SHOWING, "renpy.show_screen", "Hide", "renpy.hide_screen"):
            (found.hides if "ide" in path else found.shows).update(self.texts(first))
        elif path == "renpy.call_screen":
            found.asks |= (names := self.texts(first))
            found.runs.update(tree for n, tree in self.screens.items() if names & {n, SOME})
        elif path in ("ShowMenu", "Replay", "CallInNewContext"):
            found.menus.add(text_of(first))
        else:
            self._changing(path, args, found)

    def _changing(self, path: str, args: list[Any], found: Effects) -> None:
        sets, first = known.SETTERS.fullmatch(path) or known.VALUES.fullmatch(path), args[:1]
        if sets and ("Screen" in path or "Local" in path):
            return
        if sets and "Variable" in path:
            name = text_of(*first or [None])
            if name == SOME or name in self.env.bound:
                found.writes.add(EVERY if name == SOME else name)
                found.reads.update([] if path.startswith("Set") else found.writes)
            elif (owner := name.partition(".")[0]) not in known.SETTINGS:
                found |= Effects(reads={owner}, changes={owner})
        elif sets or path in (*known.MEMBERSHIP, "setattr") or path.endswith("random.shuffle"):
            found |= self._direct(first)
            found.changes.update(*map(root, first))
        elif path not in LIBRARY and not known.is_action(path):
            kind = self.env.kind(path)
            found.exits.update([Exit("wild")] if kind == "wild" else ())
            found.changes.update(*map(root, args if kind != "harmless" else ()))

    def texts(self, node: Any) -> set[str]:
        """The text that an expression comes to, if it is written out or is in a plain variable."""
        values = self.points_to.assigned.get(node.id) if isinstance(node, ast.Name) else None
        return set(map(text_of, values or [node]))


def root(node: Any) -> Iterator[str]:
    """The variable by way of which something is changed, unless its own function has made it."""
    near, node = owner_of(node) in (node, getattr(node, "value", None)), owner_of(node)
    plain = isinstance(node, External | ast.Constant | ast.JoinedStr | ast.BinOp | ast.Compare)
    if not plain and not (getattr(node, "fresh", False) and near):
        yield node.id if isinstance(node, ast.Name) else SOME
