start: Yard
set:
  sacks: [0, 2]
ending-node: [Home, Inn, Vault]
walks: 50
step-limit: 20
seed: 3
