"""One playthrough of an ink story."""

import json
import sys
from collections import Counter

from ...base.errors import InputError, Problem
from ...kernel.playable import REPEAT, Located, Outcome, Path, Scene, Walk
from . import printout
from .prepared import Prepared
from .probes import OPEN
from .runtime import STALL, Complaint, Runtime
from .survey import TOP

_STALLED_LINES = 20
#: The story as written is slower than its marked copy, which has already come to a stop.
_PLAIN_PATIENCE = 20


class InkRun:
    """Plays the marked copy of the story, and the story as written only if asked for a scene."""

    def __init__(self, story: Prepared, dice: int) -> None:
        self.story, self.dice = story, dice
        self.options: list[str] = []
        self._taken: list[int] = []
        self._step: str | None = None
        self._printed: list[str] = []
        self._tags: list[str] | None = None if story.setup.naming.tag is None else []
        self._read = -1
        self._text = ""
        self._runtime = story.marked
        self._runtime.owner = self
        self._runtime.begin(dice)
        self._advance()

    def _advance(self) -> None:
        runtime, story = self._runtime, self.story
        text = runtime.advance(story.patience_after(self._step), self._tags)
        if runtime.error is STALL:
            # How far the loop got depends on the machine, so none of it goes on record.
            story.stalls.add(self._step)
            text = ""
        self._printed.append(text)
        self.options = list(map(printout.step_of, runtime.choices()))
        if len(set(self.options)) < len(self.options):
            seen: Counter[str] = Counter()
            for index, step in enumerate(self.options):
                seen[step] += 1
                if seen[step] > 1:
                    self.options[index] = f"{step}{REPEAT}{seen[step]}"

    def _current(self) -> Runtime:
        if self._runtime.owner is not self:
            raise RuntimeError("an ink story plays one run at a time, and a later one has begun")
        return self._runtime

    def take(self, index: int) -> None:
        self._step = self.options[index]
        self._current().choose(index)
        self._taken.append(index)
        self._advance()

    def gain(self, index: int) -> float:
        """Tries the option on a copy of the run, dice and all, as far as the next choice."""
        story = self.story
        if not story.setup.affinity:
            cause = "ink has no affinity of its own, so the strategy has nothing to maximise"
            fix = "Name the variables that count: --affinity NAME, or affinity=[...] in Python."
            raise InputError(story.source, [Problem("greedy", cause, fix)])
        state = self._current().state()
        for flow in state["flows"].values():
            # A saved state forgets which choices are fallbacks, and would offer them.
            flow["currentChoices"] = [c for c in flow["currentChoices"] if OPEN in c["text"]]
        story.scout.restore(json.dumps(state))
        story.scout.choose(index)
        story.scout.advance(story.patience_after(self.options[index]))
        if story.scout.error is STALL:
            story.stalls.add(self.options[index])
            return 0
        return self._affinity(story.scout) - self._affinity(self._runtime)

    def _affinity(self, runtime: Runtime) -> float:
        values = map(runtime.value, self.story.setup.affinity)
        return sum(value for value in values if isinstance(value, int | float))

    def scene(self) -> Scene:
        stalled, plain = self._current().error is STALL, self.story.plain
        if self._read < 0:
            plain.begin(self.dice)
        while self._read < len(self._taken):
            if self._read >= 0:
                plain.choose(self._taken[self._read])
            self._read += 1
            if stalled and self._read == len(self._taken):
                lines = plain.advance(self.story.patience_after(self._step)).splitlines()
                self._text = "\n".join([*lines[:_STALLED_LINES], "…"])
            else:
                self._text = plain.advance(_PLAIN_PATIENCE * self.story.setup.patience)
        values = {} if stalled else {name: plain.value(name) for name in self.story.variables}
        texts, outline = plain.choices(), self.story.outline
        if len(texts) != len(self.options):
            # Only damaged JSON plays differently without its marks.
            written = (outline.options.get(outline.option_of(step)) for step in self.options)
            texts = [choice.text if choice else "" for choice in written]
        return Scene(
            self._node(self.story.read(self._printed[-1])),
            "\n".join(filter(str.strip, self._text.splitlines())),
            tuple(texts),
            {name: value for name, value in values.items() if value is not None},
        )

    def _node(self, passage: printout.Passage) -> str:
        outline = self.story.outline
        step = self.options[-1] if self.options else self._step
        chosen = outline.options.get(outline.option_of(step)) if step else None
        heard = passage.node if self._runtime.error else passage.spoken or passage.node
        if heard and not self.options:
            return heard
        return chosen.node if chosen else self.story.setup.start or TOP

    def finish(self, path: Path) -> Walk:
        runtime, story = self._current(), self.story
        passage = story.read(self._printed[-1])
        node, text = self._node(passage), "".join(self._printed)
        state = runtime.state() if story.setup.tracked or story.setup.naming.knots else {}
        outcome: Outcome = "error" if runtime.error else "step_limit" if self.options else "ending"
        ending, closing = None, ""
        if outcome == "ending":
            closing = passage.line or story.read(text).line
            stop, naming = passage.stop, story.setup.naming
            ending = stop.ending if stop and stop.node == node else node
            if self._tags is not None:
                ending = naming.by_tag(self._tags, ending)
            elif naming.knots:
                ending = naming.by_knot(state.get("turnIndices", {}), text)
            elif naming.variable is not None:
                ending = naming.by_value(runtime.value(naming.variable))
            elif naming.line:
                ending = closing or ending
        return Walk(
            path,
            outcome,
            node,
            ending,
            runtime.error and self._describe(runtime.error, node),
            story.entered(state.get("visitCounts", {})),
            printout.ranges(text, story.numbers),
            self.dice,
            sys.intern(closing),
            tuple(dict.fromkeys(self._describe(warning, node) for warning in runtime.warnings)),
        )

    def _describe(self, complaint: Complaint, node: str) -> str:
        if complaint is STALL:
            where = f"after {self._step}" if self._step else "before the first choice"
            limit = f"{self.story.setup.patience:g} s"
            words = f"ran past the limit of {limit} with no choice and no end: a loop?"
            return Located.of(f"{words} ({where})", "no choice and no end: a loop?", node, None)
        return self.story.located(complaint.text, complaint.path, node)
