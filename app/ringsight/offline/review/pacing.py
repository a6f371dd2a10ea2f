"""Slowing background work down while the line runs."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

SHARE = 0.2
"""The share of the time that background work may take while the line runs."""
_LONGEST_REST_S = 5.0
"""Loading a model is one long step, which need not be repaid in full."""


def paced(
    steps: Iterable[T], line_is_running: Callable[[], bool], stop: threading.Event | None = None
) -> Iterator[T]:
    """Yields from a lazy iterable and rests after each step. It ends once `stop` is set."""
    stop = stop or threading.Event()
    started = time.monotonic()
    for step in steps:
        yield step
        if line_is_running():
            stop.wait(min((time.monotonic() - started) * (1 / SHARE - 1), _LONGEST_REST_S))
        if stop.is_set():
            return
        started = time.monotonic()
