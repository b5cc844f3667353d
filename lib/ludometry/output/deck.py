"""The deck measures as JSON, and each section's files: JSON, CSV and SVG."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..base.files import artifact, write_all
from ..draw import deck as charts
from ..draw.svg.document import svg
from ..kernel.battle import Battle
from ..kernel.expedition import Expedition
from ..kernel.frustration import Frustration
from ..kernel.rhythm import rhythm
from ..measures.ledger import Ledger
from ..measures.seeds import Distribution, OverSeeds
from ..spec.logs import Log

Json = dict[str, Any]

RHYTHM_COLUMNS = (
    *("encounter", "seed", "enemyHp", "won", "turn"),
    *("actions", "cumActions", "gold", "gap"),
)
_TURN_COLUMNS = ("turn", "hand", "played", "block", "attack", "enemyHp", "playerHp")


def rhythm_json(log: Log) -> Json:
    """The rhythm of an expedition or a log, under the keys that `ludometry rhythm --json` prints.

    `encounters` holds the rows, as lists in the order of `columns`. The settings of the deck are
    `None` for a log, and so is any figure that needs a reward when there was none.

    >>> lm.rhythm_json([(True, 4, 10), (False, 3, 0)])["deadActions"]
    3
    """
    beat, trip = rhythm(log), log if isinstance(log, Expedition) else None
    broken = None if beat.break_point is None else beat.rows[beat.break_point]
    return {
        "title": trip.deck.meta.title if trip else None,
        "policy": getattr(trip._pick, "name", trip.deck.policy) if trip else None,
        "seed": beat.rows[0].seed,
        "enemyHp": beat.rows[0].enemy_hp,
        "difficultyStep": trip.step if trip else None,
        "rewardGold": trip.deck.params.rewardGold if trip else None,
        "punishHp": trip.deck.params.punishHp if trip else None,
        "columns": list(RHYTHM_COLUMNS),
        "encounters": [list(row) for row in beat.rows],
        "gaps": list(beat.gaps),
        "rewards": beat.rewards,
        "goldTotal": beat.gold,
        "actionsTotal": beat.actions,
        "actionsToLastReward": beat.actions_to_last_reward,
        "deadActions": beat.dead_actions,
        "deadSharePermille": beat.dead_share,
        "densityPermille": beat.density,
        "gapMin": min(beat.gaps, default=None),
        "gapMax": max(beat.gaps, default=None),
        "gapSpread": beat.spread,
        "inversions": beat.inversions,
        "shape": beat.shape,
        "breakPoint": beat.break_point,
        "breakEnemyHp": broken.enemy_hp if broken else None,
    } | ({"stages": [s._asdict() for s in trip.stages]} if trip and trip.stages else {})


def battle_json(fight: Battle) -> Json:
    """The result of a battle, and its turns as lists."""
    return {
        "won": fight.won,
        "turn": fight.turn,
        "played": fight.actions,
        "playerHp": fight.player_hp,
        "enemyHp": fight.enemy_hp,
        "columns": list(_TURN_COLUMNS),
        "turns": [[t.number, list(t.hand), list(t.played), *t[3:]] for t in fight.log],
    }


def frustration_json(strain: Frustration) -> Json:
    """Every field of a `Frustration`."""
    return {camel_case(name): value for name, value in asdict(strain).items()} | {
        "levels": list(strain.levels)
    }


def ledger_json(book: Ledger) -> Json:
    """The three stretches of a `Ledger`, and the frustration that cuts them."""
    return {
        "actionsTotal": book.rhythm.actions,
        "paidActions": book.paid,
        "graceActions": book.grace,
        "overdrawnActions": book.overdrawn,
        "strandedRewards": book.stranded,
        "strandedGold": book.stranded_gold,
        "frustration": frustration_json(book.frustration),
    }


def seeds_json(seeds: OverSeeds) -> Json:
    """Each distribution as its 5th, 50th and 95th percentiles and its counts."""
    return {
        "runs": seeds.runs,
        "seed": seeds.seed,
        "policy": seeds.policy,
        "difficultyStep": seeds.step,
        "ramp": list(seeds.ramp),
        "budget": seeds.budget,
        "budgetOutPermille": seeds.out_share,
        "winRatesPermille": list(seeds.win_rates),
        "wins": distribution_json(seeds.wins),
        "firstDefeat": distribution_json(seeds.first_defeat),
        "breakPoint": distribution_json(seeds.break_point),
        "deadActions": distribution_json(seeds.dead_actions),
        "deadSharePermille": distribution_json(seeds.dead_share),
        "gapSpread": distribution_json(seeds.spread),
        "overdrawnActions": distribution_json(seeds.overdrawn),
        "strandedRewards": distribution_json(seeds.stranded),
    }


def write_deck_artifacts(
    result: Battle | Expedition | Frustration | Ledger | OverSeeds,
    folder: str | Path,
    *,
    inputs: Iterable[str | Path] = (),
) -> tuple[Path, ...]:
    """Save a result in `folder` as JSON, CSV and SVG, and return the three paths.

    A `Battle` is saved as `mech01_battle`, an `Expedition` as its rhythm, `mech08_rhythm`, and
    the others as `mech08_frustration`, `mech08_ledger` and `mech08_seeds`. If any of the files
    would replace one of `inputs`, none is written.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     [p.name for p in lm.write_deck_artifacts(lm.battle(lm.load_deck()), folder)]
    ['mech01_battle.json', 'mech01_battle.csv', 'mech01_battle.svg']
    """
    rows: Iterable[Sequence[Any]]
    header: Sequence[str]
    if isinstance(result, Battle):
        name, data, chart = "mech01_battle", battle_json(result), charts.battle_chart(result)
        header = _TURN_COLUMNS
        rows = [(t.number, " ".join(t.hand), " ".join(t.played), *t[3:]) for t in result.log]
    elif isinstance(result, Expedition):
        name, data, chart = (
            "mech08_rhythm",
            rhythm_json(result),
            charts.rhythm_chart(rhythm(result)),
        )
        header, rows = RHYTHM_COLUMNS, data["encounters"]
    elif isinstance(result, Frustration):
        name, data = "mech08_frustration", frustration_json(result)
        chart = charts.frustration_chart(result)
        header, rows = ("encounter", "level"), enumerate(result.levels)
    elif isinstance(result, Ledger):
        name, data, chart = "mech08_ledger", ledger_json(result), charts.ledger_chart(result)
        header = ("encounter", "won", "cumActions", "gold", "level")
        pairs = zip(result.rhythm.rows, result.frustration.levels, strict=True)
        rows = [(r.encounter, r.won, r.cum_actions, r.gold, level) for r, level in pairs]
    elif isinstance(result, OverSeeds):
        name, data, chart = "mech08_seeds", seeds_json(result), charts.break_chart(result)
        header = ("encounter", "enemyHp", "winRatePermille")
        rows = zip(range(len(result.ramp)), result.ramp, result.win_rates, strict=True)
    else:
        kinds = "a Battle, an Expedition, a Frustration, a Ledger or an OverSeeds"
        raise TypeError(f"expected {kinds}, not a {type(result).__name__}")
    return write_all(artifact(Path(folder, name), data, (header, rows), svg(chart)), inputs)


def camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.title() for word in rest)


def distribution_json(values: Distribution) -> Json:
    counts = {str(value): count for value, count in values.counts.items()}
    return {"low": values.low, "median": values.median, "high": values.high, "counts": counts}
