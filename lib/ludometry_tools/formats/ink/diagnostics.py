"""The runtime's errors and warnings, placed at their source lines and put in a writer's words."""

import re
from collections.abc import Sequence

from ludometry.base.errors import Place
from ludometry.base.graphs import successors_of
from ludometry.base.words import clipped, code, listed, quoted, spelt
from ludometry.kernel.playable import Located

from .flow import branch_of, landing, rank
from .meters import OVERWORKED
from .places import SourceMap
from .printout import marks
from .probes import BACK, FALL, FALLBACK, MENU
from .program import Container, Site, fields_at
from .runtime import ENDLESS, MEGABYTES, TOO_LARGE, Diagnostic, Runtime
from .terms import RENAMED, written
from .wording import ONCE_ONLY

RAN_OUT = "ran out of content"
_FELL = re.compile(f"{RAN_OUT}|unexpectedly reached end of content")
_MOST_GATES = 16


class Diagnostics:
    """The diagnostics of one story. `sites` are those that its marks refer to by number."""

    def __init__(self, places: SourceMap, sites: Sequence[Site], patience: float) -> None:
        self.places, self.symbols, self.sites = places, places.symbols, sites
        self.patience = patience
        choices = (site for site in self.symbols.terms.operands if "*" in fields_at(site))
        #: The choices of each menu, by the container that holds their branches.
        self._menus = successors_of((branch_of(c).parent, c) for c in choices)

    def explain(self, diagnostic: Diagnostic, node: str, printed: str, runtime: Runtime) -> Located:
        """A located error. `printed` came since the last choice, and the walk was in `node`."""
        if _FELL.search(diagnostic.text):
            trail = marks(printed, MENU, FALL, FALLBACK)
            kinds = "".join(kind for kind, _ in trail)
            if trail := trail[kinds.rfind(FALLBACK) + 1 :]:
                menus = [self.sites[int(about)] for kind, about in trail if kind == MENU]
                last = self.sites[int(trail[-1][1])]
                return self._empty(menus, last, runtime) if menus else self._loose(last, diagnostic)
        words = re.sub(rf"{RENAMED}[\w.-]*", "", diagnostic.text)
        if diagnostic.path is None:
            return Located.of(f"{words} (in {node})", words, node, None)
        site = self.places.site(diagnostic.path)
        return self._at(site, words, self.places.line(site))

    def is_ours(self, warning: Diagnostic) -> bool:
        """Whether our edits caused a warning, by reading a temporary before it is declared."""
        item = fields_at(self.places.site(warning.path or ""))
        return "temp=" in item and "not found" in warning.text

    def _at(
        self,
        site: Site,
        words: str,
        line: Place | None,
        detail: str = "",
        other: Place | None = None,
        spot: str = "",
    ) -> Located:
        places, holder = self.places, self.places.holder(site[0])
        where = f"{holder}, {line}" if line else holder
        if not places.lines:
            if near := places.words_before(site):
                where += f", near {quoted(near)}"
                detail += f" The nearest words are {quoted(near)}."
            detail += " For line numbers, give the .ink source and install inkjs."
        spot = spot or self.symbols.after(site[0])
        made = Located.of(f"{words} (in {where})", words, holder, places.beside(line), spot)
        made.detail = detail.strip()
        made.others = (other,) if (other := places.beside(other)) else ()
        return made

    def _loose(self, end: Site, diagnostic: Diagnostic) -> Located:
        """The error for a flow that fell off the end of its content."""
        container = end[0]
        while container.content and isinstance(container.content[-1], Container):
            container = container.content[-1]
        back = "`->->`, since it was entered as a tunnel" if "->->" in diagnostic.text else ""
        detail = f"Follow it with a divert, or with {back or '`-> DONE` or `-> END`'}."
        site = container, len(container.content)
        return self._at(
            site, f"{RAN_OUT}: nothing follows this line", self.places.line(site), detail
        )

    def _empty(self, menus: list[Site], last: Site, runtime: Runtime) -> Located:
        """The error for a menu with nothing on offer, with why each choice was shut."""
        scope = self.symbols.scope
        # The menu at which the flow stopped comes before those of its threads.
        own = [menu for menu in menus if scope(menu[0]) == scope(last[0])][-1:]
        holders = dict.fromkeys(branch_of(menu).parent for menu in [*own, *menus])
        choices = [choice for holder in holders for choice in self._menus(holder)]
        reasons = [self._shut(choice, runtime) for choice in choices[:_MOST_GATES]]
        if len(choices) > _MOST_GATES:
            reasons.append(f"and {len(choices) - _MOST_GATES} more")
        detail = f"In the playthrough shown, {'; '.join(reasons)}."
        detail += " Add a fallback choice (`+ -> KNOT`), or one that is always open."
        site, holder = (own or [last])[0], next(iter(holders))
        line = self.places.top(holder) if own and holder and holder.name else self.places.line(site)
        first, spot = self.places.line(choices[0]), f"at {self._name(choices[0])}"
        made = self._at(site, f"{RAN_OUT}: the menu was empty", line, detail, first, spot)
        made.shut = tuple(filter(None, map(self.symbols.steps.get, choices)))
        return made

    def _name(self, choice: Site) -> str:
        step = self.symbols.steps.get(choice)
        return quoted(clipped(self.symbols.options[step].text, 40)) if step else "the fallback"

    def _label(self, container: Container) -> str:
        """What to call a container. Compiled ink does not keep the labels of choices."""
        step = self.symbols.branches.get(container)
        return quoted(self.symbols.options[step].text) if step else container.path.split(".")[-1]

    def _shut(self, choice: Site, runtime: Runtime) -> str:
        once = fields_at(choice).get("flg", 0) & ONCE_ONLY
        gates = self.symbols.terms.operands[choice]
        if not gates or once and runtime.visits(branch_of(choice).path):
            return f"{self._name(choice)} was used up"
        values = {name: runtime.value(name) for name in gates[0].named("variable")}
        held = ", ".join(
            f"{n} is {clipped(spelt(v), 60)}" for n, v in values.items() if v is not None
        )
        gate = code(clipped(self.gate(choice) or "", 120))
        return f"{self._name(choice)} needs {gate}" + (f" ({held})" if held else "")

    def gate(self, choice: Site) -> str | None:
        """A choice's condition, much as its author wrote it."""
        gates = self.symbols.terms.operands[choice]
        return written(gates[0], self._label) if gates else None

    def stall(self, diagnostic: Diagnostic, printed: str) -> Located:
        """The error for a turn that we stopped, placed by its latest marks or else by its scope."""
        words = "it ran on with no choice and no end"
        detail = f"We stopped it at our limit of {self.patience:g} seconds' worth of work"
        detail += " (`--patience`). It may be endless, or only long."
        if diagnostic.text == ENDLESS:
            words = "no choice and no end: a loop"
            detail = "It comes back to the same state, so it can never leave."
        elif diagnostic.text == TOO_LARGE:
            words = "it takes more and more memory"
            detail = f"We stopped it at our limit of {MEGABYTES} MB of memory."
        if diagnostic.text in (OVERWORKED, TOO_LARGE):
            detail += " Look for a string that keeps growing, or a function that calls itself."
        trail = marks(printed[len(printed) // 2 :], BACK)
        jumps = sorted({self.sites[int(about)] for _, about in trail}, key=rank)
        # A meter stops a single line, and a loop that leaves marks has a line for each lap.
        if not jumps or diagnostic.text == OVERWORKED:
            container, _ = self.places.site(diagnostic.path or "")
            whole = self.symbols.root.find(self.symbols.scope(container)) or container
            return self._at((whole, 0), words, self.places.top(whole), detail)
        tops = [landing(jump) or jump for jump in jumps]
        top, last = min(tops, key=rank), jumps[-1]
        first, end = self.places.top(top[0]), self.places.line(last)
        if first and end and first.file == end.file:
            words_at = f"lines {first.line} to {end.line}"
        else:
            words_at = listed(dict.fromkeys(self.places.holder(s[0]) for s in (*tops, *jumps)))
        return self._at(top, words, first, f"It goes round {words_at}. {detail}", end)
