"""What is slow to make and can be made again. Any process may read, write or delete any of it."""

import hashlib
import logging
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs
from numpy.typing import NDArray
from safetensors.numpy import load, save

from ringsight import __version__
from ringsight.domain.errors import RingsightError
from ringsight.files.atomic import write_atomically

Arrays = dict[str, NDArray[Any]]

MAX_BYTES = 1_000_000_000
_FORMAT = 5
"""Raise it whenever the same key would be given other content."""
_SEAL_BYTES = 32
_log = logging.getLogger(__name__)


def cache_folder() -> Path:
    root = os.environ.get("RINGSIGHT_CACHE") or platformdirs.user_cache_dir("ringsight", False)
    return Path(root, "engines")


def cached(key: tuple[object, ...], make: Callable[[], Arrays]) -> Arrays:
    """A missing or damaged entry is made anew, and a folder that cannot be written is no fault."""
    name = hashlib.sha256(repr((_FORMAT, __version__, key)).encode()).hexdigest()[:32]
    path = cache_folder() / f"{name}.engine"
    with suppress(OSError), path.open("rb") as file:
        seal, content = file.read(_SEAL_BYTES), file.read()
        if seal == _seal(name, content):
            with suppress(OSError):
                os.utime(path)
            return load(content)
    content = save(make())
    try:
        write_atomically(path, _seal(name, content) + content)
        _prune(path.parent)
    except (RingsightError, OSError) as error:
        _log.warning("The next start will be as slow as this one: %s", error)
    return load(content)


def _seal(name: str, content: bytes) -> bytes:
    digest = hashlib.sha256(name.encode())
    digest.update(content)
    return digest.digest()


def _prune(folder: Path) -> None:
    """The entries that were used longest ago go first."""
    entries = [(path.stat(), path) for path in folder.glob("*.engine")]
    total_bytes = 0
    for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime_ns):
        total_bytes += status.st_size
        if total_bytes > MAX_BYTES:
            path.unlink(missing_ok=True)
