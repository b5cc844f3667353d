"""The promises of the last release that are broken on purpose."""

#: For each, the words by which `book/reference/changes.md` names it, and a regular expression for
#: the losses that it excuses. Empty this when a new release has been recorded.
BREAKS = {
    "`ink_checks`": r"lm\.ink_checks\b.*|lm has lost ink_checks",
    "`ink_notes`": r"lm\.ink_notes\b.*|lm has lost ink_notes",
    "`lm.tune(seconds=)`": r"lm\.tune\(\) had seconds=60, .*",
    "`lm.Limits.seconds`": r"lm\.Limits\(\) had seconds=15.0, .*",
    "`--target win=0.7`": r".*--target wet=0\.7` gave 1, and now gives 2",
}
