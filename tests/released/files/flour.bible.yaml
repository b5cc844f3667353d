format: 1
meta: {title: The Mill}
lore:
  - {id: debt, text: The miller is in debt., says: [in debt], known_when: told or visited(vault)}
rules:
  - {id: locked, text: The loft is locked., enters: loft, unless: told}
ranges:
  sacks: [0, 2]
