"""The files that were saved with each release, and the figures that each of them gives."""

import json

import ludometry as lm

from .command import run

#: By release, oldest first: a kind of file, and then what the function of that name is given.
#: The release's own `new` wrote the starters, and its `--write-baseline` the baselines.
SAVED = {
    "f90db4e": [
        "story story.yaml",
        "story story.json",
        "story faulty.yaml",
        "deck deck.yaml",
        "deck deck.json",
        "revisions revisions.json story.yaml",
        "expedition expedition.json deck.yaml",
        "division division.json",
    ],
    "36dfc2a": [
        "story story2.yaml",
        "story chance.yaml",
        "deck run.yaml",
        "bible bees.bible.yaml bees.ink.json",
        "bible flour.bible.yaml flour.rpy",
        "settings last_ferry.ink.json --settings ferry.settings.yaml",
        "settings mill.yarn",
        "baseline faulty.known.json faulty.yaml --walks 100 --step-limit 20",
        "baseline bees.known.json bees.ink.json --bible bees.bible.yaml --walks 50",
        "baseline renpy.known.json flour.rpy --bible flour.bible.yaml --walks 50",
        "baseline yarn.known.json mill.yarn",
        "baseline deck.known.json deck.yaml --runs 50 --step 30",
    ],
}
#: The release whose manual is in force.
LATEST = list(SAVED)[-1]


def measure(case):
    """The figures of a line of `SAVED`, as they come back from JSON."""
    kind, *arguments = case.split()
    return json.loads(json.dumps(KINDS[kind](*arguments)))


def printed(*words):
    status, text = run(" ".join([*words, "--json"]))
    return json.loads(text) | {"status": status}


def sampled(data):
    # Whole parts per billion, since the last digits of a float differ between machines.
    odds = {name: round(1e9 * odds) for name, odds in data["exact_distribution"].items()}
    kept = "sampled_distribution", "unfinished", "entropy_sampled_milli_bits", "bfs_states"
    return {key: data.get(key) for key in kept} | {"odds": odds}


def broken(data):
    found = sorted([each["kind"], each["id"], each["path"]] for each in data["broken"])
    return {"declared": data["declaration_base"]["total"], "broken": found}


def story(file):
    endings = printed("endings", file, "--walks 200 --step-limit 20")
    return sampled(endings) | broken(printed("dissonance", file))


def deck(file):
    data = printed("rhythm", file)
    return {key: data[key] for key in ("encounters", "gaps", "deadActions", "breakPoint")}


def revisions(file, story_file):
    states = printed("dissonance", story_file, "--revisions", file)["states"]
    return {each["state"]: each["residual"] for each in states}


def expedition(file, deck_file):
    plan = lm.load_expedition(file)
    played = lm.expedition(
        lm.load_deck(deck_file), encounters=plan.encounters, step=plan.difficultyStep
    )
    return [[row.enemy_hp, row.won, row.actions] for row in lm.rhythm(played).rows]


def division(file):
    return [check.passed for check in lm.lint_division(lm.load_division(file))]


def bible(file, story_file):
    return broken(printed("dissonance", story_file, "--bible", file))


def settings(*words):
    return sampled(printed("endings", *words))


def baseline(file, *words):
    """Nothing is new or gone, so long as each finding keeps its id."""
    data = printed("check", *words, "--baseline", file)
    changes = {
        key: sorted(f["id"] for f in data["changes"][key]) for key in ("new", "gone", "known")
    }
    return changes | {"status": data["status"]}


KINDS = {
    kind.__name__: kind
    for kind in (story, deck, revisions, expedition, division, bible, settings, baseline)
}
