ending-variable: coins
set: {minutes: 5}
strategy: greedy
affinity: coins
avoid: Sit*
walks: 20
