"""MINSTD, the one source of randomness."""

MULTIPLIER = 48271
MODULUS = 2**31 - 1


def advance(state: int, times: int = 1) -> int:
    """The state of a stream after `times` numbers have been taken."""
    return state * pow(MULTIPLIER, times, MODULUS) % MODULUS


class Stream:
    """The MINSTD generator: `x = x * 48271 mod 2147483647`, the same in any language.

    >>> stream = lm.Stream(1)
    >>> stream.next(), stream.next()
    (48271, 182605794)
    """

    __slots__ = ("state",)

    def __init__(self, seed: int) -> None:
        if not 0 < seed < MODULUS:
            raise ValueError(f"a seed must be from 1 to {MODULUS - 1}, not {seed}")
        self.state = seed

    def next(self) -> int:
        """Advance the stream and return its new state."""
        self.state = self.state * MULTIPLIER % MODULUS
        return self.state
