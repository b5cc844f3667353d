"""The sentence that says why a search stopped, and how to let it go further."""


def with_flag(reason: str | None) -> str:
    """The reason, as the end of a sentence, and then the flag that sets that limit."""
    # Imported here, since the commands for decks need nothing else of the findings on stories.
    from ...findings.stops import limit_flag

    flag = limit_flag(reason or "")
    return f"{reason}. That limit is set by {flag}." if flag else f"{reason}."
