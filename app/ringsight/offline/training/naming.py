"""Names and folders for new models. None is ever written over: a line may be using it."""

import itertools
import re
from pathlib import Path, PureWindowsPath

from ringsight.domain.errors import RingsightError
from ringsight.domain.settings import name_key
from ringsight.offline.labels.layout import split_named
from ringsight.paths import bundled, home

_NAME = re.compile(r"\w([\w .()+-]{0,78}[\w)+])?")


def new_model_folder(name: str) -> Path:
    """Where a new model of this name is installed."""
    if not _NAME.fullmatch(name) or PureWindowsPath(name).is_reserved():
        raise RingsightError(
            f"{name!r} cannot name a model; use up to 80 letters, digits, spaces and hyphens"
        )
    if name_key(name) in _taken():
        raise RingsightError(f"There is a model {name!r} already; choose another name")
    return home() / "models" / name


def free_name(source: Path) -> str:
    """A name that no model or training run has, after the data or the file that it comes from."""
    source = source.resolve()
    if split_named(source.name) or source.suffix.lower() in (".yaml", ".yml"):
        source = source.parent
    stem = folder_name(source.stem if source.is_file() else source.name)
    taken = _taken() | {name_key(folder.name) for folder in home().glob("runs/*")}
    names = (f"{stem}-{number}" if number > 1 else stem for number in itertools.count(1))
    return next(name for name in names if name_key(name) not in taken)


def folder_name(text: str) -> str:
    name = re.sub(r"\W+", "-", text)[:60].strip("-")
    return name if name and not PureWindowsPath(name).is_reserved() else "model"


def refuse_used(folder: Path) -> None:
    if folder.is_file() or any(not entry.name.startswith(".") for entry in folder.glob("*")):
        raise RingsightError(f"{folder} is not empty. Choose a new or empty folder for the model")


def _taken() -> set[str]:
    roots = (home() / "models", bundled("models"))
    return {name_key(folder.name) for root in roots for folder in root.glob("*")}
