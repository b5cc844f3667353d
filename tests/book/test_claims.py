"""What a claim says when it fails, and what the rules for claims and settings find."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from book._ext.ludometry_book.quotations import lapses, line_of
from ludometry import notebook as nb
from ludometry.notebook.claims import LAPSED

from . import claims, moved, pages, settings

PAGE = """\
with nb.claim("Half of the walks sail away"):
    assert True

Some walks sink. **Half** of the
[walks](06-story.md) sail away, {eval}`shares["a"]` of <data>1000</data> in all.
"""


def test_a_claim_that_holds_says_nothing(capsys):
    with nb.claim("One is less than two"):
        assert 1 < 2
    assert capsys.readouterr().out == ""


def test_outside_a_notebook_it_raises_with_the_part_that_failed():
    shares = {"home": 497}
    with pytest.raises(AssertionError) as failure, nb.claim("Half of the walks go home"):
        assert shares and 500 <= shares["home"] < 520
    assert str(failure.value).splitlines()[:2] == [
        "This no longer holds: “Half of the walks go home”",
        "It needs 500 <= shares['home'] < 520, but shares['home'] is 497.",
    ]


def test_a_bare_test_gives_its_own_value():
    found = {"b": []}
    with (
        pytest.raises(AssertionError, match=r"but found\['b'\] is \[\]"),
        nb.claim("There are some"),
    ):
        assert found["b"]


def test_a_literal_is_not_said_to_be_itself():
    unseen = ()
    with pytest.raises(AssertionError, match=r"but unseen is \(\)\."), nb.claim("It is unseen"):
        assert unseen == ("truth",)


def test_a_number_is_marked_only_if_it_was_fitted_and_its_page_holds_it():
    """The series printed 1714, and also a count of 178, to which nothing was fitted."""
    [page] = pages.named("08")
    cell = new_code_cell(outputs=[new_output("stream", text="Entropy 1714\nTruth 178")])
    values = moved.in_cell(page, None, cell, [new_output("stream", text="Entropy 1\nTruth 2")])
    claim = moved.Move(pages.address(page), 9, "claim", True, "As printed")
    elsewhere = claim._replace(page="book/13-warning-threshold.md")
    for failed, marks in [(claim, [True, False, True]), (elsewhere, [False, False, True])]:
        lines = moved.listing([*values, failed]).splitlines()
        assert ["[pinned]" in line for line in lines] == marks


def test_values_that_differ_only_near_their_ends_do_not_look_alike():
    shares = dict.fromkeys("abcdefgh", 125)
    with pytest.raises(AssertionError, match="'h': 125"), nb.claim("The last is rare"):
        assert shares == shares | {"h": 1}


def test_advice_is_given_once_and_a_pinned_claim_has_the_last_word(tmp_path):
    (page := tmp_path / "page.md").write_text(PAGE, "utf-8")
    outputs = [
        {"metadata": {LAPSED: {"sentence": words, "pinned": pinned}}, "data": {"text/plain": text}}
        for words, pinned, text in [("in all", True, "A\nUndo"), ("walks sink", False, "B\nReword")]
    ]
    assert lapses(page, [*outputs, {"text": "printed"}]) == [(4, "B"), (5, "A\nUndo")]


def test_a_claim_that_cannot_be_worked_out_fails_too():
    expected = "(?s)could not be checked: KeyError: 'away'.*is pinned"
    with pytest.raises(AssertionError, match=expected), nb.claim("As printed", pinned=True):
        assert {}["away"]


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ("Half of the walks sail away", 4),
        ("sail away, … of 1000 in all", 5),
        ("Half of the walks sink", None),
        ("alks sail away", None),
    ],
)
def test_a_quotation_is_found_through_markup_and_not_in_itself(words, line):
    assert line_of(words, PAGE) == line


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("for x in y:\n    assert x", "Put this under"),
        ('with nb.claim("Half"):\n    assert x', "words or more"),
        ('with nb.claim("No walks sink"):\n    assert x', "does not say"),
        ('with nb.claim("Some walks sink"):\n    x > 1', "Nothing is asserted"),
    ],
)
def test_a_fault_in_a_claim_is_found(code, fault):
    [found] = claims.faults([new_code_cell(code)], PAGE)
    assert fault in found


@pytest.mark.parametrize(
    ("code", "text", "found"),
    [
        ("sample(a, 20_000)\nsample(b, 20000)", "", [20_000]),
        ("WALKS = 50", "In <data>50</data> walks", [50]),
        ("WALKS = 500\nsample(a, WALKS)\n1000 * p / 1000", "In {eval}`WALKS` walks", []),
        ('n = 500\nwith nb.claim("a b c"):\n    assert n < 500', "", []),
    ],
)
def test_a_setting_typed_twice_is_found(code, text, found):
    assert settings.repeated([new_code_cell(code), new_markdown_cell(text)]) == found
