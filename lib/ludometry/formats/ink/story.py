"""An ink story as something that can be played, with what its format has to say of it."""

from collections.abc import Iterator

from ...base.checks import Check
from ...findings.facts import StoryFacts
from ...findings.model import Verdict, as_checks
from ...kernel.walks import Sample
from . import advice
from .prepared import Prepared
from .run import InkRun


class InkStory(Prepared):
    """An ink story ready to sample and replay, as `load_ink` returns it.

    `outline` lists its knots, stitches and choices, `links` the diverts between them, and
    `lines` where each stands in the source.
    `seed`, `step_limit` and `time_limit` (seconds) are the defaults of a sample.

    >>> story = lm.load_ink()
    >>> story.outline.title, story.step_limit
    ('The Last Ferry', 500)
    """

    seed = 1
    step_limit = 500
    time_limit = 60.0

    def begin(self, dice: int) -> InkRun:
        """Start a run, which ends any run of this story that is under way."""
        return InkRun(self, dice if self.survey.rolls_dice else 0)

    def own_verdicts(self, facts: StoryFacts) -> Iterator[Verdict]:
        """The claims that are special to ink."""
        return advice.verdicts(self, facts)

    def notes(self, sample: Sample) -> tuple[str, ...]:
        """Caveats on a sample."""
        return advice.notes(self, sample)

    @property
    def ending_rule(self) -> str:
        """How its endings are named, in a sentence."""
        return self.setup.naming.described()

    @property
    def replay_flags(self) -> list[str]:
        """What a replay must be told, with the values left blank."""
        setup, answered = self.setup, [n for n in self.setup.externals if n not in self.setup.idle]
        words = ["--start", setup.start] if setup.start else []
        for flag, names in {"--set": setup.variables, "--external": answered}.items():
            words += (word for name in names for word in (flag, f"{name}=VALUE"))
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
