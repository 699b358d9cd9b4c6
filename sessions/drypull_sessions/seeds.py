"""Seeds for live play."""

import random

_SEEDS = range(1, 10_000)  # Short enough to read off the screen and type again.


def new_seed(other_than: int | None = None) -> int:
    """Return a random seed."""
    return next(each for each in random.sample(_SEEDS, 2) if each != other_than)
