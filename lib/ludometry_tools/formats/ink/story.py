"""An ink story as something that can be played, with what its format has to say of it."""

import copy
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from ludometry.base.checks import Check
from ludometry.engine.analysis.analyses import Analyses
from ludometry.engine.analysis.control_flow import Unclear
from ludometry.kernel.playable import Passage, Run
from ludometry.kernel.walks import Sample

from ...bible.assertions import Assertion
from ...findings.facts import StoryFacts
from ...findings.model import Verdict, as_checks
from ...played.entries import ReentrantStory
from ...played.space import Space
from ..varied import Varied
from . import advice
from .knobs import logic_in
from .prepared import Prepared
from .probes import lines_of, numbering
from .repairs import ANSWER
from .run import InkRun

_START = "start-knot"


class InkStory(Prepared):
    """An ink story ready to sample, search and replay, as `load_ink` returns it.

    `outline` lists its knots, stitches and choices, `links` the diverts between them, and
    `lines` where each stands in the source.
    `seed`, `step_limit` and `time_limit` (seconds, if you set it) are the defaults of a sample.

    >>> story = lm.load_ink()
    >>> story.outline.title, story.step_limit
    ('The Last Ferry', 500)
    """

    seed = 1
    time_limit: float | None = None
    #: For tuning: it loads another copy as this one was loaded, and finds the logic in a file.
    again: Callable[[Path], "InkStory"]
    logic_in = staticmethod(logic_in)

    @cached_property
    def step_limit(self) -> int:
        """The default limit on one walk, which leaves room for every menu twice."""
        return max(500, 2 * len(set(self.outline.menus.values())))

    def begin(self, dice: int) -> Run:
        """Start a run, which ends any run of this story that is under way."""
        return self._begun(partial(InkRun, self, dice if self.survey.rolls_dice else 0))

    def _begun(self, run: Callable[[str | None, dict[str, Any]], Run]) -> Run:
        setup = self.setup
        given = {_START: setup.starts, **setup.variables, **setup.externals}
        several = {name: list(values) for name, values in given.items() if len(values) > 1}

        def start(picked: dict[str, str]) -> Run:
            values = {n: v[picked[n]] for n, v in setup.variables.items() if n in picked}
            values |= {ANSWER(n): v[picked[n]] for n, v in setup.externals.items() if n in picked}
            return run(picked.get(_START, setup.start), values)

        return Varied(several, start) if several else start({})

    def space(
        self, watched: Sequence[Assertion] = (), driven: ReentrantStory | None = None
    ) -> Space:
        """What a search needs of it."""
        from .search.space import InkSpace

        return InkSpace(self, self._begun, watched, driven)

    def fingerprint(self, state: dict[str, Any]) -> Hashable:
        from .search.cycles import fingerprint

        return self._reading and fingerprint(self._reading, state)

    @cached_property
    def _reading(self) -> Analyses | None:
        """The static analysis of all that can be played, wherever a game may enter it."""
        try:
            return self.space((), ReentrantStory(self, tuple(self.entrances))).reading
        except Unclear:
            return None

    @cached_property
    def passages(self) -> list[Passage]:
        """Each piece of its text, but for that of its choices."""
        places = self.places
        return [
            Passage(self.survey.scope(c), c.content[n][1:], places.beside(places.line((c, n))))
            for c, n in lines_of(self.survey)
        ]

    def listening(self) -> "InkStory":
        """A copy whose runs know which passages they have heard."""
        twin = copy.copy(self)
        twin.marked = self.marked_copy(False, partial(numbering, lines_of(self.survey)))
        return twin

    @property
    def entrances(self) -> list[str]:
        """The knots and stitches to which a game can send the story."""
        return [node for node, container in self.survey.nodes.items() if not container.parameters]

    def own_verdicts(self, facts: StoryFacts) -> Iterator[Verdict]:
        """The claims that are special to ink."""
        return advice.verdicts(self, facts)

    def notes(self, sample: Sample) -> tuple[str, ...]:
        """Caveats on a sample."""
        return advice.notes(self, sample)

    def notes_if_searched(self, sample: Sample) -> tuple[str, ...]:
        """Those that still hold once the story has been searched whole."""
        return advice.notes(self, sample, searched=True)

    @property
    def provisos(self) -> tuple[str, ...]:
        """What a proof about it takes for granted, in sentences."""
        return advice.provisos(self)

    @property
    def ending_rule(self) -> str:
        """How its endings are named, in a sentence."""
        return self.setup.naming.described()

    @property
    def replay_flags(self) -> list[str]:
        """What a replay must be told, with single values left blank."""
        setup = self.setup
        answered = {
            name: given for name, given in setup.externals.items() if name not in setup.idle
        }
        words = [word for knot in setup.starts for word in ("--start", knot)]
        for flag, given in {"--set": setup.variables, "--external": answered}.items():
            for name, values in given.items():
                for value in values if len(values) > 1 else ["VALUE"]:
                    words += flag, f"{name}={value}"
        return words


def ink_checks(story: InkStory, sample: Sample) -> tuple[Check, ...]:
    """The soft checks that are special to ink: endings told apart and named, and no warnings.

    A failed check says what to try. Those on endings are left out if no walk reached one.

    >>> story = lm.load_ink()
    >>> all(check.passed for check in lm.ink_checks(story, lm.sample(story, 50)))
    True
    """
    return as_checks(story.own_verdicts(StoryFacts(story, sample)))


def ink_notes(story: InkStory, sample: Sample) -> tuple[str, ...]:
    """Caveats to print beside the results of a sample of ink. They are not warnings.

    >>> story = lm.load_ink()
    >>> "may be missing" in lm.ink_notes(story, lm.sample(story, 50))[0]
    True
    """
    return story.notes(sample)
