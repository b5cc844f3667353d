"""A side-effect analysis: all that a piece of Python could do, with the functions it may call."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from ludometry.base.graphs import reached
from ludometry.engine.analysis.control_flow import Const, Op, Term

from ...script.program import EVERY, Exit, answer
from . import known
from .library import LIBRARY
from .objects import ARGUMENTS
from .parsing import SAY, Unread
from .points_to import SPEAKER, PointsTo, key
from .primitives import CHANGING
from .resolver import DEFINITIONS, FUNCTIONS, External, Local, owner_of, path_of

#: Among what is changed or shown, one that cannot be named.
SOME = "?"
_EXITS: dict[str, Any] = {"Jump": "jump", "renpy.jump": "jump", "Call": "call"}
_EXITS |= {"renpy.call": "call", "renpy.call_in_new_context": "aside"}
_ENDS = (*known.QUITTING, "renpy.quit", "renpy.full_restart", "renpy.utter_restart")
_SPEAKS = ("renpy.say", "narrator", "centered")
_WAITS = (*_SPEAKS, "renpy.pause", "renpy.input", "renpy.movie_cutscene")
#: These call what they are given first.
_CALLING = ("Function", "renpy.run", "renpy.say", SAY)


@dataclass
class Effects:
    """A summary of what some code may do. It errs on the side of too much."""

    reads: set[str] = field(default_factory=set)
    writes: set[str] = field(default_factory=set)
    #: The variables whose lists, dictionaries or objects it may change.
    changes: set[str] = field(default_factory=set)
    exits: set[Exit] = field(default_factory=set)
    #: The screens that it shows and calls.
    shows: set[str] = field(default_factory=set)
    asks: set[str] = field(default_factory=set)
    #: The screens and labels to which it leads by way of the engine's own menus.
    menus: set[str] = field(default_factory=set)
    #: The lines that it says. None stands for any.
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
        return bool(self.writes or self.changes or self.exits)


def union(parts: Iterable[Effects]) -> Effects:
    whole = Effects()
    for part in parts:
        whole |= part
    return whole


def text_of(node: Any) -> str:
    """The text of a constant; or else `SOME`."""
    match node:
        case ast.Constant(str(text)) if text:
            return text
    return SOME


def label_term(node: Any) -> Term:
    """What can be said of the label that an expression comes to."""
    match node:
        case ast.Constant(str(text)):
            return Const(text)
        case ast.Name(name):
            return name
        case ast.IfExp(_, body, orelse):
            return Op("either", (0, label_term(body), label_term(orelse)))
        case ast.BinOp(left, ast.Add(), right):
            return Op("+", (label_term(left), label_term(right)))
        case (
            ast.Call(ast.Attribute(ast.Constant(str(text)), "format"))
            | ast.BinOp(ast.Constant(str(text)), ast.Mod())
            | ast.JoinedStr([ast.Constant(str(text)), *_])
        ) if start := text.split("{")[0].split("%")[0]:
            return Op("+", (Const(start), Op("any")))
    return Op("any")


class EffectAnalysis:
    """The effects of any node of a game. Those that `of` gives are shared, and must not be changed.

    `screens` has the tree of each, and `passed` the parameters of labels and screens.
    """

    def __init__(
        self, env: known.Environment, trees: list[Any], screens: dict[str, Any], passed: set[str]
    ) -> None:
        self.env = env
        self.screens = screens
        self.nodes: list[Any] = [node for tree in trees for node in ast.walk(tree)]
        self.definitions = [node for node in self.nodes if isinstance(node, DEFINITIONS)]
        self.points_to = PointsTo(self.nodes, passed)
        body = cache(self._body)
        self._closure = cache(lambda top: union(map(body, reached([top], lambda c: body(c).runs))))

    def of(self, node: Any) -> Effects:
        if (found := getattr(node, "effects", None)) is None:
            node.effects = found = self._direct([node])
            found |= self.running(found.runs)
        return found

    def of_all(self, nodes: Iterable[Any]) -> Effects:
        return union(map(self.of, nodes))

    def running(self, codes: Iterable[Any]) -> Effects:
        """The effects of some functions, actions or screens, and of all that they call."""
        return union(map(self._closure, codes))

    def texts(self, node: Any) -> set[str]:
        """The text that an expression comes to, if it is written out or is in a plain variable."""
        values = self.points_to.assigned.get(node.id) if isinstance(node, ast.Name) else None
        return set(map(text_of, values or [node]))

    def _body(self, code: Any) -> Effects:
        """What running it does, short of what it calls."""
        found = Effects()
        match code:
            case ast.Call(External(path), args, keywords):
                self._engine_call(path, args, keywords, found)
            case External("store" | "globals" | "getattr"):  # It may look up any function.
                found.runs.update(self.definitions)
            case External(path):
                if not path.startswith(("config.", "gui.")):  # A setting is no function.
                    self._engine_call(path, [ast.Pass()], [ast.keyword(None, code)], found)
            case ast.ClassDef(bases=bases, body=body):
                found.runs |= self.points_to.of(*bases)
                found.runs.update(each for each in body if key(each) == ".__init__")
            case _:
                found = self._direct(code.body if type(code.body) is list else [code.body])
        return found

    def _direct(self, nodes: Iterable[Any]) -> Effects:
        found = Effects()
        queue = list(nodes)
        for node in queue:
            match node:
                case (
                    ast.Call(External("getattr" | "hasattr"), [space, *_])
                    | ast.Compare(comparators=[ast.Call(space) | space])
                    | ast.Subscript(ast.Call(space) | space, _, ast.Load())
                ) if getattr(space, "path", "") in known.NAMESPACES:
                    space.only_read = True  # type: ignore[attr-defined]
                case ast.FunctionDef() | ast.ClassDef():
                    found.runs |= self.points_to.of(*node.decorator_list)
            self._note(node, found)
            # To define a function is not to call it.
            skipped = node.body if isinstance(node, FUNCTIONS) else None
            for _, value in ast.iter_fields(node):
                if value is not skipped:
                    parts = value if type(value) is list else [value]
                    queue += (part for part in parts if isinstance(part, ast.AST))
        return found

    def _note(self, node: Any, found: Effects) -> None:
        match node:
            case ast.Name(name, ctx):
                (found.reads if isinstance(ctx, ast.Load) else found.writes).add(name)
                if name in self.env.given:
                    found.reads.add(answer(name))
            case ast.Attribute(ctx=ctx) | ast.Subscript(ctx=ctx) if type(ctx) is not ast.Load:
                found.changes |= _changed(node)
            case ast.Attribute(owner, method) if method in CHANGING:
                found.changes |= _changed(owner)
            case ast.AugAssign(target, op, value):
                if isinstance(target, ast.Name):
                    found.reads.add(target.id)
                if not isinstance(value, ast.Constant) or isinstance(op, ast.Mult):
                    found.changes |= _changed(target)
            case ast.Call():
                self._call(node, found)
            case External(path) if path in known.NAMESPACES:
                found.reads.add(EVERY)
                if not hasattr(node, "only_read"):
                    kept = {name for name in self.env.bound if name.startswith("persistent.")}
                    found.writes |= kept if path == "persistent" else {EVERY}
            case Unread():
                found.exits.add(Exit("wild"))
            case ast.stmt(action=action):  # type: ignore[misc]  # a button
                found.runs |= self.points_to.of(action)
            case ast.stmt(screen=name) if name in self.screens:  # type: ignore[misc]  # a `use`
                found.runs.add(self.screens[name])

    def _call(self, call: ast.Call, found: Effects) -> None:
        path = path_of(call)
        found.runs |= self.points_to.of(*(n.value for n in call.keywords if n.arg == "key"))
        if not path:
            found.runs |= self.points_to.of(call.func)
        elif not known.is_action(path):  # To make an action is not to carry it out.
            self._engine_call(path, call.args, call.keywords, found)
        if path in _SPEAKS or self.points_to.holds(call.func, SPEAKER):
            words = text_of(call.args[-1]) if call.args else SOME
            found.says.add(None if words == SOME or "[" in words else words)
            found.marks.add("waits")

    def _engine_call(self, path: str, args: list[Any], keywords: list[Any], found: Effects) -> None:
        given = {each.arg: each.value for each in keywords}
        first = args[0] if args else given.get("label", given.get("screen", ast.Pass()))
        marks = {"waits": path in _WAITS, "closes": path == "Return", "dice": "random." in path}
        found.marks.update(filter(marks.get, marks))
        if path == "Function" and isinstance(first, External):
            self._engine_call(first.path, args[1:], keywords, found)
        elif path in _CALLING:
            found.runs |= self.points_to.of(first)
        elif kind := _EXITS.get(path):
            found.exits.add(Exit(kind, label_term(first)))
            if kind == "call" and given.keys() & {"from_current", None}:
                found.exits.add(Exit("wild"))
            if kind != "jump":
                found.writes.add(ARGUMENTS)
        elif path in _ENDS:
            found.exits.add(Exit("end"))
            if path == "Start":
                found.menus.add(text_of(first))
                found.exits.add(Exit("wild"))
            if path == "renpy.full_restart" and (args[1:] or given.keys() & {"label", "target"}):
                found.exits.add(Exit("wild"))
        elif path == "exec":
            found |= Effects({EVERY}, {EVERY})
        elif path in (*known.SHOWING, "Hide", "renpy.show_screen", "renpy.hide_screen"):
            names = self.texts(first)
            found.writes.update(map(known.screen_variable, names))
            found.writes.update(v for n, v in self.env.screens.items() if names & {n, SOME})
            if "hide" not in path.lower():
                found.shows |= names
        elif path == "renpy.call_screen":
            names = self.texts(first)
            found.asks |= names
            found.runs.update(tree for name, tree in self.screens.items() if names & {name, SOME})
        elif path in ("ShowMenu", "Replay", "CallInNewContext"):
            found.menus.add(text_of(first))
        elif known.SETTERS.fullmatch(path) or known.VALUES.fullmatch(path):
            found |= self._setter(path, first)
        elif path in known.MEMBERSHIP or path.endswith("random.shuffle"):
            found |= self._changing(first)
        elif path not in LIBRARY and not known.is_action(path):
            if self.env.kind(path) == "wild":
                found.exits.add(Exit("wild"))
            if self.env.kind(path) != "harmless":
                found.changes.update(*map(_changed, args))

    def _changing(self, owner: Any) -> Effects:
        found = self._direct([owner])
        found.changes |= _changed(owner)
        return found

    def _setter(self, path: str, first: Any) -> Effects:
        """The effects of an action, a bar or a text box that sets what its first argument names."""
        if "Screen" in path or "Local" in path:
            return Effects()
        if "Variable" not in path:
            return self._changing(first)
        name, *fields = self.env.split(text_of(first))
        names = {EVERY if name == SOME else name} - known.SETTINGS
        if fields:
            return Effects(reads=names, changes=names)
        return Effects(set() if path.startswith("Set") else names, names)


def _changed(node: Any) -> set[str]:
    """The variable by way of which something is changed, unless its own function has made it."""
    match owner := owner_of(node):
        case ast.Name(name):
            return {name}
        case External() | ast.Constant() | ast.JoinedStr() | ast.BinOp() | ast.Compare():
            return set()
        case Local(fresh=True) if owner in (node, getattr(node, "value", None)):
            return set()
    return {SOME}
