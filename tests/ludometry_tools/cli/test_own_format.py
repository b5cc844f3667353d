"""A format that the library has never heard of goes through every command on stories.

The page on formats prints the story and its two classes from this file.
"""

import inspect
import re
from dataclasses import replace
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

import ludometry as lm
from ludometry_tools.formats import registry

HOUSE = """\
hall: A cold hall, with a stair and a trapdoor.
- Climb > attic
- Drop > cellar
attic: Dust, and a skylight.
- Go back down > hall
- Squeeze out > roof!
cellar: The trapdoor slams.
roof!: Stars.
garden!: Nobody has come here in years.
"""


class Rooms:
    """A story: all that it contains, and a way to begin."""

    seed, step_limit = 1, 100

    def __init__(self, path):
        self.files, self.texts, self.doors, self.lines = [path], {}, {}, {}
        options = {}
        for number, line in enumerate(Path(path).read_text("utf-8").splitlines(), 1):
            if room_line := re.fullmatch(r"(\S+): (.*)", line):
                room, self.texts[room] = room_line.groups()
                self.doors[room], self.lines["node", room] = {}, number
            elif self.doors and (door := re.fullmatch(r"- (.*) > (\S+)", line)):
                step = f"{room}.{door[1].split()[0].lower()}"
                self.doors[room][step], self.lines["option", step] = door[2], number
                options[step] = lm.Choice(room, door[1])
            else:
                raise ValueError(f"line {number}: this is neither a room nor a door")
        endings = {room: room.rstrip("!") for room in self.texts if room.endswith("!")}
        links = tuple((a, b, step) for a in self.doors for step, b in self.doors[a].items())
        if lost := sorted({to for _, to, _ in links} - self.texts.keys()):
            raise ValueError(f"there is no room called {lost[0]}")
        finals = {room: room for room in endings}
        self.outline = lm.Outline(
            Path(path).stem, tuple(self.texts), options, endings, links=links, finals=finals
        )

    def begin(self, dice):
        return Visit(self, self.outline.nodes[0])

    def locate(self, kind, name):
        line = self.lines.get(("node" if kind == "ending" else kind, name))
        return lm.Place(str(self.files[0]), line)


class Visit:
    """One playthrough, under way."""

    def __init__(self, story, room):
        self.story, self.room = story, room

    @property
    def options(self):
        return list(self.story.doors[self.room])

    def take(self, index):
        self.room = self.story.doors[self.room][self.options[index]]

    def gain(self, index):
        return 0

    def scene(self):
        labels = tuple(self.story.outline.options[step].text for step in self.options)
        return lm.Scene(self.room, self.story.texts[self.room], labels, {})

    def finish(self, path):
        if self.room in self.story.outline.endings:
            return lm.Walk(path, "ending", self.room, self.room)
        return lm.Walk(path, "step_limit" if self.options else "dead_end", self.room)


class KeyedVisit(Visit):
    def copy(self):
        return type(self)(self.story, self.room)

    @property
    def key(self):
        return self.room  # with every variable, if there were any


class KeyedRooms(Rooms):
    def begin(self, dice):
        return KeyedVisit(self, self.outline.nodes[0])


@pytest.fixture(autouse=True)
def _registered(run, monkeypatch):
    monkeypatch.setitem(registry.FORMATS, "rooms", None)
    lm.register_format("rooms", Rooms, ".rooms")
    Path("house.rooms").write_text(HOUSE, "utf-8")


def test_check_finds_the_dead_end_and_the_lost_room_at_their_lines(run):
    found = {f["id"]: f for f in run("check house.rooms --json").json["findings"]}
    assert found["dead end: cellar"]["places"] == [{"file": "house.rooms", "line": 7}]
    assert found["dead end: cellar"]["path"] == ["hall.drop"]
    assert [f["places"][0]["line"] for f in found.values()] == [7, 9]
    done = run("check house.rooms --strict")
    assert done.status == 1 and done.out.startswith("house.rooms:7: fault: A dead end at cellar")


def test_a_baseline_holds_it(run):
    assert run("check house.rooms --write-baseline known.json").status == 0
    assert run("check house.rooms --baseline known.json --seed 9000").status == 0
    Path("house.rooms").write_text(HOUSE + "shed: Rakes.\n", "utf-8")
    done = run("check house.rooms --baseline known.json")
    assert done.status == 1 and done.out.startswith("house.rooms:10: new warning")


def test_coverage_and_the_odds_worked_by_hand(run):
    covered = run("coverage house.rooms --json").json
    assert [item["id"] for item in covered["nodes"]["missed"]] == ["garden!"]
    assert covered["nodes"]["never"] is None  # a sample proves nothing out of reach
    # p = 1/4 + p/4, so a third of walks reach the roof.
    low, high = run("endings house.rooms --json").json["sampled_intervals"]["roof!"]
    assert low < 1 / 3 < high


def test_replay(run):
    done = run("replay house.rooms hall.climb attic.squeeze")
    assert done.status == 0 and "Squeeze out" in done.out and "Stars." in done.out


def page():
    return BeautifulSoup(Path("report.html").read_text("utf-8"), "html.parser")


@pytest.mark.parametrize("links", [True, False])
def test_the_report_has_a_map_even_if_no_links_are_listed(run, links):
    house = Rooms("house.rooms")
    house.outline = house.outline if links else replace(house.outline, links=())
    lm.register_format("rooms", lambda path: house, ".rooms")
    assert run("report house.rooms").status == 0
    drawn = page().select_one("#map svg").get_text(" ")
    assert {"hall", "attic", "cellar", "garden"} <= set(re.findall(r"\w+", drawn))
    assert "dead end" in page().select_one("#map").get_text(" ")


@pytest.mark.parametrize("command", ["check --verbose", "coverage", "endings", "replay", "report"])
def test_there_is_no_word_of_another_format(run, command):
    done = run(f"{command} house.rooms")
    said = done.out + done.err
    if command == "report":
        said += page().body.get_text(" ")
    assert done.status == 0 and not re.findall(r"(?i)\b(?:ink|knot|stitch|divert)", said)


def test_its_own_errors_are_passed_on(run):
    Path("house.rooms").write_text(HOUSE + "what?\n", "utf-8")
    done = run("check house.rooms")
    assert done.status == 2 and "house.rooms: line 10: this is neither a room" in done.err


def test_the_file_that_the_page_describes_serves_the_command(spawn):
    engine = inspect.getsource(Rooms) + inspect.getsource(Visit)
    head = "import re\nfrom pathlib import Path\nimport ludometry as lm\n"
    Path("rooms.py").write_text(f"{head}{engine}lm.register_format('rooms', Rooms, '.rooms')\n")
    out, _ = spawn("check house.rooms", env={"LUDOMETRY_FORMATS": "rooms.py"}).communicate()
    assert b"house.rooms:7: fault" in out


def test_a_mistake_in_the_readers_engine_is_placed_there(spawn):
    Path("tools").mkdir()
    Path("tools/engine.py").write_text("def load(path):\n    return {}['hall']\n")
    text = "import engine, ludometry as lm\n"
    text += "lm.register_format('r', engine.load, '.rooms')\n"
    Path("tools/rooms.py").write_text(text)
    process = spawn("check house.rooms", env={"LUDOMETRY_FORMATS": "tools/rooms.py"})
    assert b"engine.py:2: your format raised KeyError" in process.communicate()[1]
    assert process.returncode == 2


def test_the_same_error_in_a_second_room_is_new(run, monkeypatch):
    def finish(self, path):
        outcome = "step_limit" if self.options else "error" if "!" not in self.room else "ending"
        ending, error = (self.room, None) if outcome == "ending" else (None, "no floor")
        return lm.Walk(path, outcome, self.room, ending, error)

    monkeypatch.setattr(Visit, "finish", finish)
    monkeypatch.setattr(Rooms, "spec", "an attribute of the reader's own", raising=False)
    run("check house.rooms --write-baseline known.json")
    Path("house.rooms").write_text(HOUSE.replace("> hall", "> well") + "well: Deep.\n", "utf-8")
    new = run("check house.rooms --baseline known.json --json").json["changes"]["new"]
    assert [finding["id"] for finding in new] == ["error: well: no floor"]


def test_with_a_copy_and_a_key_it_gets_exact_answers(run):
    lm.register_format("rooms", KeyedRooms, ".rooms")
    data = run("endings house.rooms --json").json
    assert data["exact_distribution"] == pytest.approx({"roof!": 1 / 3, "garden!": 0})
    assert [(t["nodes"], t["path"]) for t in data["dead_ends"]] == [(["cellar"], ["hall.drop"])]
    assert run("reach house.rooms garden! --json").json["status"] == "never"
    assert run("check house.rooms --json").json["failures"] == 0
    assert [part.node for part in lm.decisions(KeyedRooms("house.rooms"))] == ["hall", "attic"]


def test_a_key_that_leaves_something_out_fails_a_hard_check(run, monkeypatch):
    lm.register_format("rooms", KeyedRooms, ".rooms")
    Path("house.rooms").write_text("a: A\n- On > b\nb: B\n- On > c!\nc!: C\n", "utf-8")
    monkeypatch.setattr(KeyedVisit, "options", property(lambda v: ["a.on"] * (v.room != "c!")))
    monkeypatch.setattr(
        KeyedVisit, "take", lambda v, _: setattr(v, "room", {"a": "b", "b": "c!"}[v.room])
    )
    monkeypatch.setattr(KeyedVisit, "key", 0)
    done = run("endings house.rooms")
    assert done.status == 1 and "the sample agrees with the exact odds" in done.err


@pytest.mark.parametrize(("story", "kept"), [(Rooms, "undecided"), (KeyedRooms, "kept")])
def test_a_bible_is_broken_by_a_sample_and_kept_only_by_a_search(story, kept, monkeypatch):
    monkeypatch.setattr("ludometry_tools.measures.reach._WALKS", 100)
    bible = {
        "lore": [{"id": "sky", "says": "STARS", "known_when": "visited(cellar)"}],
        "rules": [{"id": "up", "enters": "roof!", "unless": "visited(attic)"}],
    }
    up, sky = lm.dissonance(story("house.rooms"), bible=lm.load_bible(bible)).declarations
    assert (up.status, sky.status, sky.path) == (kept, "broken", ("hall.climb", "attic.squeeze"))
    assert lm.reach(story("house.rooms"), "roof!").status == "reachable"
    assert lm.reach(story("house.rooms"), "garden!").status == kept.replace("kept", "never")
