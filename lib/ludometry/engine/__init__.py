"""The kernel's answers, for many battles, many walks and large stories.

- `decks`: battles played in bulk, on arrays
- `walks`: samples of a story
- `analysis`: static analyses, which say what a search may ignore
- `search`: breadth-first search of a spec's states, on arrays
- `markov`: the odds of each ending, by solving an absorbing Markov chain
- `limits`, `result`, `partial`: what a search may spend, and what it may then claim
- `abilities`: what a story of any format may offer beyond being played
"""
