"""Scenes and playthroughs, in the story's own words."""

from collections.abc import Collection

from ..base.words import names, settings
from ..kernel.playable import Scene
from ..kernel.walks import Transcript
from ..output.html.markup import el, text
from ..output.html.stories import closing, passage, step, stop
from ..spec.story import Node, Option, Story
from .display import emit


def _plain(scene: Scene) -> str:
    return f"[{scene.node}] {scene.text.strip()}".strip()


def transcript(played: Transcript, *, last: int | None = None, mark: str = "") -> None:
    """Display a playthrough from `replay`: each scene, the option taken and what it changed.

    With `last`, only that many of the final steps show their scenes, and the earlier ones become
    a list of the options taken. `mark` flags the last step with a few words, and the playthrough
    then stops there unless that step ends the story.

    >>> story = lm.load_story()
    >>> nb.transcript(lm.replay(story, ["grave.spade"]), last=0, mark="A friend on the Watch")
    1. Take the spade from Sergeant Harrow and finish the job for him. (harrow = 1)
    ! A friend on the Watch
    """
    if last is not None and last < 0:
        raise ValueError(f"last must be 0 or more, not {last}")
    beats, walk = played.beats, played.walk
    brief = 0 if last is None else max(len(beats) - last, 0)
    items, plain = [], []
    for number, beat in enumerate(beats, 1):
        flag = mark if number == len(beats) else ""
        items.append(step(beat, brief=number <= brief, mark=flag).source)
        if number > brief:
            plain.append(_plain(beat.scene))
        changes = f" ({settings(beat.changes)})" if beat.changes else ""
        plain.append(f"{number}. {beat.choice or beat.step}{changes}")
    html = ['<div class="lm-story"><ol class="lm-steps">', *items, "</ol>"]
    if mark:
        plain.append(f"! {mark}")
    if not beats or not mark or not played.last.options:
        html.append(closing(played, "" if beats else mark).source)
        plain += filter(None, [_plain(played.last), stop(walk)])
    emit("\n".join([*html, "</div>"]), "\n".join(plain))


def _terms(part: Option | Node) -> list[tuple[str, str]]:
    outcomes = (", ".join([f"{o.weight} to {o.to}", *o.effects]) for o in part.chance)
    terms = {
        "if": getattr(part, "condition", None),
        "once": "true" if getattr(part, "once", False) else "",
        "do": "; ".join(part.effects),
        "tags": ", ".join(part.tags),
        "mentions": ", ".join(part.mentions),
        "to": part.to,
        "chance": "; ".join(outcomes),
    }
    return [(name, value) for name, value in terms.items() if value]


def _details(terms: list[tuple[str, str]]) -> str:
    spans = "".join(f"<span><b>{name}</b> {text(value)}</span> " for name, value in terms)
    return f'<span class="lm-detail lm-terms">{spans}</span>'


def scene(story: Story, node_id: str, *, mark: str | Collection[str] = ()) -> None:
    """Display one node: its text, and each option with its gate, effects and destination.

    `mark` gives the ids of options to highlight.

    >>> nb.scene(lm.load_story(), "bequest")  # doctest: +ELLIPSIS
    [bequest, Pip the bell boy] Pip, the boy who rings the bells, ...
    - keep: Take the lantern ... (do lantern = true; pip += 1 | to quay)
    - give: Keep the note, and let him keep the lantern. (do pip += 2 | to quay)
    """
    node = story.node(node_id)
    wanted = set(names(mark))
    marked = {name.removeprefix(f"{node.id}.") for name in wanted}
    if unknown := marked - {option.id for option in node.options}:
        raise ValueError(f"node {node.id!r} has no option {min(unknown)!r}")
    speaker = next((c.label for c in story.characters if c.id == node.speaker), node.speaker)
    heading = f"{node.id}, {speaker}" if speaker else node.id
    html = ['<div class="lm-story">', passage(heading, node.text).source]
    plain = [f"[{heading}] {node.text}".strip()]
    if terms := _terms(node):
        html.append(f"<p>{_details(terms)}</p>")
        plain.append(f"({' | '.join(map(' '.join, terms))})")
    for option in node.options:
        terms = _terms(option)
        html.append(
            f'<p class="lm-choice{" lm-marked" if option.id in marked else ""}">'
            f"{text(option.text)} {_details([('id', option.id), *terms])}</p>"
        )
        plain.append(f"- {option.id}: {option.text} ({' | '.join(map(' '.join, terms))})")
    if node.ending:
        ending = f"Ending: {next(e.label for e in story.endings if e.id == node.ending)}"
        html.append(el("p.lm-stop", ending).source)
        plain.append(ending)
    emit("\n".join([*html, "</div>"]), "\n".join(plain))
