"""What the tools show and write: the view of each result, the report, baselines and schemas."""
