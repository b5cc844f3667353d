"""Runtime monitoring of a bible in ink: a log of what happens where a declaration could be broken.

Only text that may hold a phrase is watched, with whatever may be printed right beside it, so the
rest can still be ignored. The log is a variable of the story's own, since the runtime undoes
whatever it has looked ahead at.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from ludometry.base.graphs import reached, successors_of
from ludometry.engine.analysis.analyses import Analyses
from ludometry.engine.analysis.control_flow import Const, Label, Op
from ludometry.spec.bible import Ask

from ....bible.assertions import Assertion, Missing, Violation
from ....bible.phrases import Phrase, folded, is_blank, opens_markup
from .. import wording
from ..prepared import Prepared
from ..probes import MARK
from ..program import Container, Site, item_at
from ..rewrite import Patches
from ..runtime import Runtime
from .domain import kind_of, pieces_of
from .graph import GraphBuilder, Watchpoint
from .lines import CALL, GLUE, RETURN, in_lines
from .names import BibleNames

LOG = "$log"
_ENTRY, _FIELD = "\ufdd8", "\ufdd9"


class Hook(NamedTuple):
    """An instruction that writes to the log."""

    kind: str
    site: Site
    about: Any


class InkMonitor:
    """The monitor of some assertions. It marks the graph, edits the story and reads the log."""

    def __init__(
        self,
        story: Prepared,
        names: BibleNames,
        builder: GraphBuilder,
        analyses: Analyses,
        all: Sequence[Assertion],
    ) -> None:
        self.story, self.symbols, self.names, self.builder = story, story.symbols, names, builder
        self.watched, self._of = all, analyses.value_analysis.of
        self.hooks: dict[Hook, set[Assertion]] = {}
        #: Those that something in the story could break unseen.
        self.unsure = set[Assertion]()
        self.idle = {each: list(self._idle(each)) for each in all}
        points = builder.flow_graph.points
        watchpoints = [
            watchpoint
            for watchpoint in builder.watchpoints
            if watchpoint.point in analyses.value_analysis.ways
        ]
        self._pieces = {
            watchpoint: pieces_of(self._of(points[watchpoint.point].term))
            for watchpoint in watchpoints
        }
        lines = frozenset[str]().union(*(self._pieces[s] for s in watchpoints if s.kind == "line"))
        self._pieced = {each for each in all if any(p.can_be_pieced(lines) for p in each.says)}
        tests = {each: names.test(each) for each in all}
        breakable = [each for each in all if 0 in analyses.value_analysis.sides(tests[each])]
        beside = {each: self._beside(each, analyses.value_analysis.ways) for each in breakable}
        for watchpoint in watchpoints:
            point = points[watchpoint.point]
            if found := [
                e for e in breakable if watchpoint in beside[e] or self._concerns(e, watchpoint)
            ]:
                self._hook(watchpoint, found)
                point.term = Op("all", (point.term, *(tests[each] for each in found)))
                point.kind = "note"
                point.label = ("watched", (frozenset(found), watchpoint.point))
        self._numbered = list(self.hooks)

    def _idle(self, each: Assertion) -> Iterator[Missing]:
        """An assertion's phrases and tags that are nowhere in the text, reachable or not."""
        symbols = self.symbols
        texts = {item for _, item in symbols.root.items() if type(item) is str}
        pieces = [*(text[1:] for text in texts if text[0] == "^"), *self.story.lists.named]
        pieces += pieces_of(
            [0, *(a for held in self.builder.flow_graph.starts.values() for a in held)]
        )
        yield from (Missing("phrase", p.written) for p in each.says if not p.may_be_in(pieces))
        if each.forbids and not any(_may_be(each.forbids, tag) for tag in symbols.tags):
            yield Missing("tag", each.forbids, [re.split("[:=]", tag)[0] for tag in symbols.tags])

    def _concerns(self, each: Assertion, watchpoint: Watchpoint) -> bool:
        """Whether an assertion could be broken at a point."""
        pieces = self._pieces[watchpoint]
        if watchpoint.kind in ("line", "choice") and each.says:
            pieced = watchpoint.kind == "line" and each in self._pieced
            return pieced or any(phrase.may_be_in(pieces) for phrase in each.says)
        if watchpoint.kind == "choice" and each.forbids:
            # A tag that a function adds to a choice is among the pieces of its text.
            added = Phrase(each.forbids.lstrip("# ") or each.forbids).may_be_in(pieces)
            return added or any(_may_be(each.forbids, tag) for tag in _choice_tags(watchpoint.site))
        if watchpoint.kind == "tag" and each.forbids:
            tag = wording.tag_at(*watchpoint.site)
            made = pieces_of(self._of(watchpoint.about))
            may_be = _may_be(each.forbids, tag) and Phrase(each.forbids).may_be_in(made)
            return _is(each.forbids, tag) or may_be
        if watchpoint.kind in ("leap", "entry") and each.enters:
            home = self.symbols.nodes[each.enters]
            outside = watchpoint.kind == "entry" or home not in watchpoint.site[0].ancestors()
            return outside and home in watchpoint.about.ancestors()
        return watchpoint.kind == "rest" and each.kind == "domain"

    def _beside(self, each: Assertion, ways: dict[int, list[int]]) -> set[Watchpoint]:
        """What may be printed next to a phrase at the edge of its piece, and so join its word."""
        points = self.builder.flow_graph.points
        lines = {
            watchpoint.point: watchpoint for watchpoint in self._pieces if watchpoint.kind == "line"
        }
        terms = {number: points[number].term for number in lines}
        fixed = {n: term.value for n, term in terms.items() if isinstance(term, Const)}
        words = {n: text for n, text in fixed.items() if not is_blank(text)}
        if each.says and any(map(opens_markup, words.values())):
            # Where that markup ends can be told only from all that is printed.
            return set(lines.values())
        edges = [
            number
            for number, watchpoint in lines.items()
            if self._concerns(each, watchpoint)
            and not any(phrase.is_in(f"x{words.get(number, '')}x") for phrase in each.says)
        ]

        def spread(links: Callable[[int], list[int]]) -> dict[int, int]:
            """The points on one side of those, as far as the next words or menu."""
            first = (later for number in edges for later in links(number))
            return reached(
                first, lambda n: () if n in words or points[n].kind == "menu" else links(n)
            )

        back = successors_of((later, number) for number in ways for later in ways[number])
        return {lines[n] for n in spread(ways.__getitem__) | spread(back) if n in lines}

    def _hook(self, watchpoint: Watchpoint, found: list[Assertion]) -> None:
        term = self.builder.flow_graph.points[watchpoint.point].term
        printed = term.args[0] if isinstance(term, Op) else 0
        kinds = set(map(kind_of, self._of(printed))) - {"failure"}
        if watchpoint.kind == "line" and kinds & {"void", "divert"}:
            # Adding one of these to the log would be an error of our own making.
            self.unsure.update(found if kinds - {"void", "divert"} else ())
        elif watchpoint.kind in ("line", "tag", "leap"):
            hook = Hook(
                watchpoint.kind, watchpoint.site, watchpoint.kind == "leap" and watchpoint.about
            )
            self.hooks.setdefault(hook, set()).update(found)
        if watchpoint.kind == "tag":
            tag = wording.tag_at(*watchpoint.site)
            self.unsure.update(each for each in found if not _is(each.forbids, tag))

    def _asks(self, hook: Hook) -> list[Ask]:
        return sorted({ask for each in self.hooks[hook] for ask in each.asks.values()})

    def edit(self, patches: Patches) -> None:
        patches[self.symbols.preamble].after += ["^", {"VAR=": LOG}]
        for number, hook in enumerate(self._numbered):
            item = item_at(hook.site)
            values = list(map(self._read, self._asks(hook)))
            if item == "out":
                heard = _logged(str(number), [[{"VAR?": "$heard"}], *values])
                patches[hook.site].before += ["du", {"temp=": "$heard"}, *heard]
                continue
            first: list[Any] = ["^"]
            if hook.kind == "leap" and hook.about and (item == "->->" or item.get("var")):
                target = {"VAR?": "$heard" if item == "->->" else item.get("->", item.get("->t->"))}
                first = [target, {"^->": hook.about.path}, "=="]
            kept = ["du", {"temp=": "$heard"}] if item == "->->" else []
            patches[hook.site].before += [
                "ev",
                *kept,
                *_logged(str(number), [first, *values]),
                "/ev",
            ]
        hooked = {hook.site for hook in self.hooks}
        if any(self.symbols.scope(container) in self.symbols.functions for container, _ in hooked):
            for site in self.symbols.calls:
                patches[site].before += _logged(CALL, [])
                patches[site].after += _logged(RETURN, [])
        slots = (slot for slot, sites in self.builder.pieces.items() if sites & hooked)
        for site in {site for slot in slots for site in self.builder.brackets[slot]}:
            word = item_at(site)
            mark = ["ev", *_logged(word, []), "/ev"]
            if word in ("str", "#"):
                patches[site].after += mark
            else:
                patches[site].before += mark

    def _read(self, ask: Ask) -> list[Any]:
        place = ask.kind == "visited" and self.names.places[ask.name]
        return [{"CNT?": place.path} if place else {"VAR?": ask.name}]

    def _now(self, runtime: Runtime, each: Assertion) -> Any:
        """The values by which the present state breaks an assertion, or None if it holds."""

        def printed(ask: Ask) -> str:
            place = ask.kind == "visited" and self.names.places[ask.name]
            value = runtime.visits(place.path) if place else runtime.held(ask.name)
            return str(value).lower() if isinstance(value, bool) else str(value)

        return each.broken_by(lambda ask: self.names.answer(ask, printed(ask)))

    def entering(self, runtime: Runtime, node: str) -> Iterator[Label]:
        """What the game breaks by sending the story to a node."""
        for each in self.watched:
            entered = each.enters in (node, node.partition(".")[0])
            if entered and (answers := self._now(runtime, each)) is not None:
                place = self.story.locate("node", node)
                yield "broken", Violation(each, node, place=place).given(answers)

    def after(
        self, runtime: Runtime, last: str, offers: dict[str, dict[str, Any]]
    ) -> Iterator[Label]:
        """What a turn broke, that began with the step `last` and ends with these choices."""
        yield from self._in_log(runtime.held(LOG) or "")
        options, locate = self.story.outline.options, self.story.locate
        for each in self.watched:
            found = []
            if each.kind == "domain" and not runtime.error:
                found.append(Violation(each, options[last].node if last in options else ""))
            for step, choice in offers.items():
                words = MARK.sub("", choice["text"])
                option = self.story.outline.option_of(step)
                tagged = each.forbids and any(_is(each.forbids, t) for t in choice.get("tags", ()))
                if tagged or any(phrase.is_in(words) for phrase in each.says):
                    node, text = options[option]
                    found.append(Violation(each, node, text, option, locate("option", option)))
            if found and (answers := self._now(runtime, each)) is not None:
                yield from (("broken", offence.given(answers)) for offence in found)

    def _in_log(self, log: str) -> Iterator[Label]:
        entries = list(self._entries(log))
        places = in_lines([piece for piece, _, _ in entries])
        for (piece, hook, values), place in zip(entries, places, strict=True):
            if hook is None:
                continue
            words = wording.tag_at(*hook.site) if hook.kind == "tag" else piece
            printed = dict(zip(self._asks(hook), values[1:], strict=True))
            for each in self.hooks[hook]:
                if hook.kind == "line":
                    met = place is not None and any(phrase.ends_in(*place) for phrase in each.says)
                else:
                    met = values[0] != "false" if hook.kind == "leap" else _is(each.forbids, words)
                if met:
                    answers = each.broken_by(lambda a, p=printed: self.names.answer(a, p[a]))  # type: ignore[misc]
                    if answers is not None:
                        yield "broken", self._offence(each, hook.site, words).given(answers)

    def _entries(self, log: str) -> Iterator[tuple[str, Hook | None, list[str]]]:
        """What each entry of the log printed, its hook and the values that were noted with it."""
        depth, tagging = 0, False
        for entry in log.split(_ENTRY)[1:]:
            mark, *values = entry.split(_FIELD)
            hook = self._numbered[int(mark)] if values else None
            # What goes into a string or a tag is not yet said.
            depth += (mark == "str") - (mark == "/str")
            tagging = mark == "#" or tagging and mark not in ("/#", "/str")
            if depth or tagging and not (hook and hook.kind == "tag"):
                continue
            if hook and hook.kind == "line":
                item = item_at(hook.site)
                yield {"out": values[0], "<>": GLUE}.get(item, item.removeprefix("^")), hook, values
            else:
                yield mark if mark in (CALL, RETURN) else "", hook, values

    def _offence(self, each: Assertion, site: Site, words: str) -> Violation:
        places, printed = self.story.places, item_at(site) == "out"
        words = places.words_before(site) + " …" if printed else words
        words = self.symbols.after(site[0]) if each.enters else words.strip()
        return Violation(
            each, places.holder(site[0]), words, None, places.beside(places.line(site))
        )


def _logged(mark: str, values: list[list[Any]]) -> list[Any]:
    added = [word for value in values for word in (f"^{_FIELD}", "+", *value, "+")]
    return [{"VAR?": LOG}, f"^{_ENTRY}{mark}", "+", *added, {"VAR=": LOG, "re": True}]


def _is(name: str | None, tag: str) -> bool:
    """Whether a tag has a name. `# crime` and `# crime: theft` are both the tag `crime`."""
    wanted = folded(name or "").lstrip("# ")
    return bool(wanted and re.match(rf"{re.escape(wanted)}\s*($|[:=\s])", folded(tag)))


def _may_be(name: str, tag: str) -> bool:
    """Whether a tag may have a name, once its braces are filled in."""
    fixed, brace, _ = folded(tag).partition("{")
    return _is(name, fixed) or bool(brace) and folded(name).lstrip("# ").startswith(fixed.strip())


def _choice_tags(site: Site) -> Iterator[str]:
    container, index = site
    start = wording.opening(container.content, index - 1)
    yield from (
        wording.tag_at(container, n) for n in range(start, index) if container.content[n] == "#"
    )
    for part in container.content[start:index], [container.named.get("s")]:
        inner = (c for top in part if isinstance(top, Container) for c in top.descend())
        yield from (tag for c in inner for tag in wording.tags(c))
