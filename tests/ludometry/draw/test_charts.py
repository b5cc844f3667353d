"""Charts hold the numbers that they were given, and their SVG gives them back."""

import ast
import os
import subprocess
import sys
from dataclasses import FrozenInstanceError
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree as ET

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ludometry as lm
from tests.book.pages import ROOT
from tests.ludometry.draw.gallery import HOSTILE, every_kind, gallery

CHARTS = gallery()
TEXT = "{http://www.w3.org/2000/svg}text"


def parsed(chart):
    return ET.fromstring(lm.svg(chart).encode("utf-8"))


def drawn(chart, attribute):
    return [mark.get(attribute) for mark in parsed(chart).iterfind(".//*[@data-value]")]


def sizes(chart, attribute):
    return [float(size) for size in drawn(chart, attribute)]


def words(chart):
    return ["".join(text.itertext()) for text in parsed(chart).iter(TEXT)]


@pytest.mark.parametrize("name", CHARTS)
def test_the_file_gives_back_the_marks(name):
    chart = CHARTS[name]
    assert lm.read_svg(lm.svg(chart)) == lm.read_svg(lm.svg(chart, 240)) == chart.marks
    assert parsed(chart).get("aria-label") == chart.alt != ""


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.text(st.characters(exclude_categories=()), max_size=30),
    st.dictionaries(
        st.text(st.characters(exclude_categories=()), max_size=20),
        st.integers(-(10**18), 10**18) | st.floats(-1e9, 1e9, width=32),
        max_size=6,
    ),
)
def test_any_text_and_numbers_make_a_well_formed_file(title, values):
    charts = every_kind(title, values)
    assert [m.value for m in charts["bars"].marks] == pytest.approx([*values.values()], rel=1e-8)
    for chart in charts.values():
        assert lm.read_svg(lm.svg(chart).encode("utf-8").decode("utf-8")) == chart.marks


def test_lengths_are_in_proportion_to_the_values():
    values = {"a": 1, "b": 4, "c": -2}
    for make, attribute in ((lm.bar_chart, "width"), (lm.column_chart, "height")):
        a, b, c = sizes(make("", values), attribute)
        assert (b / a, c / a) == pytest.approx((4, 2), rel=0.01)
    a, b, c = sizes(lm.line_chart("", {1: 0, 10: 0, 1000: 0}, log_x=True), "cx")
    assert (c - b) / (b - a) == pytest.approx(2, rel=0.01)


def test_stacked_bars_start_where_the_last_stopped():
    chart = lm.bar_chart("", {"one": {"a": 2}, "two": {"a": 3}}, stacked=True)
    assert sizes(chart, "x")[1] == pytest.approx(sizes(chart, "x")[0] + sizes(chart, "width")[0])


def test_timeline_has_wins_above_the_axis_and_losses_below():
    chart = lm.timeline("", [(4, True, 10), (2, False, 3), (8, True, 10), (6, False, 3)])
    widths, tops, heights = (sizes(chart, name) for name in ("width", "y", "height"))
    assert [4 * width / widths[0] for width in widths] == pytest.approx([4, 2, 8, 6], rel=0.01)
    assert tops[0] + heights[0] == tops[1]
    assert drawn(chart, "data-value") == ["10", "3", "10", "3"]
    assert "6 dead actions" in words(chart)
    assert "5 dead actions" in words(lm.timeline("", [(5, False, 0)]))
    assert not any("dead" in word for word in words(lm.timeline("", [(5, True, 1)])))


def test_a_rule_does_not_strike_through_a_value():
    root = parsed(lm.column_chart("", {"a": 97, "b": 60}, rules={"limit": 100}))
    rule = root.find(".//*[@stroke-dasharray]").get("points").rpartition(",")[2]
    (label,) = (text for text in root.iter(TEXT) if text.text == "97")
    assert float(label.get("y")) < float(rule)


def test_histogram_counts_a_value_on_an_edge_in_the_bin_that_it_starts():
    chart = lm.histogram("", [0.3, 0.1, 0.35, -0.05, None], bin_width=0.1)
    assert [(mark.label, mark.value) for mark in chart.marks] == [(-0.1, 1), (0.1, 1), (0.3, 2)]
    assert sum(mark.value for mark in lm.histogram("", np.arange(5000)).marks) == 5000


def test_shared_scales_make_equal_values_equally_long():
    pair = [lm.bar_chart("", {"a": 1, "b": 2}), lm.bar_chart("", {"a": 1, "b": 80})]
    shared, apart = (sizes(lm.side_by_side("", pair, share=on), "width") for on in (True, False))
    assert shared[0] == shared[2] and apart[0] > 10 * apart[2]


def test_pandas_numpy_and_fractions_are_plain_numbers():
    frame = pd.DataFrame({"s": {"a": np.int64(3), "b": np.nan, "c": Fraction(1, 4)}})
    assert lm.bar_chart("", frame).marks == (("s", "a", 3), ("s", "c", 0.25))
    assert drawn(lm.bar_chart("", frame["s"]), "data-value") == ["3", "0.25"]


def test_a_chart_is_frozen_and_apart_from_its_data():
    data = {"a": 1}
    chart = lm.bar_chart("", data)
    data["a"] = 2
    assert {chart} == {lm.bar_chart("", {"a": 1})}
    with pytest.raises(FrozenInstanceError):
        chart.title = "new"


def test_hostile_text_stays_text():
    for chart in every_kind(HOSTILE, {HOSTILE: 1}).values():
        assert "<script" not in lm.svg(chart) + chart.html()
        assert words(chart)[0].startswith('<script>alert("&")</script> $x$')


def test_colours_follow_the_ending_or_strategy_not_its_place_in_the_chart():
    story = lm.load_story()
    colours = lm.ending_colours(story)
    assert colours == lm.ending_colours(lm.sample(story, 1))
    fills = drawn(lm.bar_chart("", {"Truth": 1, "keeper": 1, "error": 1}, colours=colours), "fill")
    assert fills == [colours["truth"], colours["Keeper"], colours["error"]]
    names = ["random", "greedy", "cover", "deterministic"]
    steady = drawn(lm.bar_chart("", dict.fromkeys(names, 1)), "fill")
    assert drawn(lm.line_chart("", {name: {0: 1} for name in names[::-1]}), "fill") == steady[::-1]
    many = [lm.ending_colours(range(40))[n] for n in range(40)]
    assert len({*many, *steady, colours["unfinished"]}) == 45


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: lm.bar_chart("", {"a": float("inf")}), "finite numbers"),
        (lambda: lm.bar_chart("", {"a": "3"}), "finite numbers"),
        (lambda: lm.bar_chart("", {"a": 1}, colours='"><script>'), "not a colour"),
        (lambda: lm.line_chart("", {0: 1}, log_x=True), "above 0"),
        (lambda: lm.line_chart("", {0: 1}, style="wavy"), "not a style"),
        (lambda: lm.histogram("", [0, 10**9], bin_width=1), "bin_width"),
        (lambda: lm.timeline("", [(-1, True, 1)]), "cannot take"),
        (lambda: lm.svg(CHARTS["bars"], 10), "width"),
        (lambda: lm.read_svg("<svg><rect"), "cannot be read"),
        (lambda: lm.read_svg('<svg><rect data-value="many"/></svg>'), "cannot be read"),
        (lambda: lm.read_svg("missing.svg"), "missing.svg"),
    ],
)
def test_bad_input_is_named(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


def test_svg_needs_only_the_standard_library_and_gives_the_same_bytes_each_time():
    package = Path(lm.__file__).parent
    for module in (package / "draw" / "svg").glob("*.py"):
        for node in ast.walk(ast.parse(module.read_text("utf-8"))):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            names += [node.module] if isinstance(node, ast.ImportFrom) and not node.level else []
            assert {name.partition(".")[0] for name in names} <= sys.stdlib_module_names, module
    script = """if True:
        import sys, hashlib, lazy_loader, ludometry as lm
        before = set(sys.modules)
        from tests.ludometry.draw.gallery import gallery
        text = "".join(map(lm.svg, gallery().values()))
        loaded = {name.partition(".")[0] for name in set(sys.modules) - before}
        assert loaded - sys.stdlib_module_names == {"ludometry", "tests"}, loaded
        print(hashlib.sha256(text.encode()).hexdigest())
    """
    runs = {
        subprocess.check_output(
            [sys.executable, "-c", script],
            cwd=ROOT,
            env=os.environ | {"PYTHONHASHSEED": seed},
        )
        for seed in "12"
    }
    assert len(runs) == 1
