"""One module for each command, with its `ABOUT`, `USAGE`, `configure` and `run`."""
