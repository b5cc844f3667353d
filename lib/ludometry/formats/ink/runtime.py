"""The bink runtime, kept to a time limit and brought back after whatever goes wrong in it."""

import json
import re
import time
from typing import Any, NamedTuple

from .rewrite import DIVISION_BY_ZERO

_MESSAGE = re.compile(r"(?:RUNTIME \w+: )?(?:\((\S*)\): )?(.*)", re.DOTALL)
_SEED = re.compile(r'"storySeed":\s*-?\d+')


class Complaint(NamedTuple):
    """An error or warning, and the path in the compiled story where the runtime gives one."""

    text: str
    path: str | None = None


#: The error of a story that ran out of patience before it offered a choice or ended.
STALL = Complaint("stalled")


class Runtime:
    """One playthrough at a time of one compiled story. Raises `RuntimeError` if bink refuses it."""

    def __init__(self, program: str, start: str | None) -> None:
        self._program = program
        self._messages: list[tuple[str, bool]] = []
        self.error: Complaint | None = None
        self.warnings: list[Complaint] = []
        #: The run that this runtime is playing.
        self.owner: object = None
        self._open()
        if start is not None:
            self._story.choose_path_string(start)
        self._opening = _SEED.split(self._story.save_state(), maxsplit=1)

    def _open(self) -> None:
        from .native import Native

        messages = self._messages
        self._story = Native(self._program)
        self._story.set_allow_external_function_fallbacks(True)
        self._story.set_error_handler(lambda text, is_error: messages.append((text, is_error)))
        self._midway = False

    def begin(self, dice: int) -> None:
        """Go back to the start. bink has only 100 seeds of its own, so the state sets one."""
        self.restore(f'"storySeed":{dice % 2**31}'.join(self._opening))

    def restore(self, state: str) -> None:
        """Go to a saved state."""
        if self._midway:
            # A story stopped in the middle of a line refuses to be reset.
            self._open()
        self._story.reset_state()
        self._story.load_state(state)
        self._messages.clear()
        self.error, self.warnings = None, []

    def advance(self, patience: float, tags: list[str] | None = None) -> str:
        """Play on to a choice, an end or an error, for at most `patience` seconds of CPU time."""
        if self.error:
            return ""
        story, lines, limit = self._story, [], None
        self._midway = True
        try:
            while True:
                if (line := story.play_line()) is not None:
                    lines.append(line)
                    if tags is not None:
                        tags += story.get_current_tags()
                    if not story.can_continue():
                        break
                limit = limit or time.thread_time() + patience
                if time.thread_time() > limit:
                    self.error = STALL
                    return "".join(lines)
            self._midway = False
        except RuntimeError as error:
            self.error = Complaint(f"the ink runtime failed: {error}")
        if self._messages:
            self._hear()
        return "".join(lines)

    def _hear(self) -> None:
        for message, is_error in self._messages:
            found = _MESSAGE.match(message)
            path, text = found.groups() if found else (None, message)
            if f"({DIVISION_BY_ZERO})" in text:
                text = DIVISION_BY_ZERO
            complaint = Complaint(" ".join(text.split()), path)
            if is_error:
                self.error = self.error or complaint
            elif not text.startswith("WARNING: Version of ink"):
                self.warnings.append(complaint)
        self._messages.clear()

    def choices(self) -> list[str]:
        """The text of each choice on offer."""
        return [] if self.error else self._story.menu()

    def choose(self, index: int) -> None:
        """Take a choice; `advance` then plays what follows."""
        try:
            self._story.choose_choice_index(index)
        except RuntimeError as error:
            self.error, self._midway = Complaint(f"the ink runtime failed: {error}"), True

    def state(self) -> dict[str, Any]:
        """The saved state, or nothing if the runtime is past saving it."""
        try:
            return dict(json.loads(self._story.save_state()))
        except RuntimeError:
            return {}

    def value(self, name: str) -> bool | int | float | str | None:
        """A global variable. A LIST is given as its items, and a divert as None."""
        try:
            value = self._story.get_variable(name)
        except (TypeError, RuntimeError):
            return None
        if isinstance(value, float):
            return float(f"{value:.7g}")  # All that ink's 32-bit floats hold.
        if isinstance(value, bool | int | str):
            return value
        items = sorted((number, item) for item, number in value.items)
        return f"({', '.join(item.rpartition('.')[2] for _, item in items)})"
