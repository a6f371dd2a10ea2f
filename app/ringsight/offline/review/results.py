"""Inspecting image files once: results are kept by file content, model and view."""

import hashlib
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from ringsight import __version__
from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Shot
from ringsight.domain.recipe import Recipe, Station
from ringsight.files.images import decode_image
from ringsight.store.reviews import ResultCache
from ringsight.vision.inspector import Inspector
from ringsight.vision.models import open_model

_SETTLED_S = 3.0
"""File times can be this coarse, so a younger file may change again without showing it."""


@dataclass(frozen=True, slots=True)
class FileResult:
    path: Path
    key: str
    """The hash of the file's content, or "" if it cannot be read."""
    shot: Shot


def content_key(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def file_key(path: Path, cache: ResultCache) -> str:
    """The content hash, without reading a file that is as it was when it was last read."""
    stat = path.stat()
    facts = f"{stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns} {stat.st_ino} "
    stamp = content_key(facts.encode() + os.fsencode(path.absolute()))
    if (key := cache.digest(stamp)) is None:
        settled = abs(time.time() - max(stat.st_mtime, stat.st_ctime)) > _SETTLED_S
        key = content_key(path.read_bytes())
        if settled:
            cache.keep_digest(stamp, key)
    return key


class CachedInspector:
    """One station of a recipe. Its model is loaded for the first file that is not in the cache.

    Errors are never cached: the cause, such as a lack of memory, may be gone next time.
    """

    def __init__(self, recipe: Recipe, station: Station, cache: ResultCache) -> None:
        # No standard: results never depend on it, and its overrides may name other stations.
        self._recipe = recipe.changed(stations=(station,), standard=None)
        self._station = station
        self._cache = cache
        self._inspector: Inspector | None = None
        self.model = open_model(recipe.model_of(station))
        view = station.model_dump_json(exclude={"name", "model", "shots", "camera"})
        self.setup_key = content_key(f"{__version__} {self.model.hash} {view}".encode())

    def result(self, path: Path) -> FileResult:
        """Raises RingsightError only if the model cannot be loaded."""
        name = self._station.name
        try:
            key = file_key(path, self._cache)
            if (shot := self._cache.shot(self.setup_key + key)) is not None:
                return FileResult(path, key, replace(shot, station=name))
            content = path.read_bytes()
        except OSError as error:
            return FileResult(path, "", Shot(name, error=f"Cannot read the file: {error.strerror}"))
        key = content_key(content)  # Of the very bytes inspected, should the file have changed.
        try:
            pixels = decode_image(content, self._station.bit_depth)
        except (RingsightError, MemoryError) as error:
            return FileResult(path, key, Shot(name, error=str(error) or "Out of memory"))
        self._inspector = self._inspector or Inspector(self._recipe)
        shot = self._inspector.inspect(pixels, self._station)
        if shot.error is None and shot.model_hash == self.model.hash:  # Unless it was retrained.
            self._cache.keep_shot(self.setup_key + key, shot)
        return FileResult(path, key, shot)


def file_results(paths: Iterable[Path], recipe: Recipe, station: Station) -> Iterator[FileResult]:
    """One result a path, in order. Nothing is done ahead, so stopping the loop stops the work."""
    with closing(ResultCache()) as cache:
        inspector = CachedInspector(recipe, station, cache)
        for path in paths:
            yield inspector.result(path)
