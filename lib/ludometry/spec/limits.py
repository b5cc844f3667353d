"""Limits on the size of an input. Each is far above real use."""

FILE_BYTES = 20_000_000
#: Values in one file, counting each use of a YAML alias in full.
VALUES = 1_000_000
DEPTH = 50
TEXT_LENGTH = 100_000
ID_LENGTH = 200
#: Problems spelt out in one error. The rest are counted.
PROBLEMS = 200
#: The search for problems stops at about this many, so that a refusal stays quick.
PROBLEMS_SOUGHT = 2_000

NODES = 50_000
OPTIONS = 1_000
#: Entries in any other list: characters, flags, endings, effects, revisions and so on.
ENTRIES = 10_000

CARDS = 1_000
HAND = 100
TURNS = 10_000
ENCOUNTERS = 10_000
ENEMIES = 8
STATUSES = 50
#: The effects of one card, move or status.
EFFECTS = 20
#: In play, a turn is stopped at so many cards, and a status at so many stacks.
PLAYS, STACKS = 100, 9_999
#: Health, damage, gold and a deck's other amounts, so that their sums fit in 64 bits.
AMOUNT = 10**9
CHANCE_WEIGHT = 1_000_000
