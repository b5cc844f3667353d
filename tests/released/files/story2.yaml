# A small story to make your own. Only start, dialogue and endings are needed.
#   ludometry check story2.yaml
#   ludometry report story2.yaml -o report.html
format: 2
meta:
  title: The Toll Bridge
seed: 1                      # the same seed gives the same walks
start: bridge                # the id of the first node

# Variables. A character's id also names their affinity.
affinity: {min: -2, max: 2}  # every affinity is clamped to this
characters:
  - id: mara
    name: Mara the toll keeper
    affinity: {start: 0, declared: [-1, 2]}  # declared: the range your story bible allows
flags: {knows_ford: false}   # each with its start; or a list, all false
items: [ticket]              # flags for things carried
counters:
  coins: {start: 1, min: 0, max: 3}

# What your story bible says. Nothing enforces it: the checks show where the story breaks it.
world:
  rules:
    - id: toll
      text: Nobody crosses the bridge without a ticket.
      forbids: cross         # a tag on options
      unless: ticket
  lore:
    - id: ford
      text: The river can be waded below the mill.
      known_when: knows_ford

# A node has options, an ending, or a `to` that goes straight on. An option may be `once: true`,
# and may have, in place of its `to`, a `chance: [{weight: 7, to: town}, {weight: 3, to: river}]`.
# Put text in quotes if it holds ": " or " #".
dialogue:
  - id: bridge
    speaker: mara
    text: It is nearly dark. Mara holds out her hand for the toll.
    options:
      - id: pay
        text: Pay her your last coin.
        if: coins >= 1                     # on offer only when this is true
        do: [coins -= 1, ticket = true]    # what it changes, in order
        to: gate
      - id: chat
        text: Ask how her day has been.
        do: [mara += 1, knows_ford = true]
        to: gate
      - id: haggle
        text: Tell her that the bridge is not worth it.
        do: [mara -= 1]
        to: gate

  - id: gate
    text: The lamps of the town are lit on the far bank.
    options:
      - id: cross
        text: Walk across.
        if: ticket           # remove this line, and the toll rule breaks
        tags: [cross]
        to: town
      - id: wade
        text: Look for the ford that she let slip.
        if: knows_ford
        mentions: [ford]
        to: river
      - id: wait
        text: Sleep under the hedge.
        to: hedge

  - id: town
    text: You reach the inn with dry feet and an empty purse.
    ending: dry
  - id: river
    text: You reach the inn soaked to the waist, and a coin to the good.
    ending: wet
  - id: hedge
    text: The town will still be there tomorrow.
    ending: outside

endings:
  - {id: dry, name: Dry Feet}
  - {id: wet, name: Wet Feet}
  - {id: outside, name: A Night Outside}

metrics:
  ending_entropy_min_milli_bits: 1000  # warn below one bit: less variety than a coin toss
