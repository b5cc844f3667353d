"""Where a claim's sentence stands in its page. The refresh and the tests use this too."""

import re

from ludometry.notebook.claims import LAPSED

_CALL = re.compile(r"(?s)with nb\.claim\(.*?\):\n")
#: What may stand between two words of a quotation: punctuation, markup and a link's address.
_BETWEEN = r"(?:\W|</?data>|(?<=\])\([^()\s]*\))+?"


def line_of(sentence, text):
    """The line of a page on which the quoted words begin, or None. `…` stands for any others."""
    parts = (_BETWEEN.join(re.findall(r"\w+", part)) for part in sentence.split("…"))
    words = r"(?s)(?<!\w)" + ".{0,400}?".join(filter(None, parts))
    unquoted = _CALL.sub(lambda call: "\n" * call[0].count("\n"), text)
    found = re.search(words, unquoted)
    return unquoted.count("\n", 0, found.start()) + 1 if found else None


def lapses(page, outputs):
    """The line and the notice of each claim that failed, among the outputs of a page's cells.

    Only the last gives advice. Pinned ones go last, since no rewording gets past them.
    """
    failed = [out for out in outputs if LAPSED in out.get("metadata", {})]
    failed.sort(key=lambda out: out["metadata"][LAPSED]["pinned"])
    found = []
    for out in failed:
        line = line_of(out["metadata"][LAPSED]["sentence"], page.read_text("utf-8")) or 1
        notice = out["data"]["text/plain"]
        found.append((line, notice if out is failed[-1] else notice.rpartition("\n")[0]))
    return found
