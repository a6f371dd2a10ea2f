"""Opening a data folder."""

import shutil
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from ringsight.domain.errors import RingsightError
from ringsight.paths import home
from ringsight.store.accounts import Accounts
from ringsight.store.archive import Archive
from ringsight.store.audit import Audit
from ringsight.store.cells import add_cells
from ringsight.store.database import Database
from ringsight.store.events import Alarms, Checks
from ringsight.store.figures import Figures
from ringsight.store.log import Log
from ringsight.store.recipes import Recipes
from ringsight.store.settings import StoredSettings

LOG_FILE = "log.db"
MIGRATIONS = Path(__file__).with_name("migrations")


def existing_log(folder: Path) -> Path:
    if not (folder / LOG_FILE).is_file():
        raise RingsightError(
            f"There is no log in {folder}. Run the line first, "
            "or set RINGSIGHT_HOME to the data folder"
        )
    return folder / LOG_FILE


class Store:
    """All that the console keeps. Any thread may use it, but one process at a time may write."""

    def __init__(self, folder: Path | None = None, writable: bool = True) -> None:
        self.folder = (folder or home()).absolute()
        self.path = self.folder / LOG_FILE if writable else existing_log(self.folder)
        with ExitStack() as opened:
            if writable:
                opened.callback(self._lock().release)
            database = Database(self.path, MIGRATIONS, writable, {"add_cells": add_cells}, ["0001"])
            opened.callback(database.close)
            self.accounts = Accounts(database, self._idle_limit_s)
            self.settings = StoredSettings(database, self.accounts.require)
            self.audit = Audit(database, self.accounts.user)
            self.alarms = Alarms(database, self.accounts.user)
            self.checks = Checks(database, self.accounts.user)
            self.recipes = Recipes(database, self.accounts)
            self.images = Archive(database, self.settings, self.folder / "images")
            self.log = Log(database, self.recipes, self.settings, self.images)
            self.statistics = Figures(database, self.recipes, self.settings).gather
            if writable:
                self.images.start()
                opened.callback(self.images.close)
            self._opened = opened.pop_all()

    def free_bytes(self) -> int:
        try:
            return shutil.disk_usage(self.folder).free
        except OSError as error:
            raise RingsightError(f"Cannot reach {self.folder}: {error.strerror}") from error

    def close(self) -> None:
        """Writes the images that are still waiting."""
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _idle_limit_s(self) -> float:
        return self.settings.current.idle_lock_min * 60

    def _lock(self) -> FileLock:
        lock = FileLock(self.folder / "writer.lock", blocking=False, thread_local=False)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            lock.acquire()
        except Timeout as error:
            raise RingsightError(
                f"Ringsight is already running on the data folder {self.folder}. "
                "Close it, or set RINGSIGHT_HOME to another folder"
            ) from error
        except OSError as error:
            raise RingsightError(
                f"Cannot use the data folder {self.folder}: {error.strerror}. "
                "Set RINGSIGHT_HOME to a folder that you can write to"
            ) from error
        return lock
