"""The places at which the story waits, and so at which a screen's buttons can be pressed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from ludometry.base.words import code as ticked
from ludometry.engine.analysis.control_flow import Op, Unclear

from ..script.flow import BACK, Flow, Targets
from ..script.program import GO_ON, OURS, PRESSED, Code, Exit, Program
from ..script.values import Unknown
from .buttons import ButtonFinder, Press
from .compiler import RenpyCompiler
from .python.effects import Effects
from .python.interpreter import Interpreter
from .python.objects import RESULT, SCREENS, ShownScreen
from .relevance import Relevance
from .screens import Button

_DONE = f"{OURS}done"
_ROUNDS = 6


@dataclass(eq=False)
class Interaction:
    """The story waits at a `line`, at a `menu`, or for a `screen` that it has called."""

    kind: Literal["line", "menu", "screen"]
    pc: int
    #: The screens that it may call; or for a menu, the game's own screen for its choices.
    called: frozenset[str] = frozenset()
    #: Why a menu's choices may not all be there, if so.
    unsure: Unknown | None = None
    press: int = -1
    screens: frozenset[str] = frozenset()
    #: Those that its buttons may show.
    opens: frozenset[str] = frozenset()


class Interactions:
    def __init__(self, program: Program, relevance: Relevance, compiler: RenpyCompiler) -> None:
        self.program, self.relevance, self.compiler, self.analysis = (
            program,
            relevance,
            compiler,
            compiler.analysis,
        )
        self.interactions: list[Interaction] = []
        #: By instruction, the screens that it may show, and the one that it surely hides.
        self.shows: dict[int, set[str]] = {}
        self.hides: dict[int, str] = {}
        self._kits: dict[object, Any] = {}
        going_on = compiler.running(compiler.screens.answered, program.place)
        self._going_on = Code(going_on, 0, [(SCREENS, Op("any", (Op("all", (SCREENS,)),)))])

    def add(
        self, kind: Any, called: Iterable[str] = (), unsure: Unknown | None = None
    ) -> Interaction | None:
        """Wait here. For a `menu`, the caller adds that next, and later calls `close`."""
        site = Interaction(kind, len(self.program), frozenset(called), unsure)
        if not (kind == "screen" or self.relevance.steering or site.called or unsure is not None):
            return None
        self.interactions.append(site)
        if kind != "menu":
            self.program.add("menu")
            self.close(site)
        return site

    def note(self, effects: Effects, hiding: bool) -> None:
        """The screens that the next instruction may show; and if it is `hiding` one, that."""
        self.shows[len(self.program)] = self.relevance.named(effects.shows)
        if hiding and len(effects.hides) == 1:
            self.hides[len(self.program)] = min(effects.hides)

    def close(self, site: Interaction) -> None:
        program, menu = self.program, self.program.code[site.pc]
        program.place, site.press = menu.place, len(program)
        press = program.add("do", Code(lambda m: None), again=site.pc)
        program.add("test", Code(lambda m: m.store[_DONE], _DONE), to=site.pc)
        menu.to = len(program)
        if site.kind != "menu":
            program.add("do", self._going_on)
        press.after = site.pc if site.kind == "line" else len(program)

    def settle(self) -> None:
        """Find which screens may be up at each. A button can lead on to where more are."""
        everywhere = {site.pc: frozenset(self.relevance.env.live) for site in self.interactions}
        for site in self.interactions:
            self._furnish(site, frozenset())
        for lap in range(_ROUNDS + 1 if self.relevance.env.live and self.interactions else 0):
            try:
                up = self._spread() if lap < _ROUNDS else everywhere
            except Unclear:
                up = everywhere
            if not sum(
                self._furnish(site, up.get(site.pc, frozenset())) for site in self.interactions
            ):
                break
        for site in (
            site for site in self.interactions if site.kind == "line" and not site.screens
        ):
            menu = self.program.code[site.pc]
            menu.kind, menu.to = "go", menu.to + 1

    def _spread(self) -> dict[int, frozenset[str]]:
        program = self.program
        roots = [*program.labels.values(), *program.openings.values()]
        flow = Flow(program, Targets(program), roots)
        shows = {**self.shows, **{s.press: set(s.opens) for s in self.interactions}}
        up: dict[Any, frozenset[str]] = {}
        queue = [spot for spot in flow.ways if shows.get(spot[1])]
        for spot in queue:
            pc = spot[1]
            later = up.get(spot, frozenset()) - {self.hides.get(pc)} | shows.get(pc, set())
            nexts = list(flow.backs) if spot == BACK else []
            if ways := flow.ways.get(spot):
                nexts = [*ways.on, *(to for _, to in ways.exits)]
            for to in (to for to in nexts if not later <= up.get(to, frozenset())):
                up[to] = up.get(to, frozenset()) | later
                queue.append(to)
        found = defaultdict[int, frozenset[str]](frozenset)
        for (_, pc), names in up.items():
            found[pc] |= names
        return found

    def _furnish(self, site: Interaction, up: frozenset[str]) -> bool:
        """Whether there is more there than was known."""
        menu, press = self.program.code[site.pc], self.program.code[site.press]
        counting = self.relevance.env.live if site.kind == "screen" else self.relevance.steering
        names = up & counting | site.called | site.screens
        if site.screens >= names and (site.press == menu.press or site.kind == "line"):
            return False
        if (key := (site.kind, site.called, site.unsure is None, names)) not in self._kits:
            self._kits[key] = self._kit(site, sorted(names), counting)
        site.screens, site.opens, menu.extra, menu.code, press.code = self._kits[key]
        menu.press = site.press
        return True

    def _kit(self, site: Interaction, names: list[str], counting: set[str]) -> Any:
        """All that is the same wherever these screens are up."""
        relevance, opens, place = self.relevance, set[str](), self.program.code[site.pc].place
        buttons, looked, pressed = dict[Button, str](), Effects(reads={SCREENS}), Effects()
        for name in names:
            for screen in relevance.family(name):
                for node in [*screen.source.tree.body, screen.signature and screen.signature.tree]:
                    looked.reads |= self.analysis.of(node).reads if node else set()
                own = (b for b in screen.nodes(Button) if self._offered(site, b, name))
                buttons |= dict.fromkeys(own, screen.name)
            opens |= relevance.named(n for each in buttons for n in self.analysis.of(each).shows)
            names += sorted(opens & counting - {*names})
        ordered = sorted(buttons, key=lambda button: (button.place, button.kind, button.gate))
        for button in ordered:
            self._list(buttons[button], button)
            pressed |= self.analysis.of(button)
        extra = [button.step for button in ordered]
        if site.kind == "line":
            extra.insert(0, GO_ON)
        looked.writes.add(RESULT)
        looked.exits.update([Exit("wild")] if site.kind == "screen" and not extra else ())
        site = replace(site, screens=frozenset(names))
        offers = self.compiler.whatever(lambda run: self._offers(run, site), looked, place)
        offers.term = Op("any", (Op("all", tuple(sorted(looked.reads))),))
        pressed |= Effects(looked.reads, {SCREENS, RESULT})
        press = self.compiler.whatever(lambda run: self._press(run, site), pressed, place)
        press.effects = [*press.effects, (_DONE, Op("maybe"))]
        return site.screens, frozenset(opens & relevance.env.live), extra, offers, press

    def _offered(self, site: Interaction, button: Button, screen: str) -> bool:
        called = screen in site.called
        holds = (
            site.kind == "screen" or site.kind == "line" and self.relevance.screens[screen].modal
        )
        return self.relevance.offered(button, called, holds)

    def _list(self, name: str, button: Button) -> None:
        program = self.program
        if not button.step:
            program.node, program.place, program.under = f"screen:{name}", button.place, None
            program.nodes.setdefault(program.node, self.relevance.screens[name].source.place)
            button.step = program.step(button.text, button.gate)
            later = (
                n for exit in self.analysis.of(button).exits for n in self._targets.drawn(exit)
            )
            nodes = sorted({program.code[pc].node for pc in later})
            program.links += [(program.node, node, button.step) for node in nodes]

    @cached_property
    def _targets(self) -> Targets:
        return Targets(self.program)

    def _presses(self, run: Interpreter, site: Interaction) -> tuple[list[Press], Unknown | None]:
        """The buttons that might be there. Only a called screen of plain ones is surely a menu."""
        up = [each for each in run.m.store[SCREENS] if each.name in site.screens]
        if site.kind == "menu":
            up += [ShownScreen(name, name, {"items": []}) for name in site.called]
        looking = ButtonFinder(run, up)
        found = [one for one in looking.found if self._offered(site, one.button, one.shown.name)]
        unsure = looking.unsure if found else None
        for press in (press for press in found if not press.shown.called):
            why = f"we do not work out when the screen {ticked(press.shown.name)} can be used"
            unsure = Unknown(why, (), self.relevance.screens[press.shown.name].source.place)
        return found, unsure if site.unsure is None else site.unsure

    def _offers(self, run: Interpreter, site: Interaction) -> Sequence[tuple[str, str]]:
        m, place = run.m, self.program.code[run.m.pc].place
        m.found, unsure = self._presses(run, site)
        m.unsure = None if unsure is None else unsure.guessed_at(unsure.place or place)
        offers = [(press.button.step, press.words) for press in m.found]
        m.passed.update(self.program.options[step].node for step, _ in offers)
        if site.kind == "screen" and not offers:
            m.store[RESULT] = cause = Unknown("we find no button that would let the story go on")
            m.assume(cause.guessed_at(place))
        if site.kind == "line" and self._covered(m.found):
            m.doubt("walks do not get past a line while a modal screen may be up")
        elif site.kind == "line" and offers:
            offers.insert(0, (GO_ON, "(go on)"))
        return offers

    def _covered(self, found: list[Press]) -> bool:
        return any(self.relevance.screens[press.shown.name].modal for press in found)

    def _press(self, run: Interpreter, site: Interaction) -> None:
        index, found = run.m.store.pop(PRESSED)
        found = found or self._presses(run, site)[0]
        index -= site.kind == "line" and not self._covered(found)
        result = self.compiler.screens.press(run, found[index])
        run.m.store[_DONE] = bool(result) and site.kind != "menu"
        run.m.store[RESULT] = result[0] if result else None
