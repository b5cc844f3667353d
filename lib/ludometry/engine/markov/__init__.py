"""A state graph as an absorbing Markov chain, which gives the exact odds."""
