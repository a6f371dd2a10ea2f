"""Removing old images. Only files that the log lists, at the size it lists, are ever removed."""

import shutil
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from sqlalchemy import func, select

from ringsight.domain.plant import PlantSettings
from ringsight.store.database import Database
from ringsight.store.schema import images

GB = 10**9
_CHUNK = 20


class Retention:
    """Used by the archive's thread alone."""

    def __init__(self, database: Database, folder: Path) -> None:
        self._database = database
        self._folder = folder
        self._bytes: int | None = None

    def added(self, size: int) -> None:
        if self._bytes is not None:
            self._bytes += size

    def step(self, settings: PlantSettings, now: datetime) -> bool:
        """Removes a few images: the expired, then the oldest passes, then the oldest rejects.

        Returns whether there may be more to do.
        """
        for passed, days in ((True, settings.pass_days), (False, settings.reject_days)):
            if self._remove(passed, before=now - timedelta(days)):
                return True
        excess = self._excess_bytes(settings)
        return excess > 0 and (self._remove(True, excess) or self._remove(False, excess))

    def _excess_bytes(self, settings: PlantSettings) -> float:
        if self._bytes is None:
            with self._database.reading() as connection:
                self._bytes = connection.scalar(select(func.sum(images.c.bytes))) or 0
        if not self._bytes or not self._folder.is_dir():
            return 0
        lacking = settings.min_free_gb * GB - shutil.disk_usage(self._folder).free
        return max(self._bytes - settings.max_images_gb * GB, lacking)

    def _remove(
        self, passed: bool, wanted_bytes: float = float("inf"), before: datetime | None = None
    ) -> bool:
        query = select(*images.c["path", "bytes"]).order_by(images.c.time).limit(_CHUNK)
        query = query.filter_by(pinned=False, passed=passed)
        if before is not None:
            query = query.where(images.c.time < before)
        with self._database.reading() as connection:
            rows = connection.execute(query).all()
        for name, size in rows:
            if wanted_bytes <= 0:
                break
            # One transaction an image: a pin cannot slip in, and the line's rows barely wait.
            with self._database.writing() as connection:
                forget = images.delete().filter_by(path=name, pinned=False)
                if not connection.execute(forget).rowcount:
                    continue
                self._unlink(self._folder / name, size)
            self.added(-size)
            wanted_bytes -= size
        return bool(rows)

    def _unlink(self, path: Path, size: int) -> None:
        with suppress(FileNotFoundError, NotADirectoryError):
            if path.lstat().st_size == size:
                path.unlink()
        with suppress(OSError):  # Unless the day's folder is empty now, it stays.
            path.parent.rmdir()
