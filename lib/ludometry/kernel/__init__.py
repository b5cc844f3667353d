"""The definitions, in plain Python. Whatever is faster elsewhere must give the same answers.

Read them in this order. Each needs only those before it.

- A deck: `stream`, `battle`, `expedition`, `rhythm`, `frustration`
- A story played: `playable`, `rules`, `spec_player`, `strategies`, `walks`
- A story measured: `entropy`, `endings`, `declarations`, `exact`, `threshold`
"""
