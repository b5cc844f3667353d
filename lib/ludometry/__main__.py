"""`python -m ludometry` is the `ludometry` command."""

from ludometry_tools.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
