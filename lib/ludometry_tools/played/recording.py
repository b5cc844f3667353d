"""Recording which of a story's text each walk is shown, for measuring its length."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ludometry.kernel.playable import Passage, Path, Playable, Run, Walk

from .wrappers import RunWrapper


class TextRecorder:
    """A proxy for a story, whose `readings` count how often each walk saw each of the `passages`.

    An option is a passage too, which is read when it is first on offer. For a format that does
    not list its text, the passages are the lines that have been met, and so not the `whole`.
    """

    def __init__(self, game: Any) -> None:
        self.game: Playable = game.listening() if hasattr(game, "listening") else game
        self.seed, self.step_limit, self.outline = game.seed, game.step_limit, game.outline
        self.time_limit, self.whole = getattr(game, "time_limit", None), hasattr(game, "passages")
        self.passages: list[Passage] = list(getattr(game, "passages", ()))
        self.options = {step: n for n, step in enumerate(self.outline.options, len(self.passages))}
        self.passages += (Passage(*choice) for choice in self.outline.options.values())
        self.readings: list[Counter[int]] = []
        self._met: dict[Passage, int] = {}

    def begin(self, dice: int) -> Run:
        return _RecordedRun(self, self.game.begin(dice))

    def heard(self, run: Run) -> Sequence[int]:
        """The numbers of the passages that a run's last step showed."""
        if self.whole:
            return getattr(run, "heard", ())
        scene = run.scene()
        lines = [Passage(scene.node, line) for line in scene.text.splitlines()]
        for line in lines:
            if line not in self._met:
                self._met[line] = len(self.passages)
                self.passages.append(line)
        return [self._met[line] for line in lines]


class _RecordedRun(RunWrapper):
    """A run that notes the passages that it is shown, and adds them up when it finishes."""

    run: Run

    def __init__(self, story: TextRecorder, run: Run) -> None:
        self.story, self.run = story, run
        self.heard, self.offered = list[int](), set[str]()
        self._look()

    def _look(self) -> None:
        self.options = self.run.options
        self.heard += self.story.heard(self.run)
        if self.options and self.options[0] not in self.story.outline.unchosen:
            self.offered.update(self.options)

    def take(self, index: int) -> None:
        if (step := self.options[index]) in self.story.outline.unchosen:
            self.heard.append(self.story.options[step])
        self.run.take(index)
        self._look()

    def finish(self, path: Path) -> Walk:
        numbers, offered = self.story.options, set(map(self.story.outline.option_of, self.offered))
        listed = (numbers[step] for step in offered & numbers.keys())
        self.story.readings.append(Counter([*self.heard, *listed]))
        return self.run.finish(path)
