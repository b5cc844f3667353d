"""The search for typed numbers finds what it should, and only that."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from . import prose

HEADLINES = {"4321", "1234567"}


@pytest.mark.parametrize(
    ("markdown", "number"),
    [
        ("The entropy is 1.5 bits.", "1.5"),
        ("It wins **8** times.", "8"),
        ("## The last 95 actions", "95"),
        ("| Ending | Share |\n|---|---|\n| Home | 503‰ |", "503"),
        (":::{note}\nOnly 7 are left.\n:::", "7"),
        ("```{admonition} After 7 wins\n:class: dropdown\n\nText.\n```", "7"),
        ("Seventeen declarations.", "Seventeen"),
        ("About nine million states.", "million"),
        ("It is $82$.", "82"),
        ("It is `82`.", "82"),
        ("It is {eval}`82`.", "82"),
        ("So $H = 4321$.", "4321"),
        ("$$\nN = 1{,}234{,}567\n$$", "1234567"),
        ("See [the 62 nodes](map.md).", "62"),
        ("<data>1000</data> walks find 5 endings.", "5"),
        ("<data>1000 walks.\n\nThey find 5.", "5"),
        ("<p>\nThey find 5.\n</p>", "5"),
        ("共有62个节点。", "62"),
    ],
)
def test_finds(markdown, number):
    assert [found for found, _ in prose.typed(markdown, HEADLINES)] == [number]


@pytest.mark.parametrize(
    "markdown",
    [
        "# 5. Ten thousand expeditions",
        'It is {eval}`f"{shares[0]:.1f}"`.',
        "It follows <data>volume 3, section 3.1</data>.",
        "<data>4321</data> was published.",
        "1. One step.\n2. Two steps.",
        r"The bound is $\lfloor 1000 \log_2 n \rfloor$, with `seed=1`, in UTF-8.",
        "See [section 9](09-exact-odds.md) and [a post](https://example.org/2015/01).",
        "Counts per thousand, over hundreds of walks.",
        "```{code-cell} ipython3\nwalks = 20_000\n```",
    ],
)
def test_allows(markdown):
    assert prose.typed(markdown, HEADLINES) == []


def test_a_reference_page_may_hold_any_number_but_a_headline():
    found = prose.typed("At most 500 nodes. It gives 4321.", HEADLINES, strict=False)
    assert [number for number, _ in found] == ["4321"]


def test_captions_and_sentences_in_code():
    code = 'draw(x, 40, caption=f"{n:10} of 177")\nnb.say("It is 95.")\nnb.say(f"It is {n + 95}.")'
    assert sorted(number for number, _ in prose.typed_in_code(code)) == ["177", "95"]


def test_expressions_are_found_wherever_they_are_rendered():
    markdown = (
        "{eval}`a` ``{eval}`no` ``\n\n:::{tip}\n| {eval}`b` |\n|---|\n| **{eval}`c` ** |\n:::"
    )
    assert prose.evaluated(markdown) == ["a", "b", "c"]


def test_only_a_name_assigned_after_its_sentence_counts_as_rebound():
    cells = [
        new_code_cell("a = b = c = 1"),
        new_markdown_cell("{eval}`a + b` {eval}`sum(x for x in c)`"),
        new_code_cell("for a in [b for b in c]:\n    x = a\ndef f():\n    c = 2"),
    ]
    assert prose.rebound(cells) == ["a"]
