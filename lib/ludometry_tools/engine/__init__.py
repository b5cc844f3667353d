"""The parts of `ludometry.engine` that sections 1 to 18 never run.

- `partial`: proofs, paths and bounds for a spec whose search passed a limit
- `beam`: beam search, which gives those bounds
- `steering`: the two arguments of `sample` that steer its walks, `avoid` and the strategy `seek`
- `novelty`: novelty search, which is that strategy
"""
