# Its one fault is one broken declaration, so that --tau alone decides the verdict.
format: 1
start: gate
items: [ticket]
world:
  rules: [{id: toll, forbids: cross, unless: ticket}]
dialogue:
  - id: gate
    options:
      - {id: pay, do: [ticket = true], to: town}
      - {id: cross, tags: [cross], to: town}
  - {id: town, ending: town}
endings: [{id: town}]
