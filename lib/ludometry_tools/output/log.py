"""The measures of a log, as JSON."""

from ludometry.output.deck import Json, camel_case, distribution_json, rhythm_json

from ..logs.logged import Logged


def log_json(seen: Logged) -> Json:
    """The rhythm of each run of a log, and how the figures vary among them."""
    runs = [
        {"key": dict(zip(seen.log.by, key, strict=True))} | rhythm_json(run)
        for key, run in seen.log.items()
    ]
    names = {"dead_share": "deadSharePermille", "spread": "gapSpread"}
    figures = {
        names.get(name, camel_case(name)): distribution_json(values)
        for name, values in seen.figures.items()
        if name != "overdrawn"
    }
    return {"by": list(seen.log.by), "runs": runs, "distribution": figures}
