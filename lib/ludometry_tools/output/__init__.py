"""What the command writes: JSON, baselines, schemas and the report."""
