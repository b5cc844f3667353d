"""A story's dissonance as JSON, and the saved files of it and of the sweep over thresholds."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from ..base.files import Json, Table, artifact, write_all
from ..draw.story import sweep_chart
from ..draw.svg.document import svg
from ..kernel.declarations import DeclarationKind
from ..kernel.threshold import sweep
from ..measures.dissonance import Dissonance
from ..measures.revisions import Version

_KINDS: dict[str, DeclarationKind] = {
    "characters": "domain",
    "rules": "rule",
    "lore": "lore",
    "enemy_pairs": "stance",
}


def dissonance_json(
    baseline: Dissonance, versions: Sequence[Version], threshold: int | None
) -> Json:
    """What `ludometry dissonance --json` prints. With no revisions, the story is the one state."""
    threshold = baseline.threshold if threshold is None else threshold
    results = [(version.id, version.dissonance) for version in versions] or [("base", baseline)]
    states = [
        {"state": name, "residual": result.residual, "warn": result.warns(threshold)}
        for name, result in results
    ]
    verdicts = [state["warn"] for state in states]
    return {
        "declaration_base": {key: baseline.count(k) for key, k in _KINDS.items()}
        | {"total": baseline.base},
        "baseline_residual": baseline.residual,
        "residual_rate_permille": baseline.rate,
        "tau": threshold,
        "states": states,
        "warn_count": None if None in verdicts else verdicts.count(True),
        "broken": [
            {"kind": d.kind, "id": d.id, "text": d.text, "path": d.path, "shortest": not d.reason}
            for d in baseline.broken
        ],
        "undecided": [{"kind": d.kind, "id": d.id, "reason": d.reason} for d in baseline.undecided],
        "missing": [
            {"kind": d.kind, "id": d.id, "names": d.missing}
            for d in baseline.declarations
            if d.missing
        ],
    }


def write_dissonance(
    folder: str | Path,
    baseline: Dissonance,
    versions: Sequence[Version] = (),
    threshold: int | None = None,
    *,
    thresholds: Iterable[int] | None = None,
    inputs: Iterable[str | Path] = (),
) -> tuple[Path, ...]:
    """Write the verdicts as `nm_09_3_threshold` and the sweep as `nm_09_3_perturb`.

    The sweep is over `thresholds`, by default each from 0 to the base. It is left out while any
    residual is unknown. Nothing is written over one of `inputs`.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     lm.write_dissonance(folder, lm.dissonance(lm.load_story()))[0].name
    'nm_09_3_threshold.json'
    """
    data = dissonance_json(baseline, versions, threshold)
    residuals = [state["residual"] for state in data["states"]]
    texts = artifact(Path(folder, "nm_09_3_threshold"), data, _table(data["states"]))
    if baseline.residual is not None and None not in residuals:
        tried = range(baseline.base + 1) if thresholds is None else thresholds
        settings = sweep(residuals, baseline.residual, tried)
        rows = [
            {"tau": s.threshold, "warned": s.warned, "passed": s.passed, "too_loose": s.blind}
            for s in settings
        ]
        data = {"tau": data["tau"], "sweep": rows, "soft_warnings": sum(s.blind for s in settings)}
        curve = svg(sweep_chart(settings, data["tau"]))
        texts |= artifact(Path(folder, "nm_09_3_perturb"), data, _table(rows), curve)
    return write_all(texts, inputs)


def _table(rows: list[Json]) -> Table:
    return rows[0] if rows else [], [row.values() for row in rows]
