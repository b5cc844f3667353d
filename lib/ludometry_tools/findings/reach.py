"""What is proved out of reach and, where that is undecided, what no walk reached: by cause."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from math import inf

from ludometry.base.words import clipped, code, listed, one_in, some
from ludometry.kernel.playable import Path
from ludometry.measures.coverage import Kind

from .entries import suggestion, unlinked
from .facts import StoryFacts
from .model import Finding
from .stops import errors, not_understood, state_of, trap_id

#: How the id of a finding begins, for each kind of thing, whether it is proved or only sampled.
UNREACHED = {"option": "never taken: ", "node": "never entered: ", "ending": "never reached: "}
#: If so many walks came to a place and all passed something by, chance is a poor explanation.
_MANY = 100
#: Past this many, a dead option is only listed, and so its path is not looked for.
_MOST_TRACED = 200
_THE_REST = "unseen"
#: The topic of what went unseen because it was to be avoided.
AVOIDED = "avoided"


class Reach:
    """A door is an option that is never taken, at a node that is reached."""

    def __init__(self, facts: StoryFacts) -> None:
        self.facts, self.outline = facts, facts.outline
        self.nodes = dict.fromkeys(self._lost("node"))
        doors = [s for s in self._lost("option") if self.outline.options[s].node not in self.nodes]
        self.doors = facts.keys(doors)
        self.behind: dict[tuple[str, str], list[str]] = {}
        for source, target, step in self.outline.links:
            way = ("option", step) if step in self.doors else ("node", source)
            self.behind.setdefault(way, []).append(target)
        #: The finding that accounts for each node, once it has one.
        self.told: dict[str, Finding] = {}
        self._whole = self.outline.nouns.get("whole", "node")

    def _lost(self, kind: Kind) -> list[str]:
        return [i.id for i in self.facts.coverage.of(kind) if i.status in ("never", "unseen")]

    def proved(self, kind: str, name: str) -> bool:
        return self.facts.items[kind, name].status == "never"

    def findings(self) -> list[Finding]:
        """Doors first, the busiest first, and then the nodes that no door accounts for."""
        facts, found = self.facts, list[Finding]()
        doors = sorted(
            self.doors, key=lambda s: -inf if self.proved("option", s) else -self._came(s)
        )
        for number, step in enumerate(doors):
            dead = self.proved("option", step)
            door = self._dead(step, number < _MOST_TRACED) if dead else self._passed(step)
            found += door, *self._beyond(("option", step), door)
        if apart := unlinked(facts):
            found.append(advice := suggestion(facts, apart))
            for node in (node for node in apart if node not in self.told):
                self.told[node] = first = self._finding(
                    "node", node, self._lost_title(node), "Nothing leads there.", cause=advice.id
                )
                found += first, *self._beyond(("node", node), first)
        for node in sorted(self.nodes, key=self._order):
            if node not in self.told:
                self.told[node] = first = self._node(node)
                found += first, *self._beyond(("node", node), first)
        found += map(self._ending, self._lost("ending"))
        if quiet := [f for f in found if f.topic in (_THE_REST, AVOIDED)]:
            found.append(_the_rest(facts, quiet))
        return found

    def avoided(self, kind: Kind, name: str) -> bool:
        """Whether walks were kept from it, or from the way to it. It needs `findings` first."""
        outline = self.outline
        if kind == "node":
            return name in self.told and self.told[name].topic == AVOIDED
        if kind == "option":
            return (
                name in self.facts.sample.avoided
                or self.avoided("node", outline.options[name].node)
                or name in outline.under
                and self.avoided("option", outline.under[name])
            )
        ways = [(node, step) for ending, node, step in outline.named_at if ending == name]
        ways = ways or [(node, None) for node, ending in outline.finals.items() if ending == name]
        return bool(ways) and all(
            self.avoided("option", step) if step else self.avoided("node", node)
            for node, step in ways
        )

    def _came(self, step: str) -> int:
        return self.facts.entered(self.outline.options[step].node)

    def _busiest_way(self, node: str) -> str:
        return max(self.facts.ways_in.get(node, [node]), key=self.facts.entered)

    def _order(self, node: str) -> tuple[int, bool]:
        return -self.facts.entered(self._busiest_way(node)), node in self.facts.ways_in

    def _lost_title(self, node: str) -> str:
        if not self.proved("node", node):
            return f"No walk enters {node}"
        noun = self.outline.noun("part") if node in self.outline.parts else self._whole
        return f"The {noun} {node} can never be reached"

    def _beyond(self, way: tuple[str, str], cause: Finding) -> Iterator[Finding]:
        queue = list(self.behind.get(way, ()))
        for node in queue:
            if node in self.nodes and node not in self.told:
                self.told[node] = self._finding(
                    "node",
                    node,
                    self._lost_title(node),
                    f"It lies beyond {code(way[1])}.",
                    serious=cause.serious or self.proved("node", node),
                    cause=cause.id,
                )
                if cause.topic == AVOIDED and not self.proved("node", node):
                    self.told[node] = replace(self.told[node], topic=AVOIDED)
                yield self.told[node]
                queue += self.behind.get(("node", node), ())

    def _finding(
        self, kind: str, name: str, title: str, detail: str, serious: bool = True, cause: str = ""
    ) -> Finding:
        proved = {"option": "dead option", "node": "unreachable nodes"}[kind] * self.proved(
            kind, name
        )
        return Finding(
            "warning" if serious else "note",
            proved or ("passed by" if serious else _THE_REST),
            name,
            title,
            detail,
            seen=None if proved else 0,
            id=UNREACHED[kind] + (self.doors[name] if kind == "option" else name),
            places=self.facts.places(kind, name),
            cause=cause or ("" if serious else _THE_REST),
        )

    def _dead(self, step: str, traced: bool) -> Finding:
        facts, node, noun = self.facts, self.outline.options[step].node, self.outline.noun("option")
        title = f"The {noun} {facts.option(step)} is never on offer"
        if (above := self.outline.under.get(step)) in self.doors:
            detail, cause = f"It stands under {facts.option(above)}.", self.doors[above]
            return self._finding("option", step, title, detail, cause=UNREACHED["option"] + cause)
        if first := self._closed_menus.get(self.outline.menu_of(step)):
            detail = (
                f"No playthrough comes to its menu in {code(node)}. Look above the menu for a"
                " condition that is never met, or a way out that always comes first."
            )
            cause = UNREACHED["option"] + self.doors[first] if step != first else ""
            return self._finding(
                "option", step, title, detail, cause=self._blocked.get(step, cause)
            )
        path, gate = self._way_to_menu(step) if traced else None, facts.gate(step)
        where = code(node) if facts.spec else f"its menu in {code(node)}"
        detail = f"No playthrough comes to {where} with {code(step)} on offer."
        if gate and (facts.spec or path is not None):
            detail = (
                f"The {noun} `{step}` needs `{clipped(gate, 400)}`, which is false in every"
                f" playthrough that comes to {where}."
            )
        if gate and path is not None and (state := state_of(gate, facts.replay(path).last.values)):
            detail += (
                f" The {'one shown' if facts.exact.reason else 'shortest'} arrives with `{state}`."
            )
        cause = self._traps.get(node, "") * bool(facts.spec) or self._blocked.get(step, "")
        return replace(self._finding("option", step, title, detail, cause=cause), path=path)

    @cached_property
    def _closed_menus(self) -> dict[str, str]:
        """The first option of each menu that is all dead, though one option has no condition."""
        menus: dict[str, list[str]] = {}
        for step in self.outline.options if self.outline.menus else ():
            menus.setdefault(self.outline.menu_of(step), []).append(step)
        return {
            menu: steps[0]
            for menu, steps in menus.items()
            if all(step in self.doors and self.proved("option", step) for step in steps)
            and not all(map(self.facts.gate, steps))
        }

    def _way_to_menu(self, step: str) -> Path | None:
        """A route that stops in front of an option's menu, if one is known."""
        facts, menu, node = self.facts, self.outline.menu_of(step), self.outline.options[step].node
        if state_graph := facts.explored.part:
            states = state_graph.where(lambda spot: (spot.kind, spot.about) == ("menu", menu))
            if states.any():
                return state_graph.way_into(states)
        if facts.spec and not facts.exact.reason:
            return facts.explored.way_to(("node", node))
        return self._arrivals.get(node) if facts.spec else None

    @cached_property
    def _traps(self) -> dict[str, str]:
        """By node, the dead end or loop whose every way out is a door, and so the same thing."""
        exits: dict[str, set[str]] = {}
        for source, target, step in self.outline.links:
            if step not in self.doors:
                exits.setdefault(source, set()).add(target)
        exact, found = self.facts.exact, dict[str, str]()
        for topic, traps in (("loop", exact.loops), ("dead end", exact.dead_ends)):
            for trap in traps or ():
                if all(exits.get(node, set()) <= set(trap.nodes) for node in trap.nodes):
                    found |= dict.fromkeys(trap.nodes, trap_id(topic, trap))
        return found

    def _passed(self, step: str) -> Finding:
        node = self.outline.options[step].node
        title = f"No walk takes {self.facts.option(step)} in {node}"
        if self.avoided("option", step):
            found = self._finding("option", step, title, "It was to be avoided.", serious=False)
            return replace(found, topic=AVOIDED)
        found = self._passed_by(node, "option", step, title, f"took {self.facts.named(step)}")
        return (
            replace(found, cause=self._blocked.get(step, found.cause)) if found.serious else found
        )

    @cached_property
    def _blocked(self) -> dict[str, str]:
        """The id of the error that an option's being shut leads to, or that always follows it."""
        found, walks = dict[str, str](), self.facts.sample.walks
        onward = {step for w in walks for step in (w.path[:-1] if w.error else w.path)}
        for error, failure in zip(errors(self.facts), self.facts.failures, strict=True):
            failed = failure.walks or filter(None, [failure.searched])
            last = {walk.path[-1] for walk in failed if walk.path} - onward
            # A menu that is only sometimes empty does not explain an option that is always shut.
            shut = failure.message.shut
            shut = shut if all(step in self.doors for step in shut) else ()
            found |= dict.fromkeys([*shut, *last], error.id)
        return found

    def _passed_by(self, node: str, kind: str, name: str, title: str, did: str) -> Finding:
        came = self.facts.entered(node)
        detail = (
            f"Of the {some(came, 'walk')} that came to {code(node)}, none {did}. Look for a"
            " condition that is hard or impossible to meet, or a way out that always comes first."
        )
        found = self._finding(kind, name, title, detail, came >= _MANY)
        return replace(found, path=self._arrivals.get(node)) if found.serious else found

    @cached_property
    def _arrivals(self) -> dict[str, Path]:
        """For each node, the shortest route found to a menu in it."""
        outline, found = self.outline, dict[str, tuple[int, Path]]()
        for walk in self.facts.sample.walks[:2000]:
            for length, step in enumerate(walk.path):
                choice = outline.options.get(outline.option_of(step))
                if choice and (choice.node not in found or length < found[choice.node][0]):
                    found[choice.node] = length, walk._replace(path=walk.path[:length]).route
        return {node: route for node, (_, route) in found.items()}

    def _node(self, node: str) -> Finding:
        way, link = self._busiest_way(node), self.outline.nouns.get("link", "option")
        if self.proved("node", node):
            return self._shut_out(node, way, link)
        if self.facts.entered(way):
            title = f"No walk goes from {way} to {node}"
            found = self._passed_by(way, "node", node, title, f"entered {code(node)}")
            return self._after_an_error(found, node)
        # With no links listed, there is no telling whether anything leads here.
        orphan = bool(self.outline.links) and node not in self.facts.ways_in
        detail = f"No plain {link} leads there." if orphan else "It may be rare or out of reach."
        return self._finding("node", node, f"No walk enters {node}", detail, orphan)

    def _shut_out(self, node: str, way: str, link: str) -> Finding:
        if way == node or way in self.nodes:
            detail = f"No {link} leads to {code(node)} from a {self._whole} that can be reached."
            fix = f"Add one, or cut the {self._whole}."
            return self._finding("node", node, f"Nothing leads to {node}", f"{detail} {fix}")
        detail = (
            f"There is a way from {code(way)}, and no playthrough takes it. Look for a condition"
            " that is never met there, or a way out that always comes first."
        )
        found = self._finding("node", node, f"No playthrough goes from {way} to {node}", detail)
        return self._after_an_error(found, node)

    def _after_an_error(self, found: Finding, node: str) -> Finding:
        steps = [step or "" for _, to, step in self.outline.links if to == node]
        blocked = found.serious and all(step in self._blocked for step in steps)
        return replace(found, cause=self._blocked[steps[0]]) if blocked else found

    def _ending(self, ending: str) -> Finding:
        facts, name = self.facts, self.facts.endings.names[ending]
        nodes = [node for node, final in self.outline.finals.items() if final == ending]
        nodes = nodes or [node for named, node, _ in self.outline.named_at if named == ending]
        causes = [self.told[node] for node in nodes if node in self.told]
        found = Finding(
            "fault",
            "unreachable ending",
            ending,
            f"The ending {name} cannot be reached",
            f"It is written at {listed(map(code, nodes))}, "
            + ("where no playthrough comes." if causes else "and no playthrough ends with it.")
            if nodes or not facts.spec
            else f"No node has `ending: {ending}`. Write one, or take the ending off the list.",
            id=UNREACHED["ending"] + ending,
            places=facts.places("node", *nodes) if nodes else facts.places("ending", ending),
            cause=next((cause.id for cause in causes if cause.serious), ""),
        )
        if self.proved("ending", ending):
            return found
        if self.avoided("ending", ending):
            title = f"No walk reached the ending {name}, as its way was avoided"
            return replace(
                found, severity="note", topic=AVOIDED, title=title, detail="", cause=_THE_REST
            )
        return replace(
            found,
            severity="warning",
            topic="unseen ending",
            title=f"No walk reached the ending {name}",
            detail="It may be rare or out of reach: a sample cannot tell which.",
            seen=0,
        )


def _the_rest(facts: StoryFacts, quiet: list[Finding]) -> Finding:
    noun, unseen = facts.outline.noun, facts.coverage.of(status="unseen")
    amounts = [
        some(count, noun(kind), facts.outline.nouns.get(f"{kind}s", ""))
        for kind in ("node", "option")
        if (count := sum(item.kind == kind for item in unseen))
    ]
    return Finding(
        "note",
        _THE_REST,
        "",
        f"In all, no walk saw {listed(amounts)}",
        "What lies beyond places that few walks came to may be rare or out of reach. The command"
        " `coverage` lists it all, as does a report, and `--strategy seek` looks harder.",
        seen=0,
        places=quiet[0].places,
        marginal=True,
    )


def excused(facts: StoryFacts, found: Iterable[Finding]) -> Iterator[Finding]:
    """What no walk saw is no warning, if it may lie where we did not go."""
    stopped, left_out = not_understood(facts), set[str]()
    for finding in found:
        undecided = finding.seen == 0 and (finding.serious or finding.cause in left_out)
        if undecided and stopped:
            yield replace(finding, severity="note", detail="", path=None, cause=stopped[0].id)
        elif facts.explored.doubts and (undecided or finding.seen == 0 and not facts.exact.reason):
            left_out.add(finding.id)  # It is listed with what we could not work out.
        else:
            yield finding


def avoided(facts: StoryFacts) -> set[tuple[Kind, str]]:
    """The kind and id of all that no walk met because it lies behind an avoided option."""
    if not facts.sample.avoided:
        return set()
    reach = Reach(facts)
    reach.findings()
    found = {
        (i.kind, i.id) for i in facts.coverage.of(status="unseen") if reach.avoided(i.kind, i.id)
    }
    for ending in facts.endings.unsampled:
        way = map(facts.outline.option_of, facts.ways_to_end.get(ending, ()))
        if not facts.sample.avoided.isdisjoint(way):
            found.add(("ending", ending))
    return found


def missed(facts: StoryFacts) -> Iterator[Finding]:
    """Options that can be reached and that the sample did not take."""
    items = [i for i in facts.coverage.of("option", "missed") if i.id not in facts.sample.avoided]
    if not items:
        return
    rarest, *others = sorted(items, key=lambda item: 1 if item.odds is None else item.odds)
    noun = facts.outline.noun("option")
    which = (
        f"The {'first' if rarest.odds is None else 'rarest'} of them, "
        if others
        else f"The {noun} "
    )
    detail = f"{which}{code(rarest.id)}{',' if others else ''} can be reached"
    detail += "." if rarest.odds is None else f", and is taken in {one_in(rarest.odds)}."
    if facts.endings.unfinished["step_limit"]:
        detail += " The sample cut some walks off at the step limit, which may be why it missed it."
    else:
        detail += " Content this rare needs a playthrough of its own to be tested."
    yield Finding(
        "note",
        "missed",
        "",
        f"The sample missed {some(len(items), noun)}",
        detail,
        facts.explored.way_to(("option", rarest.id)),
        seen=0,
        places=facts.places("option", rarest.id, *(item.id for item in others)),
        odds=rarest.odds,
        marginal=True,
    )
