import pytest

from ludometry_tools.findings.keys import FindingKey, numbered

KEYS = {
    "entropy": FindingKey("entropy"),
    "dead end: cellar": FindingKey("dead end", nodes=("cellar",)),
    "loop: hall/stair": FindingKey("loop", nodes=("hall", "stair")),
    "never taken: hall “Wait: no.” #2": FindingKey(
        "never taken", spot="hall “Wait: no.”", number=2
    ),
    "broken: rule toll": FindingKey("broken", "rule toll"),
    "broken: rule toll at bridge.walk": FindingKey("broken", "rule toll", spot="bridge.walk"),
    "error: hall: ran out: of content: after “Go.” #12": FindingKey(
        "error", "ran out: of content", ("hall",), "after “Go.”", 12
    ),
}


@pytest.mark.parametrize("id", KEYS)
def test_a_key_spells_its_id_and_is_read_back_from_it(id):
    assert str(KEYS[id]) == id
    assert FindingKey.parse(id) == KEYS[id]


@pytest.mark.parametrize(
    "id", ["wall: rat #1", "wall: rat #02", "x: a//b: c: d", "broken: a at b at c"]
)
def test_an_odd_id_is_spelt_as_it_was_read(id):
    assert str(FindingKey.parse(id)) == id


def test_a_name_with_a_separator_is_still_recognised():
    loop = FindingKey.parse("loop: act 1/hall/act 1/stair")
    assert loop.is_at("act 1/stair") and not loop.is_at("act 1/cellar")
    broken = FindingKey.parse("broken: lore meeting at dawn at hall.ask")
    assert broken.concerns("lore meeting at dawn") and not broken.concerns("lore meeting at dusk")


def test_only_repeated_keys_are_numbered():
    keys = numbered(FindingKey("error", words) for words in "abaa")
    assert list(map(str, keys)) == ["error: a", "error: b", "error: a #2", "error: a #3"]
