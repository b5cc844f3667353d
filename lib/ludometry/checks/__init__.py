"""The self-checks that the sections show: hard ones on the figures, soft ones on the design."""
