"""The kernel's answers, computed fast enough for many battles, many walks and large stories.

- `decks`, `walks`: Monte Carlo simulation of card battles and of stories
- `analysis`: static analyses of a story, which say what a search may ignore
- `search`: explicit-state model checking of a spec, on arrays
- `markov`: the odds of each ending, by solving an absorbing Markov chain
- `limits`, `result`: what a search may spend, and what it may then claim
- `abilities`: what a story of any format may offer beyond being played
"""
