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
from ringsight.vision.checks import ALL_MASKED, check_sight, check_size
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
    station: Station
    sight: Sight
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
        batched: dict[int, _Frame] = {}
        for finder in self._finders.values():
            places = [i for i, frame in enumerate(frames) if self._finder_of(frame[1]) is finder]
            if len(places) > 1:
                with suppress(Exception):  # Each is then tried alone, and none fails for another.
                    found = self._detected([frames[index] for index in places], nullcontext)
                    batched.update(zip(places, found, strict=True))
        for index, (pixels, station) in enumerate(frames):
            yield self._inspect(pixels, station, batched.get(index))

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
                (frame,) = self._detected([(pixels, station)], self._watched)
            self.failures.clear()
            return self._measured(frame)
        except RingsightError as error:
            return self._shot(station, error=str(error))
        except Exception as error:
            _log.exception("Inspection failed at %s", station.name)
            return self._shot(station, error=f"The detector failed: {_named(error)}")

    def _detected(
        self,
        given: Sequence[tuple[Pixels, Station]],
        watched: Callable[[], AbstractContextManager[None]],
    ) -> list[_Frame]:
        """The frames share a model. A card works on them while they are being checked."""
        finder, manifest = self._finder_of(given[0][1]), self.model_of(given[0][1]).manifest
        frames, windows = [], []
        for pixels, station in given:
            with _timed("view", timings_ms := dict[str, float]()):
                pixels = _plain(pixels)
                check_size(pixels, station.checks or manifest.checks)
                sight = look(pixels, station, manifest)
                if not sight.windows:
                    raise RingsightError(ALL_MASKED)
                with watched():
                    windows.append(finder.cut(sight))
            frames.append(_Frame(station, sight, timings_ms))
        timings = [frame.timings_ms for frame in frames]
        with _timed("detect", *timings), watched():
            finish = finder.start(windows, self._floor, manifest.nms_iou)
        for frame in frames:
            with _timed("checks", frame.timings_ms):
                check_sight(frame.sight, frame.station.checks or manifest.checks)
        with _timed("detect", *timings), watched():
            for frame, found in zip(frames, finish(), strict=True):
                frame.found = found
        return frames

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
        timings[stage] = round(timings.pop(stage, 0) + (time.perf_counter() - began_s) * 1000, 2)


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
