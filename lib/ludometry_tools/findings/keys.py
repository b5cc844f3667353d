"""The identity of a finding, from which its id is spelt, and the one parser of ids."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

#: The kind of key for an option, a node or an ending that is not reached, proved or not.
UNREACHED = {"option": "never taken", "node": "never entered", "ending": "never reached"}
#: The kind of key for a declaration that is broken.
BROKEN = "broken"
#: How the `spot` of a script's error begins, if it follows a choice.
AFTER = "after “"


class FindingKey(NamedTuple):
    """What a finding is about, in terms that survive an edit elsewhere. Its `str` is the id.

    `kind` is the finding's topic, unless several topics are degrees of one trouble, as with a node
    that is proved unreachable and one that was only never sampled.
    """

    kind: str
    subject: str = ""
    #: Where it arises: one node, or all those of a loop.
    nodes: tuple[str, ...] = ()
    #: The exact place: the name of what is not reached, or of the option or line at fault.
    spot: str = ""
    #: Which it is, of several findings that are otherwise alike.
    number: int = 1

    def __str__(self) -> str:
        if self.kind == BROKEN and self.spot:
            id = f"{BROKEN}: {self.subject} at {self.spot}"
        else:
            id = ": ".join(filter(None, [self.kind, "/".join(self.nodes), self.subject, self.spot]))
        return f"{id} #{self.number}" if self.number > 1 else id

    @classmethod
    def parse(cls, id: str) -> "FindingKey":
        """The key of an id in a baseline file.

        A name may itself hold a separator, and is then cut in the wrong place. The key still spells
        the same id, and `is_at` and `concerns` allow for it.
        """
        number = 1
        if match := re.search(r" #([2-9]|[1-9][0-9]{1,8})\Z", id):
            id, number = id[: match.start()], int(match[1])
        kind, _, rest = id.partition(": ")
        if kind in UNREACHED.values():
            return cls(kind, spot=rest, number=number)
        if kind == BROKEN:
            subject, _, spot = rest.partition(" at ")
            return cls(kind, subject, (), spot, number)
        nodes, _, rest = rest.partition(": ")
        words, after, choice = rest.partition(f": {AFTER}")
        return cls(
            kind, words, tuple(nodes.split("/")) if nodes else (), after[2:] + choice, number
        )

    @property
    def unreached(self) -> bool:
        """Whether it is about an option, a node or an ending that is not reached."""
        return self.kind in UNREACHED.values()

    def is_at(self, node: str) -> bool:
        return f"/{node}/" in f"/{'/'.join(self.nodes)}/"

    def concerns(self, declaration: str) -> bool:
        """Whether it is about a declaration such as `rule toll`, as a whole or at one place."""
        return f"{self} at ".startswith(f"{self.kind}: {declaration} at ")


def numbered(keys: Iterable[FindingKey]) -> list[FindingKey]:
    """Keys with no two alike: each that has come before takes the next number."""
    seen, apart = Counter[FindingKey](), []
    for key in keys:
        seen[key] += 1
        apart.append(key._replace(number=seen[key]) if seen[key] > 1 else key)
    return apart
