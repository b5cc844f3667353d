"""The variables as a game begins: after its `init` blocks, its `define`s and its `default`s."""

import ast
from collections.abc import Callable, Iterable
from typing import Any

from ludometry.base.errors import Place

from ..script.machine import Machine
from ..script.program import Leave
from ..script.values import Failure, Puzzle, Unknown
from .buttons import ScreenRuntime
from .parser import Script, Statement, every
from .python.effects import EffectAnalysis
from .python.interpreter import Interpreter
from .python.known import SWITCHES
from .python.objects import SCREENS, Scope
from .python.parsing import Source

#: The steps of Python for all that comes before play.
_STEPS = 3_000_000


class InitPhase:
    """Nothing here is the author's fault. What we cannot work out is left unknown.

    A `default` that throws dice is put off until each walk begins, and so is among the `late`.
    """

    def __init__(self, script: Script, analysis: EffectAnalysis, given: dict[str, Any]) -> None:
        self.analysis, self.late = analysis, list[Statement]()
        self.store = {**SWITCHES, SCREENS: (), **given}
        self.runner = Interpreter(Machine(self.store, 0, None), analysis, Place(""))
        self.runner.playing, self.runner.screens = False, ScreenRuntime({})
        self._left, self._put_off = _STEPS, set[str]()
        for ranked in script.early, script.defaults:
            self._block(statement for _, statement in sorted(ranked, key=lambda pair: pair[0]))
        self.runner.steps = _STEPS

    def _block(self, body: Iterable[Statement]) -> None:
        for each in body:
            self.runner.place, self.runner.scope = each.place, None
            if each.kind in ("init", "label"):
                self._block(each.body)
            elif each.kind in ("if", "while"):
                inside = [part.code.tree for part in every([each]) if part.code]
                self._attempt(self._clauses, each, inside)
            elif each.code and each.kind in ("python", "define", "default"):
                self._python(each, each.code)

    def _clauses(self, chain: Statement) -> None:
        if chain.kind == "while":
            raise self.runner.puzzle("we do not follow a `while` before play")
        taken = (each for each in chain.body if not each.code or self.runner.test(each.code.tree))
        self._block(next((clause.body for clause in taken), []))

    def _python(self, each: Statement, source: Source) -> None:
        effects = self.analysis.of(source.tree)
        kept = each.kind == "default" and each.name.startswith("persistent.")
        if kept and self.store.get(each.name) is not None:
            return
        if each.kind != "python" and ("dice" in effects.marks or effects.reads & self._put_off):
            self.late += [] if each in self.late else [each]
            self._put_off |= effects.writes
            return
        self.runner.scope = Scope() if source.hidden else None
        for node in source.tree.body:
            self._attempt(self.runner.block, [node], [node])

    def _attempt(self, work: Callable[[Any], object], what: Any, trees: list[ast.AST]) -> None:
        """If the work fails, all that some trees could set is unknown."""
        runner = self.runner
        runner.steps = allowed = max(self._left // 4, 1000)
        try:
            work(what)
            self._left -= max(allowed - runner.steps, 0)
        except (Puzzle, Failure, Leave, RecursionError) as error:
            self._left -= max(allowed - runner.steps, 0)
            words = error.args[0] if isinstance(error, Failure) else "it does not come back"
            cause = Unknown(f"we cannot work it out before play ({words})")
            for tree in trees:
                runner.steps = _STEPS
                runner.invalidate(tree, getattr(error, "unknown", cause), self.analysis.of(tree))
