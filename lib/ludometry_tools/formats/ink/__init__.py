"""Stories written in ink, played by the bink runtime; and specs written out as ink."""
