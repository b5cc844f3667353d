"""The saved files of a comparison of strategies, and of a sweep over their mixes."""

from collections.abc import Iterable, Mapping
from itertools import combinations
from pathlib import Path

from ..base.files import Json, Table, artifact, write_all
from ..draw.story import discovery_chart, distributions_chart, mix_chart
from ..draw.svg.document import svg
from ..kernel.strategies import BASELINE
from ..measures.strategies import MixSweep, Trial, distance

COVERAGE_ARTIFACT = "nm_11_1_sim_player_strategy.csv"
DISTRIBUTION_ARTIFACT = "nm_11_2_strategy_distribution.json"


def _coverage(name: str, trial: Trial) -> Json:
    return {
        "strategy": name,
        "seed": trial.sample.seed,
        "walks": len(trial.sample),
        "distinct_paths": trial.paths,
        **{f"{kind}s_seen": trial.seen(kind) for kind in ("node", "option", "ending")},
    }


def _endings(trial: Trial) -> Json:
    return {
        "seed": trial.sample.seed,
        "walks": len(trial.sample),
        "distribution": trial.endings.counts,
        "shares_permille": trial.endings.shares,
        "unfinished": trial.endings.unfinished,
        "entropy_milli_bits": trial.endings.entropy,
        "options_seen": trial.seen(),
    }


def _long_table(label: str, trials: Iterable[tuple[object, Trial]]) -> Table:
    rows = [
        [key, ending, count, trial.endings.shares[ending]]
        for key, trial in trials
        for ending, count in trial.endings.counts.items()
    ]
    return [label, "ending", "count", "share_permille"], rows


def write_strategies(
    folder: str | Path, trials: Mapping[str, Trial], *, inputs: Iterable[str | Path] = ()
) -> tuple[Path, ...]:
    """Write what each strategy covered as `nm_11_1_sim_player_strategy`, in JSON, CSV and SVG.

    Nothing is written over one of `inputs`. With no trials it is a `ValueError`.

    >>> lm.write_strategies("out", lm.compare_strategies(lm.load_story(), 5))[1].name
    'nm_11_1_sim_player_strategy.csv'
    """
    if not trials:
        raise ValueError("there are no trials to write")
    rows = [_coverage(name, trial) for name, trial in trials.items()]
    curves = {name: list(trial.curve().items()) for name, trial in trials.items()}
    table = rows[0], [row.values() for row in rows]
    data = {"rows": rows, "options_seen_by_walk": curves}
    drawing = svg(discovery_chart(trials))
    return write_all(artifact(Path(folder, COVERAGE_ARTIFACT), data, table, drawing), inputs)


def write_distributions(
    folder: str | Path, trials: Mapping[str, Trial], *, inputs: Iterable[str | Path] = ()
) -> tuple[Path, ...]:
    """Write each strategy's endings as `nm_11_2_strategy_distribution`, in JSON, CSV and SVG.

    The JSON has the strategies in `rows`, the first-option `baseline` apart from them, and the
    distance between each pair. Nothing is written over one of `inputs`.

    >>> lm.write_distributions("out", lm.compare_strategies(lm.load_story(), 5))[0].name
    'nm_11_2_strategy_distribution.json'
    """
    if not trials:
        raise ValueError("there are no trials to write")
    results = {name: trial.endings for name, trial in trials.items()}
    rows = {name: {"strategy": name, **_endings(trial)} for name, trial in trials.items()}
    baseline = rows.pop(BASELINE, None)
    distances = [
        {"between": [a, b], "permille": distance(results[a], results[b])}
        for a, b in combinations(rows, 2)
    ]
    data = {"rows": list(rows.values()), "baseline": baseline, "distances": distances}
    table, drawing = _long_table("strategy", trials.items()), svg(distributions_chart(results))
    return write_all(artifact(Path(folder, DISTRIBUTION_ARTIFACT), data, table, drawing), inputs)


def write_mixes(
    folder: str | Path, swept: MixSweep, *, inputs: Iterable[str | Path] = ()
) -> tuple[Path, ...]:
    """Write a sweep over mixes as `nm_11_2_mix_sweep`, in JSON, CSV and SVG.

    Nothing is written over one of `inputs`.

    >>> lm.write_mixes("out", lm.sweep_mixes(lm.load_story(), walks=5))[0].name
    'nm_11_2_mix_sweep.json'
    """
    rows = [{"other_permille": at, **_endings(trial)} for at, trial in swept.trials.items()]
    data = {"usual": swept.usual, "other": swept.other, "rows": rows}
    table, drawing = _long_table("other_permille", swept.trials.items()), svg(mix_chart(swept))
    return write_all(artifact(Path(folder, "nm_11_2_mix_sweep"), data, table, drawing), inputs)
