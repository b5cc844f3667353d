"""Where the corpus of real ink stories is, and plain counts of a sample."""

import json
import os
from collections import Counter
from pathlib import Path

from ludometry.base.checks import Check
from ludometry_tools.findings.facts import StoryFacts


def compiled(name):
    """A story in the folder that LUDOMETRY_CORPUS names; None if it names none."""
    corpus = os.environ.get("LUDOMETRY_CORPUS")
    return Path(corpus, "ink", name, f"{name}.ink.json").resolve() if corpus else None


def oracle(story):
    """What inkjs found in uniform random play of a compiled story of the corpus."""
    return json.loads(story.with_name("oracle.json").read_text("utf-8"))


def endings(sample):
    return Counter(walk.ending for walk in sample.walks if walk.outcome == "ending")


def errors(sample):
    return Counter(walk.error for walk in sample.walks if walk.outcome == "error")


def taken(sample):
    return {sample.outline.option_of(step) for walk in sample.walks for step in walk.path}


def own_checks(story, sample):
    """The soft checks that are special to ink."""
    return [
        each for each in story.format_results(StoryFacts(story, sample)) if isinstance(each, Check)
    ]
