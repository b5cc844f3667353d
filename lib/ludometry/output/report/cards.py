"""The findings as they stand on the page: an index, then each with its evidence."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from ...base.words import clipped, some
from ...findings.model import Finding
from ..html.markup import Content, Html, el, lines
from .layout import Section, folded, prose, table

#: So many findings on one topic are shown in full, so that no topic buries the others.
MOST_OF_A_TOPIC = 10


def in_full(findings: Iterable[Finding]) -> dict[Finding, str]:
    """The findings that get a card of their own, each with its anchor."""
    seen: Counter[str] = Counter()
    anchors: dict[Finding, str] = {}
    for finding in findings:
        seen[finding.topic] += 1
        if seen[finding.topic] <= MOST_OF_A_TOPIC:
            anchors[finding] = f"finding-{len(anchors) + 1}"
    return anchors


def _badge(finding: Finding) -> Html:
    return el(f"span.badge.{finding.severity}", finding.severity)


def index(findings: Sequence[Finding], anchors: Mapping[Finding, str], most: int = 60) -> Html:
    """A line for each finding, which links to its card if it has one."""
    items = []
    for finding in findings[:most]:
        title, anchor = clipped(finding.title, 200), anchors.get(finding)
        link = el("a", title, href=f"#{anchor}") if anchor else el("span", title)
        items.append(el("li", _badge(finding), " ", link))
    if len(findings) > most:
        items.append(el("li", f"and {len(findings) - most:,} more"))
    return el("ul.index", lines(items))


def findings_section(
    findings: Sequence[Finding], evidence: Callable[[Finding], Content], all_clear: str
) -> Section:
    """`evidence` shows the play behind a finding, and `all_clear` is said if there is none."""
    anchors = in_full(findings)
    content: list[Content] = [] if findings else [prose(all_clear)]
    if len(anchors) > 3:
        content.append(index(list(anchors), anchors))
    if rest := [finding for finding in findings if finding not in anchors]:
        rows = ((f.severity, clipped(f.title, 200), prose(f.detail, "span")) for f in rest)
        listing = table(["Severity", "Finding", "Detail"], rows)
        content.append(folded(f"{some(len(rest), 'more finding')} of the same kinds", listing))
    for finding, anchor in anchors.items():
        heading = el("h3", _badge(finding), " ", clipped(finding.title, 300))
        card = lines([heading, prose(finding.detail), evidence(finding)])
        content.append(el("article", card, id=anchor))
    return Section("findings", "Findings", content)
