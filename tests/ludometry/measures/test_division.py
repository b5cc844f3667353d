"""The lint of the division table, and every way in which it must fail."""

import json

import pytest

import ludometry as lm

TABLE = lm.load_division()
STORY = lm.explore(lm.load_story())
CSV, JSON = "nm_11_1_sim_player_strategy.csv", "nm_11_2_strategy_distribution.json"
FIELDS = ["title", "this_side", "other_side", "boundary", "forbidden_claims", "allowed_use"]
THREE = ["random", "greedy", "cover"]


def failures(checks):
    assert all(check.tier == "hard" for check in checks)
    return [check.evidence for check in checks if not check.passed]


def lint(**fields):
    return failures(lm.lint_division(lm.changed(TABLE, **fields)))


def write(folder, trials):
    lm.write_strategies(folder, trials)
    lm.write_distributions(folder, trials)


@pytest.fixture(scope="module")
def trials():
    return lm.compare_strategies(STORY, 20)


@pytest.fixture
def out(tmp_path, trials):
    write(tmp_path, trials)
    return tmp_path


def test_the_table_passes_and_has_the_published_counts(out):
    checks = (*lm.lint_division(TABLE), *lm.cross_check_division(TABLE, out))
    assert failures(checks) == []
    assert checks[0].evidence == "6 of 6 fields"
    written = json.loads(lm.write_division(out, TABLE, checks).read_text("utf-8"))
    published = lm.load_published()["division"]
    del published["section"]
    assert {key: written[key] for key in published} == published
    assert written["passed"] and lm.load_division(written["table"]) == TABLE


@pytest.mark.parametrize("field", FIELDS)
def test_a_missing_field_is_named(field):
    assert lint(**{field: None})[0] == f"5 of 6 fields; missing: {field}"


@pytest.mark.parametrize("side", ["this_side", "other_side"])
def test_a_missing_field_of_a_side_is_named(side):
    for field, _ in getattr(TABLE, side):
        assert lint(**{side: {field: None}})[0] == f"missing: {side}.{field}"


@pytest.mark.parametrize(
    ("fields", "evidence"),
    [
        ({"title": " "}, "5 of 6 fields; missing: title"),
        ({"this_side": {"models_motivation": True}}, "models_motivation is true"),
        ({"this_side": {"does_player_typing": True}}, "does_player_typing is true"),
        ({"forbidden_claims": []}, "0 in forbidden_claims"),
        ({"allowed_use": [""]}, "0 in allowed_use"),
        ({"boundary": []}, "0 of 0 denied"),
        (
            {"boundary": [{"claim": "Dice feel", "verdict": True}]},
            "0 of 1 denied; upheld: 'Dice feel'",
        ),
        ({"this_side": {"strategies": THREE[:2]}}, "missing: cover"),
        ({"this_side": {"strategies": [*THREE, "cover"]}}, "repeated: cover"),
        ({"this_side": {"strategies": [*THREE, "deterministic"]}}, "not a strategy: deterministic"),
    ],
)
def test_one_fault_fails_one_check(fields, evidence):
    assert lint(**fields) == [evidence]


def test_an_empty_table_fails_everything_and_is_recorded(tmp_path):
    empty = lm.load_division({})
    checks = (*lm.lint_division(empty), *lm.cross_check_division(empty, tmp_path))
    assert not any(check.passed for check in checks)
    written = json.loads(lm.write_division(tmp_path, empty, checks).read_text("utf-8"))
    assert (written["passed"], written["fields_present"]) == (False, 0)


def test_the_loader_refuses_a_misspelt_field_and_a_quoted_flag():
    with pytest.raises(lm.InputError) as caught:
        lm.load_division({"boundry": [], "this_side": {"models_motivation": "false"}})
    assert "boundary" in str(caught.value) and "true or false" in str(caught.value)


def test_a_fourth_strategy_fails_until_it_is_declared(tmp_path, trials):
    def last(run, stream, taken):
        return len(run.options) - 1

    write(tmp_path, {**trials, **lm.compare_strategies(STORY, 2, [last])})
    assert failures(lm.cross_check_division(TABLE, tmp_path)) == [
        f"undeclared: last in {CSV}",
        f"undeclared: last in {JSON}",
    ]
    wider = lm.changed(TABLE, this_side={"strategies": [*THREE, "last"]})
    assert failures(lm.cross_check_division(wider, tmp_path)) == []
    assert failures(lm.lint_division(wider)) == ["not a strategy: last"]
    assert failures(lm.lint_division(wider, [*THREE, "last"])) == []


def test_the_baseline_is_no_strategy_and_stands_in_for_none(out, trials):
    assert "deterministic" in (out / CSV).read_text("utf-8")
    assert lm.cross_check_division(TABLE, out)[0].evidence == f"random, greedy, cover in {CSV}"
    lm.write_strategies(out, {name: trials[name] for name in ("deterministic", "random", "cover")})
    assert failures(lm.cross_check_division(TABLE, out)) == [
        f"declared but not run: greedy in {CSV}"
    ]


@pytest.mark.parametrize("name", [CSV, JSON])
def test_a_missing_artifact_is_named(out, name):
    (out / name).unlink()
    [evidence] = failures(lm.cross_check_division(TABLE, out))
    assert evidence.startswith(f"{name} is missing")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        (CSV, "", "declared but not run"),
        (CSV, "policy\nrandom\n", "names no strategy in row 1"),
        (JSON, "{", "cannot be read"),
        (JSON, "[]", "has no list called rows"),
        (JSON, '{"rows": [{"strategy": "random"}, 7]}', "names no strategy in row 2"),
    ],
)
def test_a_damaged_artifact_fails_with_its_cause(out, name, text, cause):
    (out / name).write_text(text, "utf-8")
    [evidence] = failures(lm.cross_check_division(TABLE, out))
    assert name in evidence and cause in evidence and str(out) not in evidence


def test_a_csv_saved_by_a_spreadsheet_is_read(out):
    (out / CSV).write_bytes("\r\n".join(["strategy", *THREE]).encode("utf-8-sig"))
    assert failures(lm.cross_check_division(TABLE, out)) == []
