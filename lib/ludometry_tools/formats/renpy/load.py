"""A Ren'Py story from its files."""

from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path

from ludometry.base.errors import InputError, Place, Problem
from ludometry.base.samples import CONFIG
from ludometry.base.words import listed, names
from ludometry.kernel.playable import Playable

from ..given import repeated, unknown
from ..naming import Naming
from ..script.sources import refuse
from ..script.story import Script as Story
from ..script.values import SCALARS
from ..setup import Setup, several
from .builder import build
from .files import game_of
from .game import ParsedGame, PassOver
from .knobs import logic_in

_ASSUMED = (
    "Proofs and exact odds are for one playthrough from the start, with no saving, loading or"
    " rollback. Images and sound are assumed to work."
)


def load_renpy(
    path: str | Path = CONFIG / "night_train.rpy",
    *,
    ending_labels: Iterable[str] = (),
    ending_variable: str | None = None,
    ending_line: bool = False,
    start: str | Iterable[str] | None = None,
    variables: Mapping[str, object] | None = None,
    externals: Mapping[str, object] | None = None,
    affinity: Iterable[str] = (),
    pass_over: Iterable[str] = (),
    python2: bool = False,
) -> Playable:
    """Load a Ren'Py `game` folder or one script, for `sample`, `replay` and the measures.

    The game's Python is read, and never executed. The arguments are those of `load_ink`, with
    labels for knots. `externals` has what a function is to return in place of being worked out,
    as in `{"renpy.input": "Ann"}`. `pass_over` names statements, or lines as `file.rpy:12`, that
    are taken to do nothing. `python2` divides as Ren'Py 7 does.

    >>> lm.sample(lm.load_renpy(), 1, "deterministic").walks[0].path[0]
    'platform.buy-a-ticket'
    """
    path = Path(path)
    game = game_of(path)
    skipping = PassOver(names(pass_over))
    given, answers = several(variables), several(externals)
    reading = ParsedGame(game._replace(python2=game.python2 or python2), skipping, given, answers)
    env = reading.env
    starts = names(start)
    remarks = [_ASSUMED]
    if not (labels := reading.labels):
        fix = "Give the whole game folder, with `label start`."
        refuse(Place(str(path)), "it has no label", fix)
    if starts or "start" not in labels:
        remarks.append(f"Walks start at {listed(starts or labels[:1], 5, 'or')} (--start).")
    flags = [*repeated("--start", starts), *repeated("--pass-over", skipping.wanted)]
    if python2:
        flags.append("--python2")
    starts = starts or ("start" if "start" in labels else labels[0],)
    naming = Naming(names(ending_labels), None, ending_variable, ending_line)

    def way_past(place: Place) -> tuple[str, ...]:
        return "--pass-over", place.seen_from(str(game.folder / "game"))

    setup = Setup(str(path), starts, naming, given, answers, names(affinity), (*flags,), way_past)
    problems = [unknown("start", "label", name, labels) for name in starts if name not in labels]
    problems += [
        Problem("externals", f"the story does not call or read {name!r}")
        for name in answers.keys() - reading.answered
    ]
    problems += [
        Problem(name, "it can be given only numbers, text, true or false")
        for name, values in (given | answers).items()
        if not values or not SCALARS.issuperset(map(type, values))
    ]
    if problems:
        raise InputError(str(path), problems)
    program, left_out = build(reading, setup)
    remarks += left_out
    if unused := set(skipping.wanted) - skipping.used:
        cause = f"the story has no statement or line {min(unused)!r}"
        raise InputError(str(path), [Problem("pass over", cause, "Write a line as script.rpy:12.")])
    if env.python2:
        remarks.append("Its Python is taken to be Python 2, as in Ren'Py 7.")
    files = dict.fromkeys([path, *(Path(name) for name, _ in game.scripts)])
    story = Story(reading.title() or _named(path), files, program, setup, remarks)
    story.again = partial(
        load_renpy,
        ending_labels=naming.nodes,
        ending_variable=ending_variable,
        ending_line=ending_line,
        start=starts,
        variables=variables,
        externals=externals,
        pass_over=skipping.wanted,
        python2=env.python2,
    )
    story.logic_in = logic_in
    return story


def _named(path: Path) -> str:
    whole = path.resolve()
    return whole.parent.name if whole.name == "game" and whole.parent.name else whole.stem
