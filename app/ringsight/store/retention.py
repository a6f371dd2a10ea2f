"""Removing old images. Only files that the log lists, at the size it lists, are ever removed."""

import shutil
from contextlib import suppress
from datetime import datetime, timedelta
from enum import IntEnum
from pathlib import Path

from sqlalchemy import func, select

from ringsight.domain.inspection import Inspection, Verdict
from ringsight.domain.plant import PlantSettings
from ringsight.store.database import Database
from ringsight.store.schema import images

GB = 10**9
_CHUNK = 20


class Worth(IntEnum):
    """When space runs out, images go in this order. A demonstration never costs a real reject's."""

    PASS = 0
    SIMULATED_REJECT = 1
    REJECT = 2


def worth_of(part: Inspection) -> Worth:
    if part.judgement.verdict is Verdict.PASS:
        return Worth.PASS
    return Worth.SIMULATED_REJECT if part.simulated else Worth.REJECT


class Retention:
    """Used by the archive's thread alone."""

    def __init__(self, database: Database, folder: Path) -> None:
        self._database = database
        self._folder = folder
        self._bytes: int | None = None
        self.short_at: datetime | None = None
        """When a real reject's image last had to go before its time."""

    def added(self, size: int) -> None:
        if self._bytes is not None:
            self._bytes += size

    def step(self, settings: PlantSettings, now: datetime) -> bool:
        """Removes a few images, the expired first. Returns whether there may be more to do."""
        for worth in Worth:
            days = settings.pass_days if worth is Worth.PASS else settings.reject_days
            if self._remove(worth, before=now - timedelta(days)):
                return True
        excess = self._excess_bytes(settings)
        for worth in Worth if excess > 0 else ():
            if self._remove(worth, excess):
                if worth is Worth.REJECT:
                    self.short_at = now
                return True
        return False

    def _excess_bytes(self, settings: PlantSettings) -> float:
        if self._bytes is None:
            with self._database.reading() as connection:
                self._bytes = connection.scalar(select(func.sum(images.c.bytes))) or 0
        if not self._bytes or not self._folder.is_dir():
            return 0
        lacking = settings.min_free_gb * GB - shutil.disk_usage(self._folder).free
        return max(self._bytes - settings.max_images_gb * GB, lacking)

    def _remove(
        self, worth: Worth, wanted_bytes: float = float("inf"), before: datetime | None = None
    ) -> bool:
        query = select(*images.c["path", "bytes"]).order_by(images.c.time).limit(_CHUNK)
        query = query.filter_by(pinned=False, worth=worth.value)
        if before is not None:
            query = query.where(images.c.time < before)
        with self._database.reading() as connection:
            rows = connection.execute(query).all()
        removed = 0
        for name, size in rows:
            if removed >= wanted_bytes:
                break
            # One transaction an image: a pin cannot slip in, and the line's rows barely wait.
            # A file that Windows holds open for a viewer keeps its row, and is tried again later.
            with suppress(PermissionError), self._database.writing() as connection:
                if connection.execute(images.delete().filter_by(path=name, pinned=False)).rowcount:
                    self._unlink(self._folder / name, size)
                    self.added(-size)
                    removed += size
        return removed > 0

    def _unlink(self, path: Path, size: int) -> None:
        with suppress(FileNotFoundError, NotADirectoryError):
            if path.lstat().st_size == size:
                path.unlink()
        with suppress(OSError):  # Unless the day's folder is empty now, it stays.
            path.parent.rmdir()
