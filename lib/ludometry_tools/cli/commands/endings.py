"""`ludometry endings`: the sampled and exact odds of each ending, and their entropy."""

from argparse import Namespace
from functools import partial

import ludometry as lm
from ludometry.output.endings import endings_json

from ...findings.facts import StoryFacts
from ...output.views.endings import endings_view
from ..findings import advice, stops_and_guesses
from ..games import open_story
from ..result import Result


def run(args: Namespace) -> Result:
    story = open_story(args)
    sample = lm.sample(story.game, **story.sampling)
    facts = StoryFacts(story.game, sample, story.limits, name=str(story.path))
    study = lm.study_endings(facts.explored, sample, story.limits)
    checks, notes = advice(facts)
    view = [
        story.heading("endings", sample),
        *endings_view(facts, study),
        *stops_and_guesses(facts, story.words),
    ]
    save = partial(lm.write_endings, study=study)
    return Result(endings_json(study), view, lm.ending_checks(study) + checks, notes, save=save)
