"""How many cores to use. Importing Ultralytics turns two libraries down to one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import cv2

# Read now, since importing Ultralytics sets it to 1 where the user has not set it.
_THREAD_LIMIT = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()


def thread_count() -> int:
    """Every core that this process may use, and no more than `OMP_NUM_THREADS`."""
    allowed = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    cores = len(allowed) or os.cpu_count() or 1
    return min(cores, int(_THREAD_LIMIT) or cores) if _THREAD_LIMIT.isdecimal() else cores


@contextmanager
def keeping_opencv_threads() -> Iterator[None]:
    """For an import that may bring in Ultralytics."""
    threads = cv2.getNumThreads()
    yield
    if cv2.getNumThreads() != threads:
        cv2.setNumThreads(threads)
