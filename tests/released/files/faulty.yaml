# A dead end, an endless loop, an ending out of reach, and one broken declaration of each kind.
format: 1
meta: {title: The Mill, title_zh: 磨坊, note: Faulty on purpose.}
seed: 7
start: yard
affinity: {min: -3, max: 3}
characters:
  - {id: miller, name: The miller, faction: mill, affinity: {start: 0, declared: [0, 1]}}
  - {id: reeve, name_zh: 里正, faction: manor, affinity: {start: 1, declared: [-3, 3]}}
flags: [told]
items: [key]
world:
  factions: [{id: mill, name: The mill}, {id: manor}]
  enemies: [[mill, manor]]
  rules: [{id: locked, text: The loft is locked., forbids: climb, unless: key}]
  lore: [{id: debt, text: The miller is in debt., known_when: told}]
dialogue:
  - id: yard
    speaker: miller
    options:
      - {id: flatter, do: [miller += 2, reeve += 1], to: home}
      - {id: gossip, mentions: [debt], to: inn}
      - {id: climb, tags: [climb], to: loft}
      - {id: wade, to: wheel}
      - {id: unlock, if: key, to: vault}
  - {id: loft}
  - {id: wheel, options: [{id: turn, to: wheel}]}
  - {id: home, ending: home}
  - {id: inn, ending: inn}
  - {id: vault, ending: rich}
endings: [{id: home}, {id: inn}, {id: rich}]
metrics: {state_budget: 1000}
