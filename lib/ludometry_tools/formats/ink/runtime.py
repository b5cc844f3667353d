"""The bink runtime, kept to limits of work and memory, and brought back after any trouble."""

import json
import re
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, NamedTuple

from ludometry.base.work import SECOND, spend
from ludometry.kernel.playable import Loaded

from .dice import WORDS, InkDice
from .foreign import ASK
from .lists import VOID, InkList, Lists, Misuse
from .meters import OVERWORKED, WORK
from .rewrite import HALT, OURS

_MESSAGE = re.compile(r"(?:RUNTIME \w+: )?(?:\(([^)]*)\): )?(.*)", re.DOTALL)
_ASKED = re.compile(rf'"x\(\)": "{re.escape(ASK)}([^"\\]*)", "exArgs": (\d)')
#: How much more memory one turn may take. With the default patience its work runs out long before.
MEGABYTES = 1000
#: Milliseconds that no busy machine would take over one short line.
_UNHURRIED = 10**6
#: Once in so many lines of one turn, its state is looked at to see whether it has come round again.
_LAPS = 128
#: The work of a turn, the characters that it prints or joins for one unit, and the work of each
#: line or warning and of a question to us.
_TURN, _CHARACTERS, _LINE, _QUESTION = 18, 8, 10, 14
#: The bytes of a saved state for one unit of work: to save and read it, and for the runtime to copy
#: it, as it does for each line and each choice.
_SAVED, _COPIED = 10, 100
#: The errors of a turn that we stop between lines, or in the middle of one for its memory.
ENDLESS, TOO_LONG, TOO_LARGE = "endless", "too long", "too large"
_STALLS = ENDLESS, TOO_LONG, TOO_LARGE, OVERWORKED


class Diagnostic(NamedTuple):
    """An error or warning, and the path in the compiled story where the runtime gives one."""

    text: str
    path: str | None = None


class Runtime:
    """A bink story with limits, which plays one run at a time. Raises `RuntimeError` if refused.

    `fingerprint` gives all that matters of a saved state, or None if it cannot tell. A turn may do
    `patience` seconds' worth of work.
    """

    def __init__(
        self,
        program: str,
        lists: Lists,
        fingerprint: Callable[[dict[str, Any]], Hashable],
        patience: float,
    ) -> None:
        from .native import Native

        self._lists = lists
        self._answer = lru_cache(50_000, typed=True)(lists.answer)
        self.thrower = InkDice()
        self._messages: list[tuple[str, bool]] = []
        self.error: Diagnostic | None = None
        self.warnings: dict[Diagnostic, None] = {}
        #: The run that this runtime is playing.
        self.owner: object = None
        self._midway = self._restored = False
        self._misuse = ""
        self._fingerprint, self._patience = fingerprint, patience
        #: The work of this turn, and that of one copy of the state when it was last looked at.
        self._work = self._copy = 0
        # One story serves for good, since bink never frees all of one.
        self._story = story = Native(program)
        story.set_allow_external_function_fallbacks(True)
        story.set_error_handler(lambda text, is_error: self._messages.append((text, is_error)))
        for word, count in set(_ASKED.findall(program)):
            story.bind(ASK + word, int(count), partial(self._ask, word))
        self._opening = json.loads(story.save_state())

    def _ask(self, word: str, *values: Any) -> Any:
        self._work += _QUESTION
        if word == OVERWORKED:
            self._work += len(str(*values)) // _CHARACTERS
            return self._work > self._patience * SECOND
        if word in WORDS:
            return self.thrower.answer(word, *values)
        try:
            return self._answer(word, *values)
        except (Misuse, LookupError, ValueError) as error:
            # With no answer the runtime fails at once, and gives the place.
            self._misuse = str(error) if isinstance(error, Misuse) else "a list is damaged"
            return None

    def begin(self, dice: int, values: Mapping[str, Any]) -> None:
        """Go back to the start. bink has only 100 seeds of its own, so the state sets one."""
        if isinstance(dice, Loaded):
            self.thrower.oracle.load(dice.faces)
        given = {"storySeed": dice % 2**31, "variablesState": values}
        self.restore(json.dumps(self._opening | given))

    def restore(self, state: str) -> None:
        """Go to a saved state."""
        if self._midway:
            self._finish_line()
        self._load(state)
        self._restored, self.error = True, None
        self.warnings = {}
        self._misuse = ""
        self._copy = 0

    def _load(self, state: str) -> None:
        # After every line bink gives again each warning that it has had, until it is reset.
        if self.warnings:
            self._story.reset_state()
        self._story.load_state(state)

    def _finish_line(self) -> None:
        """End the line in which a story was stopped, as bink needs before anything else."""
        halted = json.dumps(self._opening).replace('"cPath": ""', f'"cPath": "{HALT}"')
        self._story.load_state(halted)
        with suppress(RuntimeError):
            self._story.play_line(_UNHURRIED)
        self._midway = False

    def advance(self, tags: list[str] | None = None) -> str:
        """Play on to a choice, an end, an error or a limit."""
        if self.error:
            return ""
        lines: list[str] = []
        self._work, self._restored = _TURN, False
        try:
            if stall := self._play(lines, tags):
                self.error = Diagnostic(stall, self._story.get_current_path())
        except RuntimeError as error:
            self._fail(error)
        self._read_messages()
        # How far a line got before it was cut off depends on the machine, so its charge is flat.
        spend(SECOND if self._midway and self.stalled else self._work)
        return "".join(lines)

    def _play(self, lines: list[str], tags: list[str] | None) -> str | None:
        """Play a turn, and say why if we stop it."""
        story, seen, ceiling = self._story, set[Hashable](), 0
        self._midway = True
        while True:
            self._messages.clear()
            if (line := story.play_line()) is None:
                ceiling = ceiling or story.memory() + MEGABYTES * 10**6
                if story.memory() > ceiling:
                    return TOO_LARGE
                continue
            lines.append(line)
            self._work += story.drain(WORK.encode()) + self._copy + len(line) // _CHARACTERS
            self._work += _LINE * (1 + len(self._messages))
            if tags is not None:
                tags += story.get_current_tags()
            self._midway = story.can_continue()
            if not self._midway:
                return None
            endless = len(lines) % _LAPS == 0 and self._comes_round(seen)
            if endless or self._work > self._patience * SECOND:
                self._midway = False
                return ENDLESS if endless else TOO_LONG

    def _comes_round(self, seen: set[Hashable]) -> bool:
        """Whether the present state has been `seen`, which proves an endless loop."""
        saved, earlier = self.saved(), len(seen)
        self._work += len(saved) // _SAVED
        self._copy = len(saved) // _COPIED
        fingerprint = (state := json.loads(saved)) and self._fingerprint(state)
        seen.add((fingerprint, len(self.thrower.oracle.faces)))  # loaded dice are not saved
        return bool(fingerprint) and len(seen) == earlier

    def _fail(self, error: RuntimeError) -> None:
        path = None
        with suppress(RuntimeError):
            path = self._story.get_current_path() or None
        self.error = Diagnostic(f"the ink runtime failed: {error}", path)
        self._midway = True

    def _read_messages(self) -> None:
        """Turn the messages that bink has sent into `error` and `warnings`."""
        for message, is_error in dict.fromkeys(self._messages):
            found = _MESSAGE.match(message)
            path, text = found.groups() if found else (None, message)
            if OURS in text:
                text = text.split(OURS)[1]
            elif is_error and self._misuse:
                text = self._misuse
            diagnostic = Diagnostic(" ".join(text.split()), path)
            if is_error:
                self.error = self.error or diagnostic
            else:
                self.warnings[diagnostic] = None

    @property
    def stalled(self) -> bool:
        """Whether we stopped the last turn, before it offered a choice or ended."""
        return self.error is not None and self.error.text in _STALLS

    def choices(self) -> list[str]:
        """The text of each choice on offer."""
        texts = [] if self.error else self._story.menu()
        spend(self._copy * len(texts))
        return texts

    def edit_stack(self, edit: Callable[[list[dict[str, Any]]], None]) -> None:
        """Change the frames of the call stack, between a choice and the turn that it begins."""
        # An infinite number is saved as null, and cannot be loaded.
        saved = self.saved()
        if not self.error and "null" not in saved and (state := json.loads(saved)):
            edit(flow_of(state)["callstack"]["threads"][-1]["callstack"])
            self._load(saved := json.dumps(state))
            self._copy = len(saved) // _COPIED
            spend(2 * len(saved) // _SAVED)

    def go(self, way: int | str) -> None:
        """Take a choice, or go to a knot as a game would; `advance` then plays what follows."""
        try:
            if isinstance(way, str):
                self._story.choose_path_string(way)
            elif self._restored:
                # A saved state forgets which choices are fallbacks, and counts them among the rest.
                worded = [number for number, text in enumerate(self._story.menu()) if text]
                self._story.choose_choice_index(worded[way])
            else:
                self._story.choose_choice_index(way)
        except RuntimeError as error:
            self._fail(error)

    def saved(self) -> str:
        """The state as JSON, which is empty if the runtime is past saving it."""
        try:
            return str(self._story.save_state())
        except RuntimeError:
            return "{}"

    def held(self, name: str) -> Any:
        """A global variable as the runtime holds it; None for a divert."""
        try:
            return self._story.get_variable(name)
        except (TypeError, RuntimeError, ValueError):
            return None

    def visits(self, path: str) -> int:
        try:
            return int(self._story.get_visit_count_at_path_string(path))
        except RuntimeError:
            return 0

    def value(self, name: str) -> bool | int | float | str | None:
        """A global variable. A LIST is given as its items, and a divert as None."""
        try:
            value = self._lists.read(self.held(name))
        except (LookupError, ValueError):
            return None
        if isinstance(value, float):
            return float(f"{value:.7g}")  # All that ink's 32-bit floats hold.
        return f"({value})" if isinstance(value, InkList) else None if value == VOID else value


def flow_of(state: dict[str, Any]) -> Any:
    """The part of a saved state that has its call stack and its choices."""
    return state["flows"][state["currentFlowName"]]
