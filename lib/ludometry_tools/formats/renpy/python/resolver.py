"""What each name stands for: a `Local`, a variable of the game, or something from `External`.

A variable keeps its whole name, as in `persistent.seen`, however the code came to it.
"""

import ast
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count
from typing import Any

from ...script.program import answer
from .known import SETTINGS, SWITCHES, Environment, is_engines
from .parsing import Source

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_NEW = (ast.List, ast.Dict, ast.Set, ast.Constant, ast.JoinedStr, *COMPREHENSIONS)
_SAME = {"renpy.store": "store", "renpy.game.persistent": "persistent", "renpy.exports": "renpy"}
_SAME |= {"store.__dict__": "store"}
_SAME |= {"store.store": "store", "renpy.config": "config", "_preferences": "preferences"}
_SAME |= {"ui.jumps": "Jump", "ui.returns": "Return"}


class Local(ast.expr):
    """It is `fresh` if it only ever holds what its own function made. Its `key` has its scope."""

    _fields = ("id", "ctx")

    def __init__(self, id: str, ctx: ast.expr_context, fresh: bool, key: str) -> None:
        self.id, self.ctx, self.fresh, self.key = id, ctx, fresh, key


class External(ast.expr):
    """Something that the game does not define, by its dotted name."""

    _fields = ("path",)

    def __init__(self, path: str) -> None:
        self.path = path


def _own(nodes: Iterable[ast.AST]) -> Iterator[Any]:
    """Some nodes and what is in them, but for what has a scope of its own."""
    queue = list(nodes)
    for node in queue:
        yield node
        if not isinstance(node, (*FUNCTIONS, ast.ClassDef, *COMPREHENSIONS)):
            queue += ast.iter_child_nodes(node)


def _is_new(value: Any) -> bool:
    maker = getattr(getattr(value, "func", None), "id", "")
    return isinstance(value, _NEW) or maker in ("list", "dict", "set", "sorted")


def bound_in(nodes: Iterable[ast.AST]) -> dict[str, bool]:
    """The names that some statements set, and whether each is fresh."""
    found, kept, made = dict[str, bool](), set[str](), set[int]()
    for node in _own(nodes):
        if isinstance(node, ast.Assign) and _is_new(node.value):
            made.update(map(id, node.targets))
        elif isinstance(node, ast.AugAssign):
            made.add(id(node.target))
        elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            found[node.id] = found.get(node.id, True) and id(node) in made
        elif isinstance(node, (*DEFINITIONS, ast.ExceptHandler)) and node.name:
            found[node.name] = False
        elif isinstance(node, ast.Global | ast.Nonlocal):
            kept.update(node.names)
    return {name: fresh for name, fresh in found.items() if name not in kept}


def owner_of(node: Any) -> Any:
    """What stands before all of an expression's attributes and indices."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node


def locals_in(node: Any) -> list[Local]:
    """Those that a node mentions, or defines as a function or a class."""
    if not hasattr(node, "locals"):
        parts = (n.target if hasattr(n, "decorator_list") else n for n in list[Any](ast.walk(node)))
        node.locals = [each for each in parts if isinstance(each, Local)]
    return list(node.locals)


def parameters(arguments: ast.arguments) -> list[str]:
    every = (*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs)
    return [each.arg for each in (*every, arguments.vararg, arguments.kwarg) if each]


def resolve(
    env: Environment, sources: Sequence[Source], stores: Collection[str], externals: Collection[str]
) -> set[str]:
    """Rewrite every tree, and fill in the world. Gives the externals that were found."""
    spaces = {name: set[str]() for name in stores if name.partition(".")[0] not in SETTINGS}
    imports = _Imports(env, stores)
    for source in sources:
        source.tree = imports.visit(source.tree)
        spaces.get(source.store, set()).update(bound_in([source.tree]))
        for node in ast.walk(source.tree):
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                spaces.get(getattr(node.value, "id", ""), set()).add(node.attr)
    env.presented.update(name.partition(".")[0] for name in spaces)
    names = _Names(env, spaces)
    for source in sources:
        names.store = source.store
        own = bound_in([source.tree]) | dict.fromkeys(source.parameters, False)
        names.scopes = [("", own)] if source.hidden else []
        source.tree = names.visit(source.tree)
    paths = _Paths(env, externals)
    for source in sources:
        source.tree = paths.visit(source.tree)
    return paths.found


class _Imports(ast.NodeTransformer):
    """It notes what each imported name stands for. To import a game's variable is to copy it."""

    def __init__(self, env: Environment, stores: Collection[str]) -> None:
        self.env, self.stores = env, stores

    def visit_Import(self, node: ast.Import) -> ast.Import:
        for each in node.names:
            root = each.name.partition(".")[0]
            self.env.modules[each.asname or root] = each.name if each.asname else root
        return node

    def visit_ImportFrom(self, node: Any) -> list[ast.stmt]:
        made = [node]
        for each in node.names:
            name, path = each.asname or each.name, f"{node.module}.{each.name}"
            self.env.sealed |= name == "*" and node.module not in ("math", "store")
            own = path.removeprefix("renpy.").removeprefix("store.")
            variable = path.startswith(("store.", "renpy.store.")) and own not in self.stores
            if variable and name.isidentifier() and name[0] != "_" and not is_engines(own):
                made.append(ast.parse(f"{name} = store.{own}").body[0])
                made[-1].place = node.place
                node.names = [other for other in node.names if other is not each]
            else:
                self.env.modules[name] = path
        return made


class _Names(ast.NodeTransformer):
    def __init__(self, env: Environment, spaces: dict[str, set[str]]) -> None:
        self.env, self.spaces = env, {**spaces, "persistent": set()}
        self.store, self.scopes = "", list[tuple[str, dict[str, bool]]]()
        self._numbers, self._class, self._method = count(), "", tuple[str, ...]()
        #: What the functions that are being read import for themselves.
        self._imported = frozenset[str]()

    def _variable(self, name: str, ctx: ast.expr_context) -> ast.Name:
        (self.env.read if isinstance(ctx, ast.Load) else self.env.bound).add(name)
        if name.startswith("persistent.") or name in SWITCHES:
            self.env.bound.add(name)
        return ast.Name(name, ctx)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        for prefix, scope in reversed(self.scopes):
            if node.id in scope:
                return Local(node.id, node.ctx, scope[node.id], prefix + node.id)
        path = self.env.modules.get(node.id, "")
        if node.id in self._imported and not path.startswith(("store", "renpy")):
            return External(path)
        if node.id in self.spaces.get(self.store, ()):
            return self._variable(f"{self.store}.{node.id}", node.ctx)
        path = path.removeprefix("renpy.")
        name = path.removeprefix("store.") if path.startswith("store") else node.id
        return self._variable(_SAME.get(name, name), node.ctx)

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        node.value = holder = self.visit(node.value)
        game = isinstance(holder, ast.Attribute) and isinstance(holder.value, ast.Name)
        owner = f"{holder.value.id}.{holder.attr}" if game else getattr(holder, "id", "")
        if isinstance(holder, Local):
            return node
        if (path := f"{owner}.{node.attr}") in _SAME or path in self.spaces:
            return ast.Name(_SAME.get(path, path), node.ctx)
        if owner == "store" or path in SWITCHES or owner in self.spaces and node.attr[0] != "_":
            return self._variable(path.removeprefix("store."), node.ctx)
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        name = getattr(node.func, "id", "")
        if name == "super" and not node.args and self._method:
            node.args = [ast.Name(each, ast.Load()) for each in self._method]
        self.generic_visit(node)
        first, second = list[Any]([*node.args, None, None])[:2]
        space = first.id if isinstance(first, ast.Name) else ""
        named = isinstance(second, ast.Constant)
        if "Field" in name and space in ("store", *self.spaces) and named:
            node.func = ast.Name(name := name.replace("Field", "Variable"), ast.Load())
            node.args[:2] = [first := ast.Constant(f"{space}.{second.value!s}")]
        by_name = name.endswith(("Variable", "VariableValue", "VariableInputValue"))
        by_name &= is_engines(name) and not re.search("Screen|Local", name)
        if by_name and isinstance(first, ast.Constant):
            first.value = path = str(first.value).removeprefix("store.")
            if path.isidentifier() or path.rpartition(".")[0] in self.spaces:
                self._variable(path, ast.Store())
        return node

    def _inside(self, node: Any, names: dict[str, bool], *fields: str) -> Any:
        """Visit some fields in a new scope, which does not see that of a class round it."""
        outer = self.scopes
        node.prefix = "." if isinstance(node, ast.ClassDef) else f"{next(self._numbers)}:"
        self.scopes = [*(scope for scope in outer if scope[0] != "."), (node.prefix, names)]
        for name in fields:
            part = getattr(node, name)
            visited = [*map(self.visit, part)] if type(part) is list else self.visit(part)
            setattr(node, name, visited)
        self.scopes = outer
        return node

    def visit_Lambda(self, node: Any) -> Any:
        node.args = self.visit(node.args)
        body = node.body if type(node.body) is list else [node.body]
        names = bound_in(body) | dict.fromkeys(parameters(node.args), False)
        if getattr(node, "name", "") == "__init__" and self._method:
            names[self._method[1]] = True
        outer, aliases = self._imported, (n for n in _own(body) if isinstance(n, ast.alias))
        self._imported |= {each.asname or each.name.partition(".")[0] for each in aliases}
        self._inside(node, names, "body")
        self._imported = outer
        return node

    def visit_FunctionDef(self, node: Any) -> Any:
        node.target, outer = self.visit_Name(ast.Name(node.name, ast.Store())), self._method
        node.decorator_list = [*map(self.visit, node.decorator_list)]
        if self.scopes and self.scopes[-1][0] == "." and node.args.args:
            self._method = self._class, node.args.args[0].arg
        self.visit_Lambda(node)
        self._method = outer
        return node

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_ClassDef(self, node: Any) -> Any:
        node.target = self.visit_Name(ast.Name(node.name, ast.Store()))
        node.bases = [*map(self.visit, node.bases)]
        outer, self._class = self._class, node.name
        self._inside(node, dict.fromkeys(bound_in(node.body), False), "body")
        self._class = outer
        return node

    def visit_ListComp(self, node: Any) -> Any:
        first = node.generators[0]
        over, first.iter = self.visit(first.iter), ast.Constant(None)
        names = bound_in(each.target for each in node.generators)
        self._inside(node, names, *node._fields)
        first.iter = over
        return node

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.target, ast.Name):
            self.env.read.add(node.target.id)
        return node


class _Paths(ast.NodeTransformer):
    def __init__(self, env: Environment, externals: Collection[str]) -> None:
        self.env, self.externals, self.found = env, externals, set[str]()

    def _given(self, path: str, otherwise: ast.expr) -> ast.expr:
        if path not in self.externals:
            return otherwise
        self.found.add(path)
        return ast.Name(answer(path), ast.Load())

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id in self.env.bound or node.id in self.env.given:
            return node
        path = self.env.modules.get(node.id, node.id)
        if not self.env.may_exist(node.id):
            return self._given(node.id, node)
        return self._given(path, External(_SAME.get(path, path)))

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        if not isinstance(node.value, External):
            return node
        path = f"{node.value.path}.{node.attr}"
        path = _SAME.get(path, path)
        return (
            self._given(path, External(path)) if isinstance(node.ctx, ast.Load) else External(path)
        )

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        name = node.func.id if isinstance(node.func, ast.Name) else ""
        return node.func if name.startswith(answer("")) else self._given(name, node)
