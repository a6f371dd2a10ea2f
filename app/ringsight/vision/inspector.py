"""One frame in, measured detections out. The line, review and the command line all come here."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np

from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import SCORE_FLOOR, Pixels, Shot
from ringsight.domain.recipe import Recipe, Station
from ringsight.files.images import read_image
from ringsight.vision.checks import check_sight, check_size
from ringsight.vision.engines.choosing import open_engine
from ringsight.vision.engines.engine import Engine
from ringsight.vision.measuring import measure
from ringsight.vision.merging import merge, suppress
from ringsight.vision.models import Model, open_model
from ringsight.vision.views import look

_READ_AHEAD = 2
_log = logging.getLogger(__name__)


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
        self._engines = {reference: engine_for(model) for reference, model in self._models.items()}

    @property
    def engine_name(self) -> str:
        return ", ".join(dict.fromkeys(engine.name for engine in self._engines.values()))

    def model_of(self, station: Station) -> Model:
        return self._models[self._recipe.model_of(station)]

    def inspect(self, pixels: Pixels, station: Station) -> Shot:
        """Never raises: whatever keeps the frame from being inspected is the shot's error."""
        try:
            return self._inspect(pixels, station)
        except RingsightError as error:
            return self._failed(station, str(error))
        except Exception as error:
            _log.exception("Inspection failed at %s", station.name)
            return self._failed(station, f"The detector failed: {type(error).__name__}: {error}")

    def inspect_file(self, path: Path, station: Station) -> Shot:
        return next(inspect_files(self, station, [path]))[2]

    def _failed(self, station: Station, reason: str) -> Shot:
        engine = self._engines[self._recipe.model_of(station)]
        hash_ = self.model_of(station).hash
        return Shot(station.name, error=reason, model_hash=hash_, engine=engine.name)

    def _inspect(self, pixels: Pixels, station: Station) -> Shot:
        model, engine = self.model_of(station), self._engines[self._recipe.model_of(station)]
        manifest, checks = model.manifest, station.checks or model.manifest.checks
        marks = [time.perf_counter()]
        pixels = _plain(pixels)
        check_size(pixels, checks)
        sight = look(pixels, station, manifest)
        marks.append(time.perf_counter())
        check_sight(sight, checks)
        marks.append(time.perf_counter())
        found = engine.detect([sight.cut(window) for window in sight.windows], self._floor)
        marks.append(time.perf_counter())
        rows = merge([suppress(f, manifest.nms_iou) for f in found], sight.windows, sight.period)
        detections = [measure(sight, row, manifest.classes[int(row[5])], station) for row in rows]
        marks.append(time.perf_counter())
        spans = (np.diff(marks) * 1000).round(2).tolist()
        return Shot(
            station.name,
            tuple(detection for detection in detections if detection),
            frame_size=(pixels.shape[1], pixels.shape[0]),
            ring=sight.ring,
            timings_ms=dict(zip(("view", "checks", "detect", "measure"), spans, strict=True)),
            model_hash=model.hash,
            engine=engine.name,
        )


def inspect_files(
    inspector: Inspector, station: Station, paths: Iterable[Path]
) -> Iterator[tuple[Path, Pixels | None, Shot]]:
    """Each file in order, while the next ones are decoded. An unreadable one has no pixels."""

    def finish(path: Path, reading: Future[Pixels]) -> tuple[Path, Pixels | None, Shot]:
        try:
            pixels = reading.result()
        except (RingsightError, MemoryError) as error:
            return path, None, inspector._failed(station, str(error) or "Out of memory")
        shot = inspector.inspect(pixels, station)
        return path, pixels, replace(shot, frame_size=(pixels.shape[1], pixels.shape[0]))

    with ThreadPoolExecutor(_READ_AHEAD, thread_name_prefix="decode") as pool:
        ahead: deque[tuple[Path, Future[Pixels]]] = deque()
        for path in paths:
            ahead.append((path, pool.submit(read_image, path, station.bit_depth)))
            if len(ahead) > _READ_AHEAD:
                yield finish(*ahead.popleft())
        while ahead:
            yield finish(*ahead.popleft())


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
