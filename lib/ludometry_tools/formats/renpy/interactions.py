"""The places at which the story waits for the player, as menus of the buttons that may be up."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Literal

from ludometry.base.graphs import reached
from ludometry.base.words import code
from ludometry.engine.analysis.control_flow import Op, Unclear

from ..script.flow import BACK, Flow, Location, Targets
from ..script.program import GO_ON, OURS, PRESSED, Code, Exit, Program
from ..script.values import Unknown
from .buttons import ButtonFinder, Press
from .compiler import RenpyCompiler
from .python.effects import Effects
from .python.interpreter import Interpreter
from .python.objects import RESULT, SCREENS, ShownScreen
from .python.terms import depending
from .relevance import Relevance
from .screens import Button

#: Our variable for whether the last press ended its interaction.
_DONE = f"{OURS}done"
#: After so many rounds of analysis, any screen is taken to be up anywhere.
_ROUNDS = 6


@dataclass(eq=False)
class Interaction:
    """A wait for the player: at a `line`, at a `menu`, or for a `screen` that has been called."""

    kind: Literal["line", "menu", "screen"]
    #: Its `menu` instruction.
    pc: int
    #: The screens that it may call; or for a menu, the game's own screen for its choices.
    called: frozenset[str]
    #: Why a menu's choices may not all be there, if so.
    unsure: Unknown | None
    #: The instruction that carries out a press.
    press: int = -1
    #: The screens that may be up.
    screens: frozenset[str] = frozenset()


class Interactions:
    """A builder of the instructions for every interaction.

    Lowering leaves room for each. Then a dataflow analysis finds which screens may be up there.
    """

    def __init__(self, program: Program, relevance: Relevance, compiler: RenpyCompiler) -> None:
        self.program = program
        self.relevance = relevance
        self.compiler = compiler
        self.analysis = compiler.analysis
        self._all: list[Interaction] = []
        #: By instruction, the screens that it may show, and the one that it surely hides.
        self._shows: dict[int, set[str]] = {}
        self._hides: dict[int, str] = {}
        self._shared: dict[object, Any] = {}
        ending = compiler.running(compiler.screens.end_interaction, program.place)
        self._ending = Code(ending, 0, [(SCREENS, depending("any", SCREENS))])

    def add(
        self, kind: Any, called: Iterable[str] = (), unsure: Unknown | None = None
    ) -> Interaction | None:
        """Wait here. For a `menu`, the caller adds that next, and later calls `close`."""
        site = Interaction(kind, len(self.program), frozenset(called), unsure)
        if not (kind == "screen" or self.relevance.steering or unsure is not None):
            return None
        self._all.append(site)
        if kind != "menu":
            self.program.add("menu")
            self.close(site)
        return site

    def note(self, effects: Effects, hiding: bool) -> None:
        """Note the screens that the next instruction may show; and if it is `hiding` one, that."""
        self._shows[len(self.program)] = self.relevance.named(effects.shows)
        if hiding and len(effects.hides) == 1:
            self._hides[len(self.program)] = min(effects.hides)

    def close(self, site: Interaction) -> None:
        """Add the press of a button, after which it waits again unless it is done."""
        program, menu = self.program, self.program.code[site.pc]
        program.place = menu.place
        site.press = len(program)
        press = program.add("do", Code(lambda m: None), again=site.pc)
        program.add("test", Code(lambda m: m.store[_DONE], _DONE), to=site.pc)
        menu.to = len(program)
        if site.kind != "menu":
            program.add("do", self._ending)
        press.after = site.pc if site.kind == "line" else len(program)

    def settle(self) -> None:
        """Find which screens may be up at each. A button can lead on to where more are."""
        for site in self._all:
            self._furnish(site, set())
        live = self.analysis.env.live
        everywhere = {site.pc: live for site in self._all}
        for lap in range(_ROUNDS + 1 if live and self._all else 0):
            try:
                up = self._screens_up() if lap < _ROUNDS else everywhere
            except Unclear:
                up = everywhere
            if not sum(self._furnish(site, up[site.pc]) for site in self._all):
                break
        for site in self._all:
            if site.kind == "line" and not site.screens:
                menu = self.program.code[site.pc]
                menu.kind = "go"
                menu.to += 1

    def _screens_up(self) -> dict[int, set[str]]:
        """By instruction, the screens that may have been shown and not hidden since."""
        program = self.program
        roots = [*program.labels.values(), *program.openings.values()]
        flow = Flow(program, Targets(program), roots)
        onward = {at: [*w.on, *(to for _, to in w.exits)] for at, w in flow.ways.items()}
        onward[BACK] = list(flow.backs)

        def keeping(name: str, at: Location) -> Sequence[Location]:
            return () if self._hides.get(at[1]) == name else onward.get(at, ())

        up = defaultdict[int, set[str]](set)
        showing = [at for at in onward if self._shows.get(at[1])]
        for name in self.analysis.env.live:
            after = (to for at in showing if name in self._shows[at[1]] for to in onward[at])
            for _, pc in reached(after, partial(keeping, name)):
                up[pc].add(name)
        return up

    def _furnish(self, site: Interaction, up: set[str]) -> bool:
        """Give it the code for these screens. False if it had them all."""
        menu, press = self.program.code[site.pc], self.program.code[site.press]
        counting = self.analysis.env.live if site.kind == "screen" else self.relevance.steering
        names = site.called | site.screens | up & counting
        if site.screens >= names and (site.press == menu.press or site.kind == "line"):
            return False
        key = site.kind, site.called, site.unsure is None, names
        if key not in self._shared:
            self._shared[key] = self._compile(site, sorted(names), counting)
        site.screens, self._shows[site.press], menu.extra, menu.code, press.code = self._shared[key]
        menu.press = site.press
        return True

    def _compile(self, site: Interaction, names: list[str], counting: set[str]) -> Any:
        """What is the same wherever these screens are up, and those that their buttons show."""
        relevance, place = self.relevance, self.program.code[site.pc].place
        buttons: dict[Button, str] = {}
        read = {SCREENS}
        for name in names:
            for screen in relevance.family(name):
                trees = (each.tree for each in (screen.code, screen.signature) if each)
                read |= self.analysis.of_all(trees).reads
                offered = (each for each in screen.nodes(Button) if self._offered(site, each, name))
                buttons |= dict.fromkeys(offered, screen.name)
            opened = relevance.named(self.analysis.of_all(buttons).shows)
            names += sorted(opened & counting - set(names))
        ordered = sorted(buttons, key=lambda button: (button.place, button.kind, button.gate))
        steps = [self._step(button, buttons[button]) for button in ordered]
        if site.kind == "line":
            steps.insert(0, GO_ON)
        site = replace(site, screens=frozenset(names))
        looked = Effects(read, {RESULT})
        if site.kind == "screen" and not steps:
            looked.exits.add(Exit("wild"))
        offers = self.compiler.whatever(partial(self._offers, site), looked, place)
        offers.term = depending("any", *sorted(read))
        pressed = self.analysis.of_all(buttons)
        pressed |= Effects(read, {SCREENS, RESULT})
        press = self.compiler.whatever(partial(self._press, site), pressed, place)
        press.effects = [*press.effects, (_DONE, Op("maybe"))]
        return site.screens, relevance.named(pressed.shows), steps, offers, press

    def _offered(self, site: Interaction, button: Button, screen: str) -> bool:
        held = site.kind == "line" and self.relevance.screens[screen].modal
        return self.relevance.offered(button, screen in site.called, held or site.kind == "screen")

    def _step(self, button: Button, screen: str) -> str:
        """A button's id. The first time, it is put among the story's options and on its map."""
        program = self.program
        if not button.step:
            program.node = f"screen:{screen}"
            program.place = button.place
            program.under = None
            program.nodes.setdefault(program.node, self.relevance.screens[screen].code.place)
            button.step = program.step(button.text, button.gate)
            exits = self.analysis.of(button).exits
            nodes = {program.code[pc].node for exit in exits for pc in self._targets.drawn(exit)}
            program.links += [(program.node, node, button.step) for node in sorted(nodes)]
        return button.step

    @cached_property
    def _targets(self) -> Targets:
        return Targets(self.program)

    def _presses(self, site: Interaction, run: Interpreter) -> tuple[list[Press], Unknown | None]:
        """The buttons that might be there. Only a called screen of plain ones is surely a menu."""
        up = [each for each in run.m.store[SCREENS] if each.name in site.screens]
        if site.kind == "menu":
            up += [ShownScreen(name, name, {"items": []}) for name in site.called]
        finder = ButtonFinder(run.m, run.analysis, run.screens, run.place, False, run.steps)
        found = [one for one in finder.find(up) if self._offered(site, one.button, one.shown.name)]
        run.steps = finder.steps
        unsure = finder.unsure if found else None
        for name in (each.shown.name for each in found if not each.shown.called):
            why = f"we do not work out when the screen {code(name)} can be used"
            unsure = Unknown(why, (), self.relevance.screens[name].code.place)
        return found, unsure if site.unsure is None else site.unsure

    def _offers(self, site: Interaction, run: Interpreter) -> Sequence[tuple[str, str]]:
        m, place = run.m, self.program.code[run.m.pc].place
        m.found, unsure = self._presses(site, run)
        m.unsure = None if unsure is None else unsure.guessed_at(unsure.place or place)
        offers = [(press.button.step, press.words) for press in m.found]
        m.passed.update(self.program.options[step].node for step, _ in offers)
        if site.kind == "screen" and not offers:
            m.store[RESULT] = cause = Unknown("we find no button that would let the story go on")
            m.assume(cause.guessed_at(place))
        if site.kind == "line" and self._modal(m.found):
            m.doubt("walks do not get past a line while a modal screen may be up")
        elif site.kind == "line" and offers:
            offers.insert(0, (GO_ON, "(go on)"))
        return offers

    def _modal(self, found: list[Press]) -> bool:
        return any(self.relevance.screens[press.shown.name].modal for press in found)

    def _press(self, site: Interaction, run: Interpreter) -> None:
        index, found = run.m.store.pop(PRESSED)
        found = found or self._presses(site, run)[0]
        if site.kind == "line" and not self._modal(found):  # The first offer was to go on.
            index -= 1
        result = run.screens.press(run, found[index])
        run.m.store[RESULT] = result
        run.m.store[_DONE] = result is not None and site.kind != "menu"
