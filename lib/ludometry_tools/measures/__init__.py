"""The measures of the later sections.

- `reach`: whether one place in a story can be reached
- `choices`: which choices matter, from `menus` (their odds), `equivalence` (outcome equivalence of
  states) and `influence` (static analysis of what they leave behind)
- `length`: how much is read, with a test plan from `plans` (greedy set cover)
- `skill`: best play beside the policies
- `worth`: what each card is worth, from the paired experiments in `trials`
"""
