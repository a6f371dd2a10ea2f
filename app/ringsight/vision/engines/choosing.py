"""The fastest engine that this computer has."""

from ringsight.vision.engines.engine import Engine
from ringsight.vision.models import Model


def open_engine(model: Model) -> Engine:
    from ringsight.vision.engines.reference import ReferenceEngine

    return ReferenceEngine(model)
