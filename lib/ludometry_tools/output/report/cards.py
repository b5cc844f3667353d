"""The findings as they stand on the page: an index, then each with its evidence."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from ludometry.base.errors import Place
from ludometry.base.words import clipped, some
from ludometry.output.html.markup import Content, Html, el, lines

from ...findings.compare import Changes
from ...findings.model import Finding
from .layout import Section, folded, prose, table

#: So many findings on one topic are shown in full, so that no topic buries the others.
MOST_OF_A_TOPIC, _MOST_PLACES = 10, 12


def in_full(findings: Iterable[Finding]) -> dict[str, str]:
    """The findings that get a card of their own, as anchors by id."""
    seen: Counter[str] = Counter()
    anchors: dict[str, str] = {}
    for finding in findings:
        seen[finding.topic] += 1
        if seen[finding.topic] <= MOST_OF_A_TOPIC:
            anchors[finding.id] = f"finding-{len(anchors) + 1}"
    return anchors


def _badge(finding: Finding) -> Html:
    return el(f"span.badge.{finding.severity}", finding.severity)


def index(findings: Sequence[Finding], anchors: Mapping[str, str], most: int = 60) -> Html:
    """A line for each finding, which links to its card if it has one."""
    items = []
    for finding in findings[:most]:
        title, anchor = clipped(finding.title, 200), anchors.get(finding.id)
        link = el("a", title, href=f"#{anchor}") if anchor else el("span", title)
        items.append(el("li", _badge(finding), " ", link))
    if len(findings) > most:
        items.append(el("li", f"and {len(findings) - most:,} more"))
    return el("ul.index", lines(items))


def _places(finding: Finding, short: Callable[[Place], str]) -> Html | None:
    """Where the cause is written, and then each thing that follows from it."""
    cause, *effects = finding.parts or (finding,)
    items = [el("li", el("code", short(place))) for place in cause.places[:_MOST_PLACES]]
    effects = effects if finding.serious else []
    for part in effects[:_MOST_PLACES]:
        where = [el("code", short(place)) for place in part.places[:1]]
        items.append(el("li.also", where, " ", clipped(part.title, 200)))
    if more := len(cause.places[_MOST_PLACES:]) + len(effects[_MOST_PLACES:]):
        items.append(el("li", f"and {more:,} more"))
    return el("ul.places", lines(items)) if items else None


def findings_section(
    findings: Sequence[Finding],
    evidence: Callable[[Finding], Content],
    short: Callable[[Place], str],
    all_clear: str,
) -> Section:
    """`evidence` shows the play behind a finding, and `all_clear` is said if there is none."""
    anchors = in_full(findings)
    carded = [finding for finding in findings if finding.id in anchors]
    content: list[Content] = [] if findings else [prose(all_clear)]
    if len(carded) > 3:
        content.append(index(carded, anchors))
    if rest := [finding for finding in findings if finding.id not in anchors]:
        rows = (
            (
                f.severity,
                clipped(f.title, 200),
                el("div", prose(f.detail, "span"), _places(f, short)),
            )
            for f in rest
        )
        listing = table(["Severity", "Finding", "Detail"], rows)
        content.append(folded(f"{some(len(rest), 'more finding')} of the same kinds", listing))
    for finding in carded:
        heading = el("h3", _badge(finding), " ", clipped(finding.title, 300))
        card = lines([heading, _places(finding, short), prose(finding.detail), evidence(finding)])
        content.append(el("article", card, id=anchors[finding.id]))
    return Section("findings", "Findings", content)


def changed_findings(changes: Changes, findings: Sequence[Finding]) -> Iterator[Content]:
    """Those of one version alone, with links to the cards of those that are new."""
    yield prose(f"{changes.summary.capitalize()}; {len(changes.known) or 'none'} in both versions.")
    for heading, name, part in [
        ("New", "new", changes.new),
        ("Gone", "gone", changes.gone),
        ("No longer declared, and so not mended", "dropped", changes.dropped),
        ("Not counted as mended", "hidden", changes.hidden),
    ]:
        if part:
            yield el("h3", heading)
            yield el(f"div.{name}", index(part, in_full(findings) if name == "new" else {}))
    if changes.unsure_gone or changes.unsure_new:
        yield el("h3", "Not counted either way")
        yield prose("Only one version shows these, but chance or a limit could be why.")
        rows = [(clipped(f.title, 200), "before") for f in changes.unsure_gone]
        rows += [(clipped(f.title, 200), "now") for f in changes.unsure_new]
        yield table(["Finding", "Seen only"], rows)
