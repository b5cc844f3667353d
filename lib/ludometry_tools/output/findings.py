"""Findings, and the changes in them, as JSON."""

from collections.abc import Iterable
from typing import Any

from ..findings.compare import Changes
from ..findings.model import Finding


def findings_json(findings: Iterable[Finding]) -> list[dict[str, Any]]:
    return [
        {
            "id": finding.id,
            "severity": finding.severity,
            "title": finding.title,
            "detail": finding.detail,
            "places": [place._asdict() for place in finding.places],
            "path": finding.path,
            "seen": finding.seen,
            "odds": finding.odds,
            "flags": finding.flags,
            "parts": findings_json(finding.parts),
        }
        for finding in findings
    ]


def changes_json(changes: Changes | None) -> dict[str, Any] | None:
    return changes and {name: findings_json(part) for name, part in changes._asdict().items()}
