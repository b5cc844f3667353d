"""Findings: what is wrong with a game, where, and whether that is new since another version.

`facts` and `deck_facts` measure a game on demand. `story` and `deck` list the kinds of finding that
are drawn from those facts, `assess` gathers them with the checks, and `compare` diffs two versions.
"""
