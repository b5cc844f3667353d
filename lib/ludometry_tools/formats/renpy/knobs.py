"""Where a Ren'Py file has its conditions, effects and starting values."""

import re
from collections.abc import Iterator

_CODE = r"""(?:[^#"'\n]|"[^"\n]*"|'[^'\n]*')*?"""
_LOGIC = re.compile(
    rf"""^\ *(?:
        (?:(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')\ *(?:\(.*?\)\ *)?if|if|elif|while)
        \ +(?P<condition>{_CODE})\ *:
        |(?:default|define)\ +(?P<start>[\w.]+\ *=\ *{_CODE})
        |(?:\$\ *)?(?P<effect>[\w.]+(?:\[[^]\n]*\])?\ *[-+]?=(?!=){_CODE})
    )\ *(?:\#.*)?$""".replace("[^#", r"[^\#"),
    re.VERBOSE | re.MULTILINE,
)
_SETTING = re.compile(r"(?:gui|config|style|build)\.|.*\bCharacter\(")


def logic_in(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and role of each that stands on one line, other than in a screen."""
    screens = [each.span() for each in re.finditer(r"(?m)^screen .*(?:\n(?:[ #].*)?$)*", text)]
    for found in _LOGIC.finditer(text):
        role = found.lastgroup or ""
        if not (_SETTING.match(found[role]) or any(a <= found.start() < b for a, b in screens)):
            yield *found.span(role), role
