"""One module for each command of `grammar.COMMANDS`, whose `run` gives a `Result`."""
