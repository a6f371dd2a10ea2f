"""Copying a data folder while the line runs."""

import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from ringsight.domain.errors import RingsightError
from ringsight.store.database import copy_database
from ringsight.store.store import LOG_FILE, existing_log

_REVIEWS = "reviews.db"
_DATABASE_SUFFIXES = (".db", ".sqlite", ".sqlite3")


def back_up(folder: Path, target: Path | None = None, images: bool = False) -> Path:
    """Copies the log, the reviews and the user's models, and returns where they went.

    The copy is itself a data folder. Nothing is ever overwritten: in a folder that holds anything,
    it goes into a new one named by the time. A `target` such as `log.db` takes the log alone.
    """
    log = existing_log(folder)
    dated = f"ringsight-{datetime.now():%Y-%m-%d-%H%M%S-%f}"
    target = target or folder / "backups" / dated
    trees = [folder / name for name in (("models", "images") if images else ("models",))]
    try:
        if target.suffix.lower() in _DATABASE_SUFFIXES and not target.is_dir():
            if images:
                raise RingsightError(f"Images do not fit in the file {target}; give a folder")
            if target.exists():
                raise RingsightError(f"{target} exists already; choose a new name, or a folder")
            copy_database(log, target)
            return target
        if any(target.resolve().is_relative_to(tree.resolve()) for tree in trees):
            raise RingsightError(f"{target} is inside what is to be copied; choose another folder")
        if target.is_dir() and any(target.iterdir()):
            target /= dated
        target.mkdir(parents=True, exist_ok=True)
        copy_database(log, target / LOG_FILE)
        if (folder / _REVIEWS).is_file():
            copy_database(folder / _REVIEWS, target / _REVIEWS)
        for tree in trees:
            _copy_files(tree, target / tree.name)
    except OSError as error:
        raise RingsightError(f"Cannot copy to {target}: {error.strerror or error}") from error
    return target


def _copy_files(source: Path, target: Path) -> None:
    """Retention may remove a file or a day's folder meanwhile."""
    with suppress(FileNotFoundError):
        for path in source.iterdir():
            if path.is_dir():
                _copy_files(path, target / path.name)
            elif path.suffix != ".part":
                target.mkdir(parents=True, exist_ok=True)
                with suppress(FileNotFoundError):
                    shutil.copy2(path, target)
