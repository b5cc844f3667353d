import csv
import json
import os
from fractions import Fraction

import numpy as np
import pytest

import ludometry as lm


def test_text_is_utf8_with_lf_in_new_folders(tmp_path):
    path = lm.write_text(tmp_path / "a/雾/b.txt", "雾\n港\n")
    assert path.read_bytes() == "雾\n港\n".encode()
    assert list(path.parent.iterdir()) == [path]


def test_an_interrupted_write_leaves_the_old_file(tmp_path, monkeypatch):
    path = lm.write_text(tmp_path / "a.txt", "old")

    def interrupt(descriptor):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        lm.write_text(path, "new")
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("route", ["same", "detour", "symbolic", "hard"])
def test_an_input_is_never_written_over(tmp_path, route):
    source = lm.write_text(tmp_path / "story.json", "mine")
    target = {"same": source, "detour": tmp_path / "new/../story.json"}.get(route, tmp_path / "b")
    try:
        if route in ("symbolic", "hard"):
            (target.symlink_to if route == "symbolic" else target.hardlink_to)(source)
    except OSError:
        pytest.skip("this system does not allow links")
    with pytest.raises(lm.InputError, match="never written over"):
        lm.write_json(target, {}, inputs=[source])
    assert source.read_bytes() == b"mine"


def test_the_samples_are_inputs_too(tmp_path, monkeypatch):
    sample = lm.write_text(tmp_path / "sample.json", "{}")
    monkeypatch.setattr("ludometry.base.files.CONFIG", tmp_path)
    with pytest.raises(lm.InputError, match="never written over"):
        lm.write_text(sample, "")


def test_a_place_that_cannot_be_written(tmp_path):
    with pytest.raises(lm.InputError, match="it is a folder"):
        lm.write_text(tmp_path, "")
    with pytest.raises(lm.InputError, match="a file stands where"):
        lm.write_text(lm.write_text(tmp_path / "a", "") / "b", "")


def test_json_round_trips(tmp_path):
    data = {"n": np.int64(3), "p": Fraction(1, 4), "s": {2, 1}, "t": "雾\x1b\x9b"}
    text = lm.write_json(tmp_path / "a.json", data).read_text(encoding="utf-8")
    assert json.loads(text) == {"n": 3, "p": 0.25, "s": [1, 2], "t": "雾\x1b\x9b"}
    assert "雾\\u001b\\u009b" in text


def test_csv_text_stays_text_and_numbers_stay_numbers(tmp_path):
    cells = [
        ("=SUM(A1)", "'=SUM(A1)"),
        (" @x", "' @x"),
        ("-1+1", "'-1+1"),
        ("＝1", "'＝1"),
        ("\x1b[1m\0", "\\x1b[1m\\x00"),
        ('a,"b"\r\nc', 'a,"b"\nc'),
        (-3, "-3"),
        ("-0.5", "-0.5"),
        (None, ""),
    ]
    path = lm.write_csv(tmp_path / "a.csv", ["+h"], [[given for given, _ in cells]])
    with path.open(encoding="utf-8", newline="") as file:
        assert list(csv.reader(file)) == [["'+h"], [written for _, written in cells]]
