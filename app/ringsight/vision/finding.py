"""From a view of a frame to each window's suppressed boxes, on the processor or on a card."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, runtime_checkable

from ringsight.domain.inspection import Pixels
from ringsight.domain.manifest import Manifest
from ringsight.vision.engines.engine import Candidates, Engine
from ringsight.vision.merging import suppress
from ringsight.vision.mirroring import MirroredEngine
from ringsight.vision.views import Sight

Finish = Callable[[], list[list[Candidates]]]
"""Waits for the boxes, and gives them by frame and window."""


@runtime_checkable
class Finder(Protocol):
    together: int
    """The most frames that are worth giving it at once."""

    @property
    def name(self) -> str: ...

    def cut(self, sight: Sight) -> Any:
        """The sight's windows, in the form that `start` takes."""

    def start(self, frames: Sequence[Any], floor: float, iou: float) -> Finish:
        """A frame's boxes never depend on the other frames."""


class _OnProcessor:
    together = 1

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    @property
    def name(self) -> str:
        return self._engine.name

    def cut(self, sight: Sight) -> list[Pixels]:
        return [sight.cut(window) for window in sight.windows]

    def start(self, frames: Sequence[Any], floor: float, iou: float) -> Finish:
        detect = self._engine.detect
        return lambda: [[suppress(rows, iou) for rows in detect(cut, floor)] for cut in frames]


def finder_for(engine: Engine, manifest: Manifest) -> Finder:
    """An engine that can cut and suppress by itself does so."""
    if manifest.mirrored:
        engine = MirroredEngine(engine)
    return engine if isinstance(engine, Finder) else _OnProcessor(engine)
