"""A scanner for the conditions, effects and starting values in Yarn, which tuning may edit."""

import re
from collections.abc import Iterator

_LOGIC = re.compile(
    r"""//.*
    |<<\s*(?:if|elseif|once\s+if)\s+(?P<condition>.*?\S)\s*>>
    |<<\s*set\s+(?P<effect>.*?\S)\s*>>
    |<<\s*declare\s+(?P<start>.*?\S)\s*>>
    |^when:\ *(?:once\ +if\ +)?(?!always|once)(?P<when>[^/\n]*[^/\s])""",
    re.VERBOSE | re.MULTILINE,
)


def logic_in(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and role of each piece of logic in a file."""
    for found in _LOGIC.finditer(text):
        if role := found.lastgroup:
            yield *found.span(role), role.replace("when", "condition")
