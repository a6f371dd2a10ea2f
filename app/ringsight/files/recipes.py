"""Recipes as TOML files."""

import re
import tomllib
from pathlib import Path, PureWindowsPath
from typing import Any, get_args

import tomlkit
from pydantic import ValidationError

from ringsight.domain.cameras import PixelFormat
from ringsight.domain.errors import RingsightError
from ringsight.domain.recipe import Recipe, Station
from ringsight.files.atomic import write_atomically
from ringsight.files.problems import describe

MAX_RECIPE_BYTES = 2**20
_CAMERA_PATHS = ("path", "settings_file")
_KEYWORDS = ("kind", "part", "surface", "trigger", "trigger_edge", "trigger_line", "pixel_format")
_CAPITALISED = {word.lower(): word for word in get_args(PixelFormat)}


def load_recipe(path: Path) -> Recipe:
    """The validated recipe, with the paths in it made absolute from the file's own folder."""
    try:
        if path.stat().st_size > MAX_RECIPE_BYTES:
            raise RingsightError(f"{path} is over 1 MB, so it is not a recipe")
        text = path.read_text(encoding="utf-8-sig")
        recipe = Recipe.model_validate(_as_meant(tomllib.loads(text)))
    except OSError as error:
        raise RingsightError(f"Cannot read the recipe {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise RingsightError(f"{path} is not UTF-8 text; save it again as UTF-8") from error
    except tomllib.TOMLDecodeError as error:
        cure = (
            "Write decimals with a point, and text in straight quotes: "
            "'single' ones around a path with backslashes"
        )
        if re.search("[\xa0\u3000]", text):
            cure += ". It also holds no-break or full-width spaces; type plain ones"
        raise RingsightError(f"{path} is not valid TOML: {error}. {cure}") from error
    except ValidationError as error:
        raise RingsightError(f"{path}: {describe(error, Recipe)}") from error
    stations = tuple(_anchored(station, path) for station in recipe.stations)
    return recipe.changed(model=_model(recipe.model, path), stations=stations)


def recipe_text(recipe: Recipe) -> str:
    return tomlkit.dumps(_filled(recipe.model_dump(mode="json", exclude_none=True)))


def save_recipe(path: Path, recipe: Recipe) -> None:
    write_atomically(path, recipe_text(recipe).encode())


def _as_meant(value: Any, key: str = "") -> Any:
    """With each keyword in its own letter case."""
    if isinstance(value, dict):
        return {name: _as_meant(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_as_meant(item) for item in value]
    if isinstance(value, str) and key in _KEYWORDS:
        word = value.strip().lower()
        return word.capitalize() if key == "trigger_line" else _CAPITALISED.get(word, word)
    return value


def _filled(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _filled(item) for key, item in value.items() if item != []}
    return [_filled(item) for item in value] if isinstance(value, list) else value


def _anchored(station: Station, file: Path) -> Station:
    camera = station.camera
    if camera is not None:
        given = {key: value for key, value in camera if key in _CAMERA_PATHS and value}
        camera = camera.changed(**{key: _absolute(value, file) for key, value in given.items()})
    return station.changed(camera=camera, model=station.model and _model(station.model, file))


def _model(reference: str, file: Path) -> str:
    beside = _absolute(reference, file)
    is_path = "/" in reference or "\\" in reference
    return beside if is_path or Path(beside, "manifest.json").is_file() else reference


def _absolute(text: str, file: Path) -> str:
    if re.search("[\0-\x1f]", text):  # "D:\frames\top" is valid TOML, with a form feed and a tab.
        raise RingsightError(f"{file}: write the path {text!r} in 'single' quotes")
    return str((file.parent / Path(PureWindowsPath(text).as_posix()).expanduser()).resolve())
