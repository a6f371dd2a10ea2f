"""The sample of passes in a review queue: rejects alone never reveal an escape."""

import hashlib
import heapq
import math
from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")

PASS_SHARE = 0.05
LEAST_PASSES = 20


def sample_of_passes(passes: Sequence[T], name: Callable[[T], str]) -> list[T]:
    """Drawn by a hash of the name: blind to what the machine saw, and the same every time."""
    count = max(LEAST_PASSES, math.ceil(len(passes) * PASS_SHARE))
    return heapq.nsmallest(
        count, passes, key=lambda one: hashlib.sha256(name(one).encode()).digest()
    )
