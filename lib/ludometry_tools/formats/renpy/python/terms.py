"""Python as terms of a sketch, as far as it is plain arithmetic on plain variables."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import count
from typing import Any

from ludometry.engine.analysis.control_flow import FALSE, TRUE, Const, Op, Term, folded

from ...script.program import OURS, answer, opaque, perhaps
from .calls import passed_over
from .effects import EffectAnalysis, Effects
from .expressions import CONSTANTS
from .objects import SCREENS
from .parsing import NOTE, Source
from .points_to import path_of
from .primitives import BITS, SIGNS, SIZE
from .resolver import External

Sets = list[tuple[str, Term]]
_ARITHMETIC = ("+", "-", "*", "/", "%")
_GROWING = ("append", "add", NOTE)
_UNORDERED = (*_GROWING, "remove", "discard", "count", "clear")


def _literal(node: Any) -> type | None:
    """The kind of a list or set that is made on the spot."""
    if isinstance(node, ast.Call) and not (node.args or node.keywords):
        return {"set": set, "list": list}.get(path_of(node))
    return {ast.List: list, ast.Set: set}.get(type(node))


def bags_in(sources: Iterable[Source]) -> dict[str, type]:
    """Variables whose list or set is never shared, and is never looked at in order."""
    kinds = defaultdict[str, set[type | None]](set)
    for source in sources:
        safe = {id(source.tree)}
        for node in ast.walk(source.tree):
            parts: list[Any] = []
            if isinstance(node, ast.Assign) and isinstance(name := node.targets[0], ast.Name):
                kinds[name.id].add(None if node.targets[1:] else _literal(node.value))
                parts = [name]
            elif isinstance(node, ast.Compare) and isinstance(node.ops[-1], ast.In | ast.NotIn):
                parts = node.comparators[-1:]
            elif isinstance(node, ast.Call) and getattr(node.func, "attr", "") in _UNORDERED:
                parts = [node.func.value]  # type: ignore[attr-defined]
            elif isinstance(node, ast.Call) and path_of(node) == "len":
                parts = node.args
            elif isinstance(node, ast.If | ast.UnaryOp):
                parts = [getattr(node, "test", None) or node.operand]  # type: ignore[union-attr]
            elif isinstance(node, ast.Name) and id(node) not in safe:
                kinds[node.id].add(None)
            elif isinstance(node, External) and node.path in ("store", "globals"):
                return {}
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                kinds[node.value].add(None)  # as `SetVariable` would name it
            safe.update(map(id, parts))
    return {name: kind for name, each in kinds.items() if len(each) == 1 and (kind := each.pop())}


class TermBuilder:
    """`defined` are the variables that have a value from the start."""

    def __init__(
        self, analysis: EffectAnalysis, defined: Collection[str], bags: dict[str, type]
    ) -> None:
        self.analysis, self.env, self.defined, self.bags = analysis, analysis.env, defined, bags
        self._numbers = count()

    def _opaque(self, effects: Effects, *more: str) -> Term:
        return opaque(Const(f"code {next(self._numbers)}"), *sorted(effects.reads), *more)

    def whatever(self, effects: Effects) -> Sets:
        """Code of which nothing is known but its effects."""
        screens = [SCREENS] if self.analysis.touches_screens(effects) else []
        written = sorted({*effects.writes, *screens})
        return [("", self._opaque(effects, *screens)), *map(perhaps, written)]

    def expression(self, node: Any, truth: bool = False) -> tuple[Term, Sets]:
        effects = self.analysis.of(node)
        if effects.acts:
            return Op("any"), self.whatever(effects)
        sets = self._declared(effects.reads)
        return self._term(node, sets, truth), sets

    def _declared(self, reads: set[str]) -> Sets:
        lacking = [name for name in sorted(reads) if name not in self.defined and name[0] != OURS]
        asked = (Op("declared", (name,)) for name in lacking)
        return [("", Op("all", (*asked, *sorted(reads))))] if lacking else []

    def statement(self, node: Any) -> Sets:
        value: Any = getattr(node, "value", None)
        effects = self.analysis.of(node)
        if isinstance(node, ast.Expr) and self._grows(value):
            (term, sets), bag = self.expression(value.args[0]), value.func.value.id
            return [*self._declared(effects.reads), *sets, (bag, Op("grown", (term, bag)))]
        targets = getattr(node, "targets", [getattr(node, "target", None)])
        simple = isinstance(node, ast.Assign | ast.AugAssign | ast.Expr)
        plain = all(isinstance(target, ast.Name | External | None) for target in targets)
        if not (simple and plain) or self.analysis.of(value).acts:
            parts = (part for target in targets for part in getattr(target, "elts", [target]))
            sure = {p.id for p in parts if isinstance(p, ast.Name) and simple and not effects.exits}
            return [(n, Op("any") if n in sure else term) for n, term in self.whatever(effects)]
        names = [target.id for target in targets if isinstance(target, ast.Name)]
        sets = self._declared(effects.reads)
        if isinstance(node, ast.AugAssign) and names:
            value = ast.BinOp(ast.Name(names[0], ast.Load()), node.op, value)
        term = self._term(value, sets)
        if names and names[0] in self.bags:
            term = Op("bag", (term,))
        return [*sets, ([*names, ""][0], term), *((name, names[0]) for name in names[1:])]

    def _grows(self, call: Any) -> bool:
        if not isinstance(call, ast.Call) or len(call.args) != 1 or call.keywords:
            return False
        owner, method = getattr(call.func, "value", None), getattr(call.func, "attr", "")
        kind = self.bags.get(owner.id) if isinstance(owner, ast.Name) else None
        fits = kind and method in (NOTE, "append" if kind is list else "add")
        return bool(fits) and not self.analysis.of(call.args[0]).acts

    def _term(self, node: Any, sets: Sets, truth: bool = False) -> Term:
        """With `truth`, it matters only whether it is true."""
        work = getattr(self, f"_{type(node).__name__}", None)
        term: Term | None = work(node, sets, truth) if work else None
        return self._opaque(self.analysis.of(node)) if term is None else term

    def _Constant(self, node: ast.Constant, sets: Sets, truth: bool) -> Term | None:
        value = node.value
        if type(value) is int and value.bit_length() <= BITS:
            return value
        if type(value) is float:
            return Op("number", (Const(repr(value)),))
        if value is None or type(value) is str and len(value) <= SIZE:
            return Const(value)
        return (FALSE, TRUE)[value] if type(value) is bool else None

    def _Name(self, node: ast.Name, sets: Sets, truth: bool) -> Term:
        if node.id in self.env.escaped:
            return Op("either", (0, node.id, Op("unknown")))
        if node.id in self.env.given:
            return Op("either", (0, node.id, answer(node.id)))
        return node.id if node.id in self.env.bound or node.id[0] == OURS else opaque(node.id)

    def _Outside(self, node: External, sets: Sets, truth: bool) -> Term | None:
        return None if node.path in CONSTANTS else Op("unknown", (Const(node.path),))

    def _UnaryOp(self, node: ast.UnaryOp, sets: Sets, truth: bool) -> Term | None:
        if isinstance(node.op, ast.Not):
            return Op("not", (self._term(node.operand, sets, True),))
        if not isinstance(node.op, ast.USub):
            return None
        term = self._term(node.operand, sets)
        return -term if isinstance(term, int) else Op("-", (0, term))

    def _BoolOp(self, node: ast.BoolOp, sets: Sets, truth: bool) -> Term:
        terms = [self._term(part, sets, truth) for part in node.values]
        whole = folded("or" if isinstance(node.op, ast.Or) else "and", terms)
        return whole if truth else Op("either", (Op("all", (whole, *terms)), *terms))

    def _IfExp(self, node: ast.IfExp, sets: Sets, truth: bool) -> Term:
        test = Op("not", (self._term(node.test, sets, True),))
        return Op("either", (test, *(self._term(n, sets, truth) for n in (node.body, node.orelse))))

    def _BinOp(self, node: ast.BinOp, sets: Sets, truth: bool) -> Term | None:
        if (sign := SIGNS.get(type(node.op), "")) not in (*_ARITHMETIC, "//"):
            return None
        terms = self._term(node.left, sets), self._term(node.right, sets)
        return Op("number", (Const(sign), Op("/", terms))) if sign == "//" else Op(sign, terms)

    def _Compare(self, node: ast.Compare, sets: Sets, truth: bool) -> Term | None:
        if any(isinstance(sign, ast.Is | ast.IsNot) for sign in node.ops):
            terms = (self._term(part, sets) for part in (node.left, *node.comparators))
            return Op("maybe", (Op("all", (Const(ast.dump(node.ops[0])), *terms)),))
        left, links = self._term(node.left, sets), list[Term]()
        for sign, part in zip(node.ops, node.comparators, strict=True):
            name, listed = SIGNS[type(sign)], getattr(part, "elts", ())
            if "in" in name and listed and all(isinstance(e, ast.Constant) for e in listed):
                right = self._term(part, sets)
                link = folded("or", [Op("==", (left, self._term(each, sets))) for each in listed])
            else:
                link = Op(name.removeprefix("not "), (left, right := self._term(part, sets)))
            links.append(Op("not", (link,)) if name == "not in" else link)
            left = right
        return folded("and", links)

    def _List(self, node: Any, sets: Sets, truth: bool) -> Term:
        parts = (self._term(part, sets) for part in node.elts)
        return Op("any", (Op("all", (Const(type(node).__name__), *parts)),))

    _Tuple = _List

    def _Call(self, node: Any, sets: Sets, truth: bool) -> Term | None:
        path, args = path_of(node), node.args
        if passed_over(self.env, path):
            return Op("unknown", (Const(path),))
        if node.keywords or any(isinstance(arg, ast.Starred) for arg in args):
            return None
        if path in ("min", "max") and len(args) == 2 or path == "len" and len(args) == 1:
            terms = tuple(self._term(arg, sets) for arg in args)
            return Op(path, terms)
        if path in ("_", "__") and len(args) == 1:
            return self._term(args[0], sets, truth)
        if path in ("set", "list") and not args:
            return Op("any", (Const(path),))
        die = path.removeprefix("renpy.").removeprefix("random.") if "random." in path else ""
        faces = getattr(args[0], "elts", ()) if die == "choice" and len(args) == 1 else ()
        if die == "randint" and len(args) == 2:
            return self._thrown(node, sets, *(self._term(arg, sets) for arg in args))
        if faces and not any(isinstance(face, ast.Starred) for face in faces):
            terms = tuple(self._term(face, sets, truth) for face in faces)
            return Op("either", (self._thrown(node, sets, 0, len(faces) - 1), *terms))
        return None

    def _thrown(self, node: Any, sets: Sets, *bounds: Term) -> Term:
        node.throw = name = f"{OURS}throw {next(self._numbers)}"
        sets.append((name, Op("roll", bounds)))
        return name
