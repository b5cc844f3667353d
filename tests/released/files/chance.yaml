# What only format 2 has: flags with starts, once-only options, chance, and nodes that act.
format: 2
start: yard
flags: {dry: true}
items: {key: false}
counters: {sacks: {start: 0, min: 0, max: 2}}
world:
  rules: [{id: locked, forbids: climb, unless: key}]
  lore: [{id: debt, known_when: sacks > 1}]
dialogue:
  - id: yard
    do: [sacks += 1]
    options:
      - id: search
        once: true
        chance:
          - {id: found, weight: 1, text: A key., do: [key = true], to: yard}
          - {id: nothing, weight: 3, to: yard}
      - {id: climb, if: dry, to: ladder}
  - {id: ladder, tags: [climb], mentions: [debt], to: loft}
  - {id: loft, chance: [{weight: 2, to: home}, {weight: 5, to: inn}]}
  - {id: home, ending: home}
  - {id: inn, ending: inn}
endings: [{id: home}, {id: inn}]
