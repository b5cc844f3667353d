lore:
  - id: wren
    text: Nobody says whose child Wren is before the letters or the codicil have told it.
    says: [her daughter, nearer heir]
    known_when: knows
rules:
  - id: smoke
    text: No hive is opened without the smoker.
    enters: roof
    unless: has(carrying, smoker)
  - id: custom
    text: The bees stay only if they have been told.
    enters: keeper
    unless: visited(telling)
ranges:
  trust: [0, 3]
