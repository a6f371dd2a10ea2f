"""One frame in, measured detections out. The line, review and the command line all come here."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import SCORE_FLOOR, Pixels, Shot
from ringsight.domain.recipe import Recipe, Station
from ringsight.files.images import read_image
from ringsight.vision.checks import check_sight, check_size
from ringsight.vision.engines.choosing import open_engine
from ringsight.vision.engines.engine import Candidates, Engine
from ringsight.vision.engines.threads import thread_count
from ringsight.vision.finding import Finder, finder_for
from ringsight.vision.measuring import measure
from ringsight.vision.merging import merge
from ringsight.vision.models import Model, open_model
from ringsight.vision.views import Sight, look

READ_AHEAD = max(2, min(6, thread_count() // 2))
"""The files that are decoded at once, ahead of the one being inspected."""
_log = logging.getLogger(__name__)


@dataclass
class _Frame:
    """One that has passed its checks."""

    station: Station
    sight: Sight
    windows: Any
    timings_ms: dict[str, float]
    found: Sequence[Candidates] = ()


class Inspector:
    """Making one loads the recipe's models, which takes seconds. Use it on one thread at a time."""

    def __init__(
        self,
        recipe: Recipe,
        score_floor: float = SCORE_FLOOR,
        engine_for: Callable[[Model], Engine] = open_engine,
    ) -> None:
        self._recipe, self._floor = recipe, min(score_floor, SCORE_FLOOR)
        references = dict.fromkeys(recipe.model_of(station) for station in recipe.stations)
        self._models = {reference: open_model(reference) for reference in references}
        self._finders = {r: finder_for(engine_for(m), m.manifest) for r, m in self._models.items()}
        self.together = max(finder.together for finder in self._finders.values())
        """The most frames that are worth giving to `inspect_together`."""
        self.failures: list[str] = []
        """The engine's errors since it last worked. A frame that fails its checks is not one."""

    @property
    def engine_name(self) -> str:
        return ", ".join(dict.fromkeys(finder.name for finder in self._finders.values()))

    def model_of(self, station: Station) -> Model:
        return self._models[self._recipe.model_of(station)]

    def inspect(self, pixels: Pixels, station: Station) -> Shot:
        """Never raises: whatever keeps the frame from being inspected is the shot's error."""
        return self._inspect(pixels, station, None)

    def inspect_together(self, frames: Sequence[tuple[Pixels, Station]]) -> Iterator[Shot]:
        """Exactly the shots that `inspect` gives, but a card may run the frames in one batch."""
        found: Sequence[_Frame | None] = [None] * len(frames)
        if len(frames) > 1:
            # After any error each frame is tried alone, so that none fails for another.
            with suppress(Exception):
                prepared = [self._prepared(*frame, nullcontext()) for frame in frames]
                for finder in self._finders.values():
                    if batch := [f for f in prepared if self._finder_of(f.station) is finder]:
                        self._find(batch)
                found = prepared
        for (pixels, station), frame in zip(frames, found, strict=True):
            yield self._inspect(pixels, station, frame)

    def inspect_file(self, path: Path, station: Station) -> Shot:
        return self._inspect_read(partial(read_image, path, station.bit_depth), station)[1]

    def inspect_files(
        self, paths: Iterable[Path], station: Station
    ) -> Iterator[tuple[Path, Pixels | None, Shot]]:
        """Each file in order, while the next ones are decoded. An unreadable one has no pixels."""
        with ThreadPoolExecutor(READ_AHEAD, thread_name_prefix="decode") as pool:
            ahead: deque[tuple[Path, Future[Pixels]]] = deque()

            def finish() -> tuple[Path, Pixels | None, Shot]:
                path, reading = ahead.popleft()
                return path, *self._inspect_read(reading.result, station)

            for path in paths:
                ahead.append((path, pool.submit(read_image, path, station.bit_depth)))
                if len(ahead) > READ_AHEAD:
                    yield finish()
            while ahead:
                yield finish()

    def _inspect_read(
        self, read: Callable[[], Pixels], station: Station
    ) -> tuple[Pixels | None, Shot]:
        try:
            pixels = read()
        except (RingsightError, MemoryError) as error:
            return None, self._shot(station, error=str(error) or "Out of memory")
        shot = self.inspect(pixels, station)
        return pixels, replace(shot, frame_size=(pixels.shape[1], pixels.shape[0]))

    def _finder_of(self, station: Station) -> Finder:
        return self._finders[self._recipe.model_of(station)]

    def _shot(self, station: Station, **outcome: Any) -> Shot:
        engine = self._finder_of(station).name
        return Shot(station.name, model_hash=self.model_of(station).hash, engine=engine, **outcome)

    def _inspect(self, pixels: Pixels, station: Station, frame: _Frame | None) -> Shot:
        try:
            if frame is None:
                frame = self._prepared(pixels, station, self._watched())
                with self._watched():
                    self._find([frame])
            self.failures.clear()
            return self._measured(frame)
        except RingsightError as error:
            return self._shot(station, error=str(error))
        except Exception as error:
            _log.exception("Inspection failed at %s", station.name)
            return self._shot(station, error=f"The detector failed: {_named(error)}")

    def _prepared(
        self, pixels: Pixels, station: Station, watch: AbstractContextManager[None]
    ) -> _Frame:
        manifest, timings_ms = self.model_of(station).manifest, dict[str, float]()
        checks = station.checks or manifest.checks
        with _timed("view", timings_ms):
            pixels = _plain(pixels)
            check_size(pixels, checks)
            sight = look(pixels, station, manifest)
            with watch:
                windows = self._finder_of(station).cut(sight)
        with _timed("checks", timings_ms):
            check_sight(sight, checks)
        return _Frame(station, sight, windows, timings_ms)

    def _find(self, frames: Sequence[_Frame]) -> None:
        """The frames share a model."""
        station = frames[0].station
        finder, iou = self._finder_of(station), self.model_of(station).manifest.nms_iou
        with _timed("detect", *(frame.timings_ms for frame in frames)):
            found = finder.find([frame.windows for frame in frames], self._floor, iou)
        for frame, boxes in zip(frames, found, strict=True):
            frame.found = boxes

    def _measured(self, frame: _Frame) -> Shot:
        station, sight = frame.station, frame.sight
        classes = self.model_of(station).manifest.classes
        with _timed("measure", frame.timings_ms):
            rows = merge(frame.found, sight.windows, sight.period)
            detections = [measure(sight, row, classes[int(row[5])], station) for row in rows]
        return self._shot(
            station,
            detections=tuple(detection for detection in detections if detection),
            frame_size=sight.frame.shape[1::-1],
            ring=sight.ring,
            timings_ms=frame.timings_ms,
        )

    @contextmanager
    def _watched(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.failures.append(_named(error))
            raise


@contextmanager
def _timed(stage: str, *timings_ms: dict[str, float]) -> Iterator[None]:
    began_s = time.perf_counter()
    yield
    for timings in timings_ms:
        timings[stage] = round((time.perf_counter() - began_s) * 1000, 2)


def _named(error: Exception) -> str:
    return str(error) if isinstance(error, RingsightError) else f"{type(error).__name__}: {error}"


def _plain(pixels: Pixels) -> Pixels:
    """Without alpha, and as one channel where all three are equal, so that storage has no say."""
    if pixels.dtype != np.uint8:
        raise RingsightError(f"The frame's pixels are {pixels.dtype}, not 8-bit")
    if pixels.ndim == 2:
        return pixels
    colour = pixels[..., :3]
    if all((part == part[..., :1]).all() for part in (colour[::16, ::16], colour)):
        return np.ascontiguousarray(colour[..., 0])
    return np.ascontiguousarray(colour)
