"""The fastest engine that this computer has."""

import os

from ringsight.vision.engines.engine import Engine
from ringsight.vision.models import Model

# Read now, since importing Ultralytics sets it to 1 where the user has not set it.
_THREAD_LIMIT = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()


def open_engine(model: Model) -> Engine:
    return open_cpu_engine(model)


def open_cpu_engine(model: Model) -> Engine:
    from ringsight.vision.engines.cpu import CpuEngine
    from ringsight.vision.engines.int8 import qualified_ranges

    return CpuEngine(model, thread_count(), qualified_ranges(model))


def thread_count() -> int:
    """Every core that this process may use, and no more than `OMP_NUM_THREADS`."""
    allowed = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    cores = len(allowed) or os.cpu_count() or 1
    return min(cores, int(_THREAD_LIMIT) or cores) if _THREAD_LIMIT.isdecimal() else cores
