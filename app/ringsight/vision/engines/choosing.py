"""The fastest engine that this computer has. Each runtime is imported only once it is chosen."""

import ctypes
import logging
import sys

from ringsight.domain.errors import RingsightError
from ringsight.vision.engines.engine import Engine
from ringsight.vision.engines.threads import keeping_opencv_threads, thread_count
from ringsight.vision.models import Model

_log = logging.getLogger(__name__)


def open_engine(model: Model) -> Engine:
    """A card that fails as it opens leaves the work to the processor. The name says which."""
    if has_cuda():
        with keeping_opencv_threads():
            from ringsight.vision.engines.cuda import CudaEngine

        try:
            return CudaEngine(model)
        except (RingsightError, RuntimeError) as error:
            _log.warning("The graphics card is not used: %s", error)
    return open_cpu_engine(model)


def open_cpu_engine(model: Model) -> Engine:
    from ringsight.vision.engines.cpu import CpuEngine
    from ringsight.vision.engines.int8 import qualified_ranges

    return CpuEngine(model, thread_count(), qualified_ranges(model))


def has_cuda() -> bool:
    """The driver is asked first, which spares a computer without a card the import of torch."""
    try:
        driver = ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return False
    if driver.cuInit(0) != 0:
        return False
    import torch

    return torch.cuda.is_available()
