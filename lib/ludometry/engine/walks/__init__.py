"""Monte Carlo samples of a story: many walks by one strategy."""
