"""A story's endings and coverage as JSON, and the saved files of its endings."""

from collections.abc import Iterable
from pathlib import Path

from ..base.files import Json, artifact, write_all
from ..base.shares import permille
from ..kernel.endings import ranges, stops
from ..kernel.entropy import entropy
from ..kernel.playable import Guess
from ..kernel.walks import Sample
from ..measures.coverage import Coverage
from ..measures.odds import Odds, Trap
from ..measures.study import EndingStudy


def endings_json(study: EndingStudy) -> Json:
    """What `ludometry endings --json` prints. `unknown` gives the reason for each null."""
    sampled, counted, exact = study.sampled, study.enumerated, study.exact
    unknown = _unknown(exact, bfs_states=counted.reason)
    if sampled.entropy is None:
        unknown["entropy_sampled_milli_bits"] = "no walk reached an ending"
    elif sampled.normalised is None:
        unknown["entropy_normalized_permille"] = "with one ending the upper bound is 0"
    if not study.sample.independent:
        unknown["sampled_intervals"] = f"walks by {study.sample.strategy} depend on one another"
    intervals = {e: [round(low, 6), round(high, 6)] for e, (low, high) in sampled.intervals.items()}
    return {
        "endings": len(sampled.counts),
        "entropy_upper_milli_bits": sampled.upper_bound,
        "entropy_single_path_milli_bits": entropy([1]),
        "single_path_ending": study.single.ending,
        "sampled_distribution": sampled.counts,
        "sampled_shares_permille": sampled.shares,
        "sampled_intervals": intervals if study.sample.independent else None,
        "unfinished": sampled.unfinished,
        "entropy_sampled_milli_bits": sampled.entropy,
        "entropy_normalized_permille": sampled.normalised,
        "entropy_min_milli_bits": study.floor,
        "bfs_distribution": counted.terminal,
        "bfs_states": counted.states,
        "bfs_terminal_states": counted.terminal_states,
        "bfs_budget_hit": counted.reason is not None if study.searchable else None,
        "entropy_bfs_milli_bits": counted.entropy,
        "entropy_exact_milli_bits": exact.entropy if exact.exact else None,
        **_odds_json(exact),
        **_sample_json(study.sample),
        "unknown": unknown,
    }


def coverage_json(covered: Coverage, sample: Sample, exact: Odds, searched: bool) -> Json:
    """What `ludometry coverage --json` prints. `never` is null unless it was `searched`."""
    data: Json = {}
    for kind in ("node", "option", "ending"):
        missed = covered.of(kind, "missed") + covered.of(kind, "unseen")
        never = [item.id for item in covered.of(kind, "never")]
        data[f"{kind}s"] = {
            "total": len(covered.of(kind)),
            "seen": {item.id: item.walks for item in covered.of(kind, "seen")},
            "missed": [
                {"id": i.id, "odds": i.odds, "walks_needed": i.walks_needed} for i in missed
            ],
            "never": never if searched else None,
            "undecided": [item.id for item in covered.of(kind, "unseen")],
        }
    unknown = _unknown(exact, never=covered.reason)
    return data | _odds_json(exact) | _sample_json(sample) | {"unknown": unknown}


def _sample_json(sample: Sample) -> Json:
    return {
        "strategy": sample.strategy,
        "seed": sample.seed,
        "sample_n": len(sample),
        "sample_requested": sample.requested,
        "step_limit": sample.step_limit,
        "stops": stops(sample),
        "variable_ranges": ranges(sample) or None,
    }


def _unknown(exact: Odds, **reasons: str | None) -> dict[str, str]:
    """Why some figures are null, if they are, and then why the exact odds are."""
    guessed = "the odds rest on guesses" if exact.guesses else None
    reasons["exact_distribution"] = exact.reason or guessed
    return {key: reason for key, reason in reasons.items() if reason}


def _odds_json(exact: Odds) -> Json:
    def traps(found: tuple[Trap, ...] | None) -> list[Json] | None:
        if found is None:
            return None
        return [vars(trap) | {"guesses": guesses_json(trap.guesses)} for trap in found]

    return {
        "exact_distribution": exact.endings if exact.exact else None,
        "guessed_distribution": None if exact.exact else exact.endings,
        "guesses": guesses_json(exact.guesses),
        "dead_ends": traps(exact.dead_ends),
        "endless_loops": traps(exact.loops),
        "errors": traps(exact.errors),
        "odds_bounds": exact.bounds,
        "unsettled": exact.unsettled,
    }


def guesses_json(guesses: Iterable[Guess]) -> list[Json]:
    return [
        {**guess.place._asdict(), "why": guess.why, "flags": guess.flags, "assumed": guess.assumed}
        for guess in guesses
    ]


def write_endings(
    folder: str | Path, study: EndingStudy, *, inputs: Iterable[str | Path] = ()
) -> tuple[Path, ...]:
    """Write `nm_03_1_ending_entropy` as JSON, CSV and SVG, never over one of `inputs`.

    >>> import tempfile
    >>> story = lm.load_story()
    >>> study = lm.study_endings(story, lm.sample(story, 10), lm.Limits(states=100))
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     [path.suffix for path in lm.write_endings(folder, study)]
    ['.json', '.csv', '.svg']
    """
    # Imported here, since `ludometry endings` needs this module and usually draws nothing.
    from ..draw.story import endings_chart
    from ..draw.svg.document import svg

    sampled, terminal = study.sampled, study.enumerated.terminal or {}
    header = ["ending", "sample_count", "sample_share_permille", "bfs_state_count"]
    rows = [[e, n, sampled.shares[e], terminal.get(e)] for e, n in sampled.counts.items()]
    for outcome, walks in sampled.unfinished.items():
        if walks:
            rows.append([f"({outcome})", walks, permille(walks, sampled.walks), None])
    stem, drawing = Path(folder, "nm_03_1_ending_entropy"), svg(endings_chart(sampled))
    return write_all(artifact(stem, endings_json(study), (header, rows), drawing), inputs)
