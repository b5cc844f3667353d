"""The deck measures as JSON, and each section's files: JSON, CSV and SVG."""

from collections.abc import Callable, Iterable, Mapping
from itertools import count
from pathlib import Path
from typing import Any

from pydantic.alias_generators import to_camel

from ..base.files import Json, Table, artifact, write_all
from ..draw import deck as charts
from ..draw.charts import Chart
from ..draw.svg.document import svg
from ..kernel.battle import Battle
from ..kernel.expedition import Expedition
from ..kernel.frustration import Frustration
from ..kernel.rhythm import rhythm
from ..measures.ledger import Ledger
from ..measures.seeds import Distribution, OverSeeds
from ..spec.logs import Log

#: The name of a result's files, and what each of them holds.
_Files = tuple[str, Json, Table, Chart]
#: The keys of the figures that are not just their names in camel case.
_KEYS = {
    "dead_share": "deadSharePermille",
    "spread": "gapSpread",
    "overdrawn": "overdrawnActions",
    "stranded": "strandedRewards",
}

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


def _frustration_json(strain: Frustration) -> Json:
    return {to_camel(name): value for name, value in vars(strain).items()}


def distributions_json(figures: Mapping[str, Any]) -> Json:
    """Each distribution among the figures, as its 5th, 50th and 95th percentiles and its counts."""
    return {
        _KEYS.get(name, to_camel(name)): {
            "low": each.low,
            "median": each.median,
            "high": each.high,
            "counts": each.counts,
        }
        for name, each in figures.items()
        if isinstance(each, Distribution)
    }


def _battle_files(fight: Battle) -> _Files:
    data = {
        "won": fight.won,
        "turn": fight.turn,
        "played": fight.actions,
        "playerHp": fight.player_hp,
        "enemyHp": fight.enemy_hp,
        "columns": _TURN_COLUMNS,
        "turns": fight.log,
    }
    rows = [(t.number, " ".join(t.hand), " ".join(t.played), *t[3:]) for t in fight.log]
    return "mech01_battle", data, (_TURN_COLUMNS, rows), charts.battle_chart(fight)


def _rhythm_files(trip: Expedition) -> _Files:
    beat = rhythm(trip)
    return (
        "mech08_rhythm",
        rhythm_json(trip),
        (RHYTHM_COLUMNS, beat.rows),
        charts.rhythm_chart(beat),
    )


def _frustration_files(strain: Frustration) -> _Files:
    table = ("encounter", "level"), enumerate(strain.levels)
    return "mech08_frustration", _frustration_json(strain), table, charts.frustration_chart(strain)


def _ledger_files(book: Ledger) -> _Files:
    data = {
        "actionsTotal": book.rhythm.actions,
        "paidActions": book.paid,
        "graceActions": book.grace,
        "overdrawnActions": book.overdrawn,
        "strandedRewards": book.stranded,
        "strandedGold": book.stranded_gold,
        "frustration": _frustration_json(book.frustration),
    }
    header = "encounter", "won", "cumActions", "gold", "level"
    pairs = zip(book.rhythm.rows, book.frustration.levels, strict=True)
    rows = [(r.encounter, r.won, r.cum_actions, r.gold, level) for r, level in pairs]
    return "mech08_ledger", data, (header, rows), charts.ledger_chart(book)


def _seeds_files(seeds: OverSeeds) -> _Files:
    data = {
        "runs": seeds.runs,
        "seed": seeds.seed,
        "policy": seeds.policy,
        "difficultyStep": seeds.step,
        "ramp": seeds.ramp,
        "budget": seeds.budget,
        "budgetOutPermille": seeds.out_share,
        "winRatesPermille": seeds.win_rates,
        **distributions_json(vars(seeds)),
    }
    table = ("encounter", "enemyHp", "winRatePermille"), zip(count(), seeds.ramp, seeds.win_rates)
    return "mech08_seeds", data, table, charts.break_chart(seeds)


_FILES: dict[type, Callable[[Any], _Files]] = {
    Battle: _battle_files,
    Expedition: _rhythm_files,
    Frustration: _frustration_files,
    Ledger: _ledger_files,
    OverSeeds: _seeds_files,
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
    if type(result) not in _FILES:
        kinds = "a Battle, an Expedition, a Frustration, a Ledger or an OverSeeds"
        raise TypeError(f"expected {kinds}, not a {type(result).__name__}")
    name, data, table, chart = _FILES[type(result)](result)
    return write_all(artifact(Path(folder, name), data, table, svg(chart)), inputs)
