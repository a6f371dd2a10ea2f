"""What several commands share: arguments, and showing progress."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from ringsight.domain.errors import RingsightError

if TYPE_CHECKING:
    from ringsight.domain.recipe import Recipe, Station

T = TypeVar("T")


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def share(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not between 0 and 1")
    return float(text)


def add_model_or_recipe(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--model", metavar="NAME|DIR", help="a model, with its own standard")
    source.add_argument("--recipe", metavar="FILE", type=Path, help="a recipe")
    parser.add_argument(
        "--station", metavar="NAME", help="which station took the images (default: the first)"
    )


def chosen_station(arguments: argparse.Namespace) -> "tuple[Recipe, Station]":
    """The recipe and the station that `add_model_or_recipe`'s arguments name."""
    from ringsight.vision.models import recipe_for_model

    recipe = (
        opened_recipe(arguments.recipe) if arguments.recipe else recipe_for_model(arguments.model)
    )
    return recipe, stations_named(recipe, arguments.station)[0]


def stations_named(recipe: "Recipe", name: str | None) -> "tuple[Station, ...]":
    """The one of that name, or without a name, all."""
    from ringsight.domain.settings import name_key

    found = [s for s in recipe.stations if name is None or name_key(name) == name_key(s.name)]
    if not found:
        names = ", ".join(station.name for station in recipe.stations)
        raise RingsightError(f"There is no station {name!r}; choose one of: {names}")
    return tuple(found)


def opened_recipe(path: Path) -> "Recipe":
    """The file's recipe, checked against its models, with its standard filled in."""
    from ringsight.files.recipes import load_recipe
    from ringsight.vision.models import completed

    recipe = load_recipe(path)
    try:
        return completed(recipe)
    except RingsightError as error:
        raise RingsightError(f"{path}: {error}") from error


def with_progress(steps: Iterable[T], total: int, doing: str = "Inspecting") -> Iterable[T]:
    """Shows a bar on standard error, if that is a terminal."""
    from rich.console import Console
    from rich.progress import track

    console, quiet = Console(stderr=True), not sys.stderr.isatty()
    return track(steps, doing, total, console=console, transient=True, disable=quiet)
