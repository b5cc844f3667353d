"""The places at which the story waits for the player, as menus of the buttons that may be up."""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import product
from typing import Any, Literal, NamedTuple

from ludometry.base.graphs import reached
from ludometry.base.words import code
from ludometry.engine.analysis.control_flow import Op, Unclear

from ..script.flow import Flow, Location, Targets
from ..script.program import GO_ON, OURS, PRESSED, Code, Exit, Program, depending
from ..script.values import Unknown
from .actions import perform_button
from .buttons import ButtonFinder, Press
from .compiler import RenpyCompiler
from .python.effects import Effects
from .python.interpreter import Interpreter
from .python.library import is_up
from .python.objects import RESULT, TRANSIENT, Invocation
from .relevance import Relevance
from .screens import Button

#: Our variable for whether the last press ended its interaction.
_DONE = f"{OURS}done"


class Interaction(NamedTuple):
    """A wait for the player: at a `line`, at a `menu`, or for a `screen` that has been called."""

    kind: Literal["line", "menu", "screen"]
    #: The screens that it may call; or for a menu, the game's own screen for its choices.
    called: frozenset[str]
    #: Why a menu's choices may not all be there, if so.
    unsure: str
    #: Those that it calls, and the others that may be up.
    screens: tuple[str, ...] = ()


class Interactions:
    """A builder of the instructions for every interaction.

    Lowering leaves room for each. Then a dataflow analysis finds which screens may be up there.
    """

    def __init__(self, program: Program, relevance: Relevance, compiler: RenpyCompiler) -> None:
        self.program = program
        self.relevance = relevance
        self.compiler = compiler
        self.analysis = compiler.analysis
        #: Each interaction, by its `menu` instruction.
        self._sites: dict[int, Interaction] = {}
        #: By instruction, the screen that it surely hides.
        self.hides: dict[int, str] = {}

    def add(self, kind: Any, called: Iterable[str] = (), unsure: str = "") -> None:
        """Wait here. For a `menu`, the caller adds that next, and later calls `close`."""
        if self.relevance.steering or called or unsure or kind == "screen":
            pc = len(self.program)
            self._sites[pc] = Interaction(kind, frozenset(called), unsure)
            if kind != "menu":
                self.program.add("go")  # It becomes a menu if any screen may be up.
                self.close(pc)

    def close(self, pc: int) -> None:
        """Add the press of a button, after which the menu at `pc` comes again unless it is done."""
        program, menu = self.program, self.program.code[pc]
        if site := self._sites.get(pc):
            program.place = menu.place
            menu.press = len(program)
            press = program.add("do", Code(lambda m: None))
            program.add("test", Code(lambda m: m.store[_DONE], _DONE), to=pc)
            press.after = pc if site.kind == "line" else len(program)
        menu.to = len(program)

    def finish(self) -> None:
        """Give each its code. A button can lead on to where more screens are up, so this loops."""
        code, relevance = self.program.code, self.relevance
        compiled = cache(partial(self._compile, Targets(self.program)))
        up = set[tuple[str, int]]()
        while True:
            for pc, site in self._sites.items():
                beside = relevance.answering if site.kind == "screen" else relevance.steering
                names = site.called.union(name for name in beside if (name, pc) in up)
                if names or site.kind != "line":
                    menu, site = code[pc], site._replace(screens=tuple(sorted(names)))
                    menu.kind = "menu"
                    menu.extra, menu.code, code[menu.press].code = compiled(site)
            if (found := self._screens_up()) <= up:
                return
            up |= found

    def _screens_up(self) -> set[tuple[str, int]]:
        """Each screen with each interaction at which it may have been shown and not hidden."""
        program, names = self.program, self.relevance.answering
        roots = [*program.labels.values(), *program.openings.values()]
        try:
            flow = Flow(program, Targets(program), roots if names else ())
        except Unclear:
            return set(product(names, self._sites))

        def keeping(name: str, at: Location) -> Sequence[Location]:
            return () if self.hides.get(at[1]) == name else flow.onward(at)

        found = set[tuple[str, int]]()
        for name in names:
            variable = self.analysis.env.screens[name]
            codes = {code for code in program.codes() if variable in dict(code.effects)}
            shown = (at for at in flow.ways if program.code[at[1]].code in codes)
            places = reached(shown, partial(keeping, name))
            found.update((name, pc) for _, pc in places if pc in self._sites)
        return found

    def _compile(self, targets: Targets, site: Interaction) -> tuple[list[str], Code, Code]:
        """The steps that it could offer, the code that offers them, and that of a press."""
        analysis, place = self.analysis, self.program.place
        buttons: dict[Button, str] = {}
        variables = {analysis.env.screens[name] for name in site.screens}
        read = set(variables)
        for name in site.screens:
            for screen in self.relevance.family(name):
                trees = (each.tree for each in (screen.code, screen.signature) if each)
                read |= analysis.of_all(trees).reads
                offered = (each for each in screen.nodes(Button) if self._offered(site, each, name))
                buttons |= dict.fromkeys(offered, screen.name)
        ordered = sorted(buttons, key=lambda button: (button.place, button.kind, button.gate))
        steps = [self._step(button, buttons[button], targets) for button in ordered]
        if site.kind == "line":
            steps.insert(0, GO_ON)
        looked = Effects(read, {RESULT})
        if site.kind == "screen" and not steps:
            looked.exits.add(Exit("wild"))
        offers = self.compiler.whatever(partial(self._offers, site), looked, place)
        offers.term = depending("any", *sorted(read))
        pressed = analysis.of_all(buttons)
        pressed |= Effects(read, {*variables, RESULT})
        press = self.compiler.whatever(partial(self._press, site), pressed, place)
        press.effects = [*press.effects, (_DONE, Op("maybe"))]
        return steps, offers, press

    def _offered(self, site: Interaction, button: Button, screen: str) -> bool:
        held = site.kind == "line" and self.relevance.screens[screen].modal
        return self.relevance.offered(button, screen in site.called, held or site.kind == "screen")

    def _step(self, button: Button, screen: str, targets: Targets) -> str:
        """A button's id. The first time, it is put among the story's options and on its map."""
        program = self.program
        if not button.step:
            program.node = f"screen:{screen}"
            program.place = button.place
            program.under = None
            program.nodes.setdefault(program.node, self.relevance.screens[screen].code.place)
            button.step = program.step(button.text, button.gate)
            exits = self.analysis.of(button).exits
            nodes = {program.code[pc].node for exit in exits for pc in targets.drawn(exit)}
            program.links += [(program.node, node, button.step) for node in sorted(nodes)]
        return button.step

    def _presses(self, site: Interaction, run: Interpreter) -> tuple[list[Press], Unknown | None]:
        """The buttons that might be there. Only a called screen of plain ones is surely a menu."""
        finder = ButtonFinder(run.m, run.analysis, run.perform, run.place, False, run.steps)
        for name in site.screens:
            if site.kind == "menu" and name in site.called:
                finder.find(self.relevance.screens, name, Invocation(name, (), {"items": []}))
            elif is_up(run, name):
                finder.find(self.relevance.screens, name, run.m.store[run.env.screens[name]])
        run.steps = finder.steps
        if finder.leaked:  # The buttons must follow from the variables as they are left.
            return self._presses(site, run)
        found = [press for press in finder.found if self._offered(site, press.button, press.screen)]
        # To quit by a key is no more an ending than to close the window, if play can go on.
        found = [press for press in found if not self._quits_by_key(press.button)] or found
        unsure = finder.unsure if found else None
        for name in (press.screen for press in found):
            if site.kind != "screen" or site.called != {name}:
                why = f"we do not work out when the screen {code(name)} can be used"
                unsure = Unknown(why, (), self.relevance.screens[name].code.place)
        return found, Unknown(site.unsure) if site.unsure else unsure

    def _quits_by_key(self, button: Button) -> bool:
        """Whether it is a key that quits, and does nothing else."""
        does = self.analysis.of(button)
        more = does.writes or does.changes or does.marks
        return button.kind == "key" and does.exits == {Exit("end")} and not more

    def _offers(self, site: Interaction, run: Interpreter) -> Sequence[tuple[str, str]]:
        m, place = run.m, self.program.code[run.m.pc].place
        m.found, unsure = self._presses(site, run)
        m.unsure = None if unsure is None else unsure.guessed_at(unsure.place or place)
        offers = [(press.button.step, press.words) for press in m.found]
        m.passed.update(self.program.options[step].node for step, _ in offers)
        if site.kind == "screen" and not offers:
            m.store[RESULT] = cause = Unknown("we find no button that would let the story go on")
            m.assume(cause.guessed_at(place))
            _end(site, run)
        if site.kind == "line" and self._modal(m.found):
            m.doubt("walks do not get past a line while a modal screen may be up")
        elif site.kind == "line" and offers:
            offers.insert(0, (GO_ON, "(go on)"))
        return offers

    def _modal(self, found: list[Press]) -> bool:
        return any(self.relevance.screens[press.screen].modal for press in found)

    def _press(self, site: Interaction, run: Interpreter) -> None:
        index, found = run.m.store.pop(PRESSED)
        found = found or self._presses(site, run)[0]
        if site.kind == "line" and not self._modal(found):  # The first offer was to go on.
            index -= 1
        result: Any = True  # A jump ends the interaction too.
        try:
            result = perform_button(run, *found[index][:3])
        finally:
            if result is not None:
                _end(site, run)
        run.m.store[RESULT] = result
        run.m.store[_DONE] = result is not None and site.kind != "menu"


def _end(site: Interaction, run: Interpreter) -> None:
    """Take down the screens that last only as long as an interaction."""
    for variable in map(run.env.screens.__getitem__, site.screens):
        held = run.m.store.get(variable)
        if isinstance(held, Invocation) and held.keywords.get("_layer") == TRANSIENT:
            run.m.store[variable] = None
