"""The play that shows a finding: a story's transcript with its command, or a battle's turns."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ludometry.base.words import clipped, some
from ludometry.kernel.battle import Battle
from ludometry.kernel.playable import Path, Scene
from ludometry.kernel.walks import Beat
from ludometry.output.html import stories
from ludometry.output.html.markup import Html, el, join, lines
from ludometry.spec.deck import Deck

from ...arguments import replay_command
from ...findings.facts import StoryFacts
from ..views.blocks import Table
from .html import folded, render

#: Of a long run of steps or turns, so many are shown from each end.
_ENDS = 30
_LONGEST_SCENE, _MOST_CHANGES = 900, 8


def _scene(scene: Scene) -> Scene:
    """With the end of its text, which is what leads into the choice."""
    if len(scene.text) <= _LONGEST_SCENE:
        return scene
    tail = scene.text[-_LONGEST_SCENE:]
    return scene._replace(text="… " + re.sub(r"^(.{0,300}\n|\S{0,30}\s)", "", tail))


def _beat(beat: Beat) -> Beat:
    changes = list(beat.changes.items())[:_MOST_CHANGES]
    brief = {name: clipped(v, 60) if isinstance(v, str) else v for name, v in changes}
    return beat._replace(scene=_scene(beat.scene), choice=clipped(beat.choice, 300), changes=brief)


def _earlier(beats: Sequence[Beat]) -> Html:
    def listing(part: Sequence[Beat], start: int) -> Html:
        steps = (stories.step(_beat(beat), brief=True) for beat in part)
        return el("ol.lm-steps", lines(steps), start=str(start))

    if len(beats) <= 3 * _ENDS:
        return listing(beats, 1)
    gap = el("p.skipped", f"… {some(len(beats) - 2 * _ENDS, 'more step')} …")
    return join(listing(beats[:_ENDS], 1), gap, listing(beats[-_ENDS:], len(beats) - _ENDS + 1))


def transcript(
    facts: StoryFacts, path: Path, words: Sequence[str], mark: str = "", *, urgent: bool = False
) -> Html:
    """The last scene in full, the way there folded, and the command, open if `urgent`."""
    played = facts.replay(path)
    walk, beats = played.walk, played.beats
    walk = walk._replace(ending=facts.endings.names.get(walk.ending or "", walk.ending))
    played = replace(played, last=_scene(played.last), walk=walk)
    parts, before = [], beats[:-1]
    if len(before) > 3:
        parts.append(folded(f"The {len(before):,} steps that lead here", _earlier(before)))
    elif before:
        parts.append(_earlier(before))
    if beats:
        last = stories.step(_beat(beats[-1]), mark=mark)
        parts.append(el("ol.lm-steps", last, start=str(len(beats))))
    if not (beats and mark):
        parts.append(stories.closing(played, mark))
    again = folded("Play it again", el("pre", replay_command(words, path)), shown=urgent)
    return join(el("div.lm-story", lines(parts)), again)


def turns(deck: Deck, fight: Battle, mark: str) -> Html | None:
    """A battle, a row to a turn."""
    rows = []
    for turn in fight.log:
        cards = clipped(", ".join(deck.cards[card].called(card) for card in turn.played), 200)
        if len(turn.played) > _ENDS:
            cards += f" ({len(turn.played)} cards)"
        rows.append(
            (turn.number, cards or None, turn.block, turn.attack, turn.player_hp, turn.enemy_hp)
        )
    note = f"{mark}: {fight.start[0]} health against {fight.start[1]}."
    if len(rows) > _ENDS:
        note += f" The first and last {_ENDS // 2} of {len(rows):,} turns."
        rows[_ENDS // 2 : -_ENDS // 2] = []
    names = ["Turn", "Cards played", "Block", "Attack", "Player's health", "Enemy's health"]
    return render(Table(names, rows, note, classes={len(rows) - 1: "lm-marked"}))
