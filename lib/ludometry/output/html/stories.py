"""The steps and scenes of a playthrough as HTML, in the story's own words."""

from ...base.words import settings
from ...kernel.playable import Walk
from ...kernel.walks import Beat, Transcript
from .markup import Html, el, join

_STOPS = {
    "dead_end": "Dead end: no option is available.",
    "error": "The story stops with an error.",
}


def part(name: str, content: str) -> Html | None:
    """An element, or nothing if it would be empty."""
    return el(name, content) if content else None


def stop(walk: Walk) -> str:
    """How a walk stopped; empty if it could go on."""
    if walk.outcome == "not_understood":
        return f"Not understood: {walk.error}"
    return f"Ending: {walk.ending}" if walk.ending else walk.error or _STOPS.get(walk.outcome, "")


def passage(node: str, words: str) -> Html:
    """A scene's text under its name."""
    return join(part("div.lm-node", node), part("p.lm-passage", words.strip()))


def step(beat: Beat, *, brief: bool = False, mark: str = "") -> Html:
    """An item for an `ol.lm-steps`: the scene, unless `brief`, and the option taken in it."""
    taken = el(
        "p.lm-choice.lm-marked" if mark else "p.lm-choice",
        f"{beat.choice or beat.step} ",
        part("span.lm-detail", settings(beat.changes)),
        part("span.lm-flag", mark),
    )
    if brief:
        return el("li.lm-brief", taken)
    return el("li", passage(beat.scene.node, beat.scene.text), taken)


def closing(played: Transcript, mark: str = "") -> Html:
    """The scene in which a playthrough stops, and how."""
    return el(
        "div.lm-last",
        passage(played.last.node, played.last.text),
        part("p.lm-stop", stop(played.walk)),
        part("span.lm-flag", mark),
    )
