"""The report: one self-contained HTML page about a story, a deck or a log."""
