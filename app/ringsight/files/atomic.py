"""Writing a file so that a crash leaves the old one or the new one, never half of either."""

import os
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ringsight.domain.errors import RingsightError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a path to write to, which becomes `path` if the block ends without an error."""
    partial = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield partial
            with partial.open("rb+") as file:
                os.fsync(file.fileno())
            _replace(partial, path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise RingsightError(f"Cannot write {path}: {error.strerror or error}") from error


def _replace(partial: Path, path: Path) -> None:
    """Windows refuses for as long as a reader or a virus scanner has either file open."""
    for wait_s in (0.01, 0.05, 0.2, 0.5):
        with suppress(PermissionError):
            partial.replace(path)
            return
        time.sleep(wait_s)
    partial.replace(path)


def write_atomically(path: Path, content: bytes) -> None:
    with replacing(path) as partial:
        partial.write_bytes(content)
