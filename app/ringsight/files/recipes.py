"""Recipes as TOML files."""

import tomllib
from pathlib import Path, PureWindowsPath
from typing import Any

import tomlkit
from pydantic import ValidationError

from ringsight.domain.errors import RingsightError
from ringsight.domain.recipe import Recipe, Station
from ringsight.files.atomic import write_atomically
from ringsight.files.problems import describe

MAX_RECIPE_BYTES = 2**20
_CAMERA_PATHS = ("path", "settings_file")


def load_recipe(path: Path) -> Recipe:
    """The validated recipe, with the paths in it made absolute from the file's own folder."""
    try:
        if path.stat().st_size > MAX_RECIPE_BYTES:
            raise RingsightError(f"{path} is over 1 MB, so it is not a recipe")
        recipe = Recipe.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except OSError as error:
        raise RingsightError(f"Cannot read the recipe {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise RingsightError(f"{path} is not UTF-8 text; save it again as UTF-8") from error
    except tomllib.TOMLDecodeError as error:
        raise RingsightError(
            f"{path} is not valid TOML: {error}. Write decimals with a point, "
            "and text in straight quotes: 'single' ones around a path with backslashes"
        ) from error
    except ValidationError as error:
        raise RingsightError(f"{path}: {describe(error, Recipe)}") from error
    folder = path.absolute().parent
    stations = tuple(_anchored(station, folder) for station in recipe.stations)
    return recipe.changed(model=_model(recipe.model, folder), stations=stations)


def recipe_text(recipe: Recipe) -> str:
    return tomlkit.dumps(_filled(recipe.model_dump(mode="json", exclude_none=True)))


def save_recipe(path: Path, recipe: Recipe) -> None:
    write_atomically(path, recipe_text(recipe).encode())


def _filled(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _filled(item) for key, item in value.items() if item != []}
    return [_filled(item) for item in value] if isinstance(value, list) else value


def _anchored(station: Station, folder: Path) -> Station:
    camera = station.camera
    if camera is not None:
        given = {key: value for key, value in camera if key in _CAMERA_PATHS and value}
        camera = camera.changed(**{key: _absolute(value, folder) for key, value in given.items()})
    return station.changed(camera=camera, model=station.model and _model(station.model, folder))


def _model(reference: str, folder: Path) -> str:
    beside = _absolute(reference, folder)
    is_path = "/" in reference or "\\" in reference
    return beside if is_path or Path(beside, "manifest.json").is_file() else reference


def _absolute(text: str, folder: Path) -> str:
    return str((folder / Path(PureWindowsPath(text).as_posix()).expanduser()).resolve())
