from tests.games.scripts.loading import renpy, yarn

__all__ = ["renpy", "yarn"]
