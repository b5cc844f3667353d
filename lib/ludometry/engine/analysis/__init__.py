"""What can be said of a story from its text alone, whatever it is written in.

A format draws its story as a `ControlFlowGraph`. Nothing here plays it: a reading of the sketch only tells
a search what it may ignore, and where the reading is in doubt, the search keeps more.

- `points`: the sketch itself
- `values`: what each variable may hold, and so which points nothing can reach
- `slices`: which points and variables can change what happens next
- `abstractions`: how finely each of those variables has to be known
- `symmetries`: the topics of a hub that nothing tells apart
- `reading`: all of these together
- `echoes`: what is left of a choice once its own lines are over
"""
