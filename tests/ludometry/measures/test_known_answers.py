"""Fog Harbour against answers that were found without this library."""

import csv
import json

import pytest

import ludometry as lm

PUBLISHED = lm.load_published()
ENTROPY, THRESHOLD = PUBLISHED["ending_entropy"], PUBLISHED["warning_threshold"]

# From the Storm model checker.
ODDS = [0.051060263995, 0.504876006977, 0.009577940850, 0.161754253055, 0.272731535123]


@pytest.fixture(scope="module")
def story():
    return lm.load_story()


@pytest.fixture(scope="module")
def study(story):
    return lm.study_endings(story, lm.sample(story))


@pytest.fixture(scope="module")
def versions(story):
    return lm.versions(story, lm.load_revisions())


def test_minstd_gives_the_value_that_the_cpp_standard_requires():
    stream = lm.Stream(1)
    assert [stream.next() for _ in range(10_000)][-1] == 399268537


def test_the_formulas_give_the_published_entropies_from_the_published_counts():
    upper = lm.upper_bound(len(ENTROPY["endings"]))
    assert upper == ENTROPY["upper"]
    assert lm.permille(ENTROPY["floor"], upper) == ENTROPY["floor_permille"]
    assert lm.entropy(ENTROPY["terminal_counts"]) == ENTROPY["enumerated"]
    for walks, *figures, counts in ENTROPY["scale"]:
        result = lm.Endings(dict(zip(ENTROPY["endings"], counts, strict=True)), {}, {})
        assert [result.walks, result.entropy, result.normalised, len(result.unsampled)] == [
            walks,
            *figures,
        ]
    assert list(result.shares.values()) == ENTROPY["shares_permille"]


def test_the_formulas_give_the_published_verdicts_from_the_published_residuals():
    base, residual = THRESHOLD["base"]["total"], THRESHOLD["residual"]
    residuals = THRESHOLD["residuals"].values()
    assert lm.permille(residual, base) == THRESHOLD["rate_permille"]
    assert lm.default_threshold(base) == THRESHOLD["tau"]
    assert sum(lm.warns(r, THRESHOLD["tau"]) for r in residuals) == THRESHOLD["warn_count"]
    settings = lm.sweep(residuals, residual, [row[0] for row in THRESHOLD["sweep"]])
    assert settings == tuple(lm.Setting(*row) for row in THRESHOLD["sweep"])
    assert len(lm.enforce(lm.sweep_checks(settings))) == THRESHOLD["soft_warnings"]


def test_the_sample(study):
    assert study.single.ending == ENTROPY["single_path_ending"]
    assert list(study.sampled.counts.values()) == [1018, 10069, 178, 3220, 5515]
    assert list(study.sampled.shares.values()) == ENTROPY["shares_permille"]
    for walks, *figures, _ in ENTROPY["scale"]:
        result = lm.endings(study.sample.first(walks))
        assert [result.entropy, result.normalised, len(result.unsampled)] == figures


def test_the_states(study):
    assert study.enumerated.states == ENTROPY["states"]
    assert list(study.enumerated.terminal.values()) == [976826, 1733835, 27801, 400061, 1065525]
    assert study.enumerated.entropy == ENTROPY["enumerated"]


def test_the_odds(study):
    assert list(study.exact.endings.values()) == pytest.approx(ODDS, abs=1e-11)
    assert (study.exact.entropy, study.exact.dead_ends, study.exact.loops) == (1717, (), ())


def test_the_gaps(story, study):
    gaps = {i.id: i for i in lm.coverage(story, study.sample).items if i.status != "seen"}
    assert {name: item.status for name, item in gaps.items()} == {
        "hearing.case": "never",
        "hearing.together": "missed",
        "end_witnesses": "missed",
    }
    assert gaps["hearing.together"].odds == pytest.approx(1.25e-5, rel=1e-3)


def test_the_declarations(versions):
    assert {v.id: v.dissonance.residual for v in versions} == THRESHOLD["residuals"]
    assert {(d.kind, d.id) for d in versions[0].dissonance.broken} == {
        *(("domain", name) for name in ("pip", "dunmore")),
        *(("rule", name) for name in ("curfew", "helm")),
        *(("lore", name) for name in ("secret", "col", "cargo")),
        ("stance", "guild/church"),
    }


def test_the_artifacts(study, versions, tmp_path):
    data, table, chart = lm.write_endings(tmp_path, study)
    assert json.loads(data.read_text("utf-8"))["entropy_sampled_milli_bits"] == ENTROPY["sampled"]
    header, *rows = csv.reader(table.read_text("utf-8-sig").splitlines())
    assert header == ["ending", "sample_count", "sample_share_permille", "bfs_state_count"]
    shares = ENTROPY["shares_permille"]
    assert [int(row[2]) for row in rows] == [mark.value for mark in lm.read_svg(chart)] == shares

    thresholds = [row[0] for row in THRESHOLD["sweep"]]
    lm.write_dissonance(tmp_path, versions[0].dissonance, versions, thresholds=thresholds)
    verdicts, sweep = (
        json.loads((tmp_path / f"nm_09_3_{name}.json").read_text("utf-8"))
        for name in ("threshold", "perturb")
    )
    assert verdicts["declaration_base"] == THRESHOLD["base"]
    assert verdicts["warn_count"] == THRESHOLD["warn_count"]
    assert [list(row.values()) for row in sweep["sweep"]] == THRESHOLD["sweep"]
