"""The bink runtime, kept to limits of time and memory, and brought back after any trouble."""

import json
import os
import re
import time
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from functools import lru_cache, partial
from typing import Any, NamedTuple

from ludometry.base.work import SECOND, spend
from ludometry.kernel.playable import Loaded

from .dice import WORDS, InkDice
from .foreign import ASK, IN_STRING
from .lists import VOID, InkList, Lists, Misuse
from .rewrite import HALT, OURS

_MESSAGE = re.compile(r"(?:RUNTIME \w+: )?(?:\(([^)]*)\): )?(.*)", re.DOTALL)
_ASKED = re.compile(rf'"x\(\)": ("{re.escape(ASK)}(?:[^"\\]|\\.)*"), "exArgs": (\d)')
#: How much more memory one turn may take.
MEGABYTES = 128
#: Milliseconds that no busy machine would take over one short line.
_UNHURRIED = 10**6
#: A turn that takes less than this many seconds cannot have taken much memory.
_BRIEF = 0.004
#: After so many lines in one turn, so many more are looked at for a state that comes round again.
_PROBES = {128: 16, 512: 32, 2048: 64, 8192: 128, 32_768: 256}
#: The work of a turn, the characters that it prints for one unit, and the work of each line
#: and of a question to us.
_TURN, _CHARACTERS, _LINE, _QUESTION = 5, 8, 10, 14


class Diagnostic(NamedTuple):
    """An error or warning, and the path in the compiled story where the runtime gives one."""

    text: str
    path: str | None = None


#: The error of a story that was stopped before it offered a choice or ended.
STALL = Diagnostic("stalled")


class Runtime:
    """A bink story with limits, which plays one run at a time. Raises `RuntimeError` if refused.

    `fingerprint` gives all that matters of a saved state, or None if it cannot tell.
    """

    def __init__(
        self,
        program: str,
        lists: Lists,
        fingerprint: Callable[[dict[str, Any]], Hashable],
        *,
        hushed: bool = False,
    ) -> None:
        from .native import Native

        self._lists = lists
        self._answer = lru_cache(50_000, typed=True)(lists.answer)
        self.thrower = InkDice()
        self._messages: list[tuple[str, bool]] = []
        self.error: Diagnostic | None = None
        self.warnings: list[Diagnostic] = []
        #: The run that this runtime is playing.
        self.owner: object = None
        self._midway, self._hushed, self.out_of_memory = False, hushed, False
        self._misuse, self._memory = "", 0
        self._fingerprint, self._questions = fingerprint, 0
        #: Whether a stall is proved to be a loop, and not only stopped for its time or memory.
        self.endless = False
        # One story serves for good, since bink never frees all of one.
        self._story = story = Native(program)
        story.set_allow_external_function_fallbacks(True)
        story.set_error_handler(lambda text, is_error: self._messages.append((text, is_error)))
        for written, count in set(_ASKED.findall(program)):
            name = json.loads(written)
            ask = partial(self._ask, name.removeprefix(ASK).removesuffix(IN_STRING))
            story.bind(name, int(count), ask, name.endswith(IN_STRING))
        self._opening = json.loads(story.save_state())

    def _ask(self, word: str, *values: Any) -> Any:
        self._questions += 1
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
        self._story.load_state(state)
        self._messages.clear()
        self.thrower.answers.clear()
        self.error = None
        self.warnings = []
        self._misuse = ""
        self._memory = 0
        self.out_of_memory = False

    def _finish_line(self) -> None:
        """End the line in which a story was stopped, as bink needs before anything else."""
        halted = json.dumps(self._opening).replace('"cPath": ""', f'"cPath": "{HALT}"')
        self._story.load_state(halted)
        with suppress(RuntimeError):
            self._story.play_line(_UNHURRIED)
        self._midway = False

    def advance(self, patience: float, tags: list[str] | None = None) -> str:
        """Play on to a choice, an end or an error, for at most `patience` seconds of CPU time."""
        if self.error:
            return ""
        lines: list[str] = []
        self._midway, self.endless, self._questions = True, False, 0
        try:
            # A panic is printed by the runtime itself, and once is enough.
            with _hushed() if self._hushed else nullcontext():
                self._midway = not self._play(lines, patience, tags)
            self.error = STALL if self._midway else None
        except RuntimeError as error:
            self._fail(error)
        if self._messages:
            self._read_messages()
        text = "".join(lines)
        if self.error is STALL and not self.endless:
            self.give_up(patience)
        else:
            printing = len(text) // _CHARACTERS + _LINE * len(lines)
            spend(_TURN + printing + _QUESTION * self._questions)
        return text

    def give_up(self, patience: float) -> None:
        """Stop a turn as stalled. The charge is flat, since a faster machine gets further."""
        self.error = STALL
        spend(int(min(patience, 60) * SECOND))

    def _play(self, lines: list[str], patience: float, tags: list[str] | None) -> bool:
        story = self._story
        limit = None
        watch = time.perf_counter() + _BRIEF
        seen, probed = set[Hashable](), 0
        while True:
            if (line := story.play_line()) is not None:
                lines.append(line)
                if tags is not None:
                    tags += story.get_current_tags()
                probed = max(probed, len(lines) + _PROBES.get(len(lines), 0))
                if len(lines) < probed and story.can_continue():
                    if self._comes_round(seen):
                        return False
                    # Looking takes time and memory of ours, which the story must not answer for.
                    limit, self._memory = None, 0
            if (now := time.perf_counter()) > watch:
                watch = now + _BRIEF
                limit = limit or time.thread_time() + patience
                if self._too_large():
                    return False
            if line is not None and not story.can_continue():
                self._memory = story.memory() if limit else self._memory
                return True
            if limit and time.thread_time() > limit:
                return False

    def _comes_round(self, seen: set[Hashable]) -> bool:
        """Whether the present state has been `seen`, which proves an endless loop."""
        state = self.state()
        self._questions += 10  # about what saving a state costs
        if fingerprint := state and self._fingerprint(state):
            fingerprint = fingerprint, len(self.thrower.oracle.faces)  # loaded dice are not saved
            self.endless = fingerprint in seen
            seen.add(fingerprint)
        return self.endless

    def _too_large(self) -> bool:
        used = self._story.memory()
        self._memory = self._memory or used
        self.out_of_memory = used - self._memory > MEGABYTES * 10**6
        return self.out_of_memory

    def sampled_paths(self) -> set[str]:
        """The paths at which a stalled story is found, as by a sampling profiler."""
        paths = set()
        with suppress(RuntimeError):
            for _ in range(1 if self.out_of_memory else 100):
                paths.add(self._story.get_current_path())
                if not self.out_of_memory:
                    self._story.play_line(0.01)
        return paths

    def _fail(self, error: RuntimeError) -> None:
        path = None
        with suppress(RuntimeError):
            path = self._story.get_current_path() or None
        self.error = Diagnostic(f"the ink runtime failed: {error}", path)
        self._midway = self._hushed = True

    def _read_messages(self) -> None:
        """Turn the messages that bink has sent into `error` and `warnings`."""
        for message, is_error in self._messages:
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
                self.warnings.append(diagnostic)
        self._messages.clear()

    def choices(self) -> list[str]:
        """The text of each choice on offer."""
        return [] if self.error else self._story.menu()

    def go(self, way: int | str) -> None:
        """Take a choice, or go to a knot as a game would; `advance` then plays what follows."""
        try:
            if isinstance(way, int):
                self._story.choose_choice_index(way)
            else:
                self._story.choose_path_string(way)
        except RuntimeError as error:
            self._fail(error)

    def saved(self) -> str:
        """The state as JSON, which is empty if the runtime is past saving it."""
        try:
            return str(self._story.save_state())
        except RuntimeError:
            return "{}"

    def state(self) -> dict[str, Any]:
        return dict(json.loads(self.saved()))

    def held(self, name: str) -> Any:
        """A global variable as the runtime holds it; None for a divert."""
        try:
            return self._story.get_variable(name)
        except (TypeError, RuntimeError, LookupError, ValueError):
            return None

    def assign(self, name: str, value: str) -> None:
        self._story.set_variable(name, value)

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


@contextmanager
def _hushed() -> Iterator[None]:
    """Discard what native code writes to standard error."""
    kept, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(nowhere)
