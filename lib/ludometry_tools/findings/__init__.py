"""What is wrong with a game: each rule once, and the checks and comparisons drawn from it."""
