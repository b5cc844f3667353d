"""The report: one self-contained page that lays out what `findings` has measured and judged."""
