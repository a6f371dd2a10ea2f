"""Inspecting image files once: results are kept by file content, model and view."""

import hashlib
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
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
_BYTES_A_STEP = 8_000_000
FILES_A_STEP = 256


@dataclass(frozen=True, slots=True)
class FileResult:
    path: Path
    key: str
    """The hash of the file's content, or "" if it cannot be read."""
    shot: Shot
    packed: bytes = b""
    """The shot as the cache held it, under whichever station's name."""


def content_key(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def file_keys(paths: Sequence[Path], cache: ResultCache) -> list[str]:
    """The content hashes of the first path and of as many more as a moment's reading allows.

    A file that is as it was when it was last read is not read again. An unreadable one has "".
    """
    stamped = [_stamp(path) for path in paths[:FILES_A_STEP]]
    known = cache.digests([stamp for stamp, _ in stamped])
    keys, fresh, bytes_read = [], {}, 0
    for path, (stamp, settled) in zip(paths, stamped, strict=False):
        if not (key := known.get(stamp, "")):
            with suppress(OSError):
                content = path.read_bytes()
                key, bytes_read = content_key(content), bytes_read + len(content)
                if settled:
                    fresh[stamp] = key
        keys.append(key)
        if bytes_read > _BYTES_A_STEP:
            break
    cache.keep_digests(fresh)
    return keys


def _stamp(path: Path) -> tuple[str, bool]:
    """What changes when the file does, and whether it is old enough for that to hold."""
    try:
        stat = path.stat()
    except OSError:
        return "", False
    facts = f"{stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns} {stat.st_ino} "
    settled = abs(time.time() - max(stat.st_mtime, stat.st_ctime)) > _SETTLED_S
    return content_key(facts.encode() + os.fsencode(path.absolute())), settled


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
        self._ahead = 1  # Grows while the cache answers, so that misses waste no look-ups.
        self.model = open_model(recipe.model_of(station))
        view = station.model_dump_json(exclude={"name", "model", "shots", "camera"})
        self.setup_key = content_key(f"{__version__} {self.model.hash} {view}".encode())

    def results(self, paths: Sequence[Path]) -> list[FileResult]:
        """One short step: the first path's result, and those after it that the cache holds.

        Raises RingsightError only if the model cannot be loaded.
        """
        keys = file_keys(paths[: self._ahead], self._cache)
        cached = self._cache.shots([self.setup_key + key for key in keys])
        found = []
        for path, key in zip(paths, keys, strict=False):
            if self.setup_key + key not in cached:
                break
            shot, packed = cached[self.setup_key + key]
            if shot.station != self._station.name:
                shot = replace(shot, station=self._station.name)
            found.append(FileResult(path, key, shot, packed))
        self._ahead = max(1, 2 * len(found))
        return found or [self._inspect(paths[0])]

    def _inspect(self, path: Path) -> FileResult:
        name = self._station.name
        try:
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


def file_results(paths: Sequence[Path], recipe: Recipe, station: Station) -> Iterator[FileResult]:
    """One result a path, in order. Stopping the loop stops the work."""
    with closing(ResultCache()) as cache:
        inspector = CachedInspector(recipe, station, cache)
        done = 0
        while done < len(paths):
            found = inspector.results(paths[done : done + FILES_A_STEP])
            yield from found
            done += len(found)
