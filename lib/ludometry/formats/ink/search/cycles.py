"""Cycle detection: the proof that a turn which runs on and on will never stop."""

from collections.abc import Hashable
from typing import Any

from ....engine.sketch.reading import Reading
from ....engine.sketch.slices import is_throw


def fingerprint(reading: Reading, state: dict[str, Any]) -> Hashable:
    """All that can steer the story from a state saved in mid-turn; None if dice can too.

    A turn that has the same fingerprint twice will go on having it for ever.
    """
    if any(is_throw(reading.sketch.points[number]) for number in reading.slice.kept):
        return None
    flow = state["flows"][state["currentFlowName"]]
    counts = {f"#{path}": count for path, count in state["visitCounts"].items()}
    values = []
    for name, value in sorted({**state["variablesState"], **counts}.items()):
        if name in reading.grains:
            values.append((name, reading.grains[name].of(value) if type(value) is int else value))
    calls = [thread["callstack"] for thread in flow["callstack"]["threads"]]
    others = state["evalStack"], state["turnIndices"], state.get("currentDivertTarget")
    return repr((calls, values, others, len(flow["currentChoices"])))
