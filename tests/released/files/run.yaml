# A small deck-builder to make your own. Every number is a whole number.
#   ludometry report run.yaml -o report.html
#   ludometry skill run.yaml
#   ludometry cards run.yaml
format: 2
meta:
  title: Down to the Cellar
seed: 1             # the same seed gives the same shuffles

params:
  playerHp: 40      # health at the start of the run, and the most that there can be
  energy: 3         # to spend in each turn
  handSize: 5       # cards drawn in each turn
  rewardGold: 10    # what a win pays
  punishHp: 3       # what a defeat costs

# A status has stacks. It changes an amount, or does something each turn, and may wear off.
statuses:
  vulnerable: {damageTaken: {percent: 150}, wearsOff: 1}
  weak: {damageDealt: {percent: 75}, wearsOff: 1}
  strength: {damageDealt: {add: 1}}
  poison: {turnStart: [{lose: 1}], wearsOff: 1}

# A card deals its damage, gains its block, and then has its effects in order. Each effect is one
# of damage, block, draw, energy, heal, lose, apply and add, and may go to: self, foe or all.
cards:
  jab: {name: Jab, cost: 1, damage: 6}
  lid: {name: Barrel Lid, cost: 1, block: 5}
  shove:
    name: Shove
    cost: 2
    damage: 8
    effects: [{apply: vulnerable, stacks: 2, to: foe}]
  broom: {name: Broom, cost: 1, effects: [{damage: 4, hits: 2, to: all}]}
  bait: {name: Bait, cost: 1, effects: [{apply: poison, stacks: 4, to: foe}]}
  lamp: {name: Lamp, cost: 1, block: 6, effects: [{draw: 1}]}
  brandy:
    name: Brandy
    cost: 1
    exhaust: true   # once played, it is out of the battle
    effects: [{apply: strength, stacks: 2, to: self}, {heal: 2}]
  cobweb: {name: Cobweb, unplayable: true}

deck: {jab: 5, lid: 4, shove: 1}

# Moves are made of the same things as cards. They go in a cycle, unless they have weights.
enemies:
  rat:
    name: Cellar Rat
    hp: 24
    moves: [{damage: 6}, {damage: 4, block: 4}]
  spider:
    name: Spider
    hp: 38
    moves:
      - {weight: 2, damage: 9}
      - {weight: 1, effects: [{add: cobweb}, {apply: weak, stacks: 2, to: foe}]}
  lodger:
    name: The Lodger
    hp: 84
    opening: [{block: 8}]   # once, before the cycle
    moves:
      - {damage: 11}
      - {damage: 6, effects: [{apply: strength, stacks: 2, to: self}]}

# Health and cards are carried from each encounter to the next.
run:
  encounters:
    - {enemies: [rat]}
    - {enemies: [spider]}
    - {enemies: [rat, rat], rest: 12}   # health got back afterwards
    - {enemies: [lodger], gold: 50}
  rewards: [broom, bait, lamp, brandy]
  offer: 3
  take: random        # or first-listed, most-damage or none
  afterDefeat: end    # or revive

# How cards are chosen: first-affordable, highest-damage, block-when-threatened, random,
# look-ahead or best.
policy: block-when-threatened
