"""Arguments that several commands share."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from ringsight.domain.errors import RingsightError

if TYPE_CHECKING:
    from ringsight.domain.recipe import Recipe, Station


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
    from ringsight.domain.settings import name_key
    from ringsight.vision.models import recipe_for_model

    recipe = (
        opened_recipe(arguments.recipe) if arguments.recipe else recipe_for_model(arguments.model)
    )
    for station in recipe.stations:
        if arguments.station is None or name_key(arguments.station) == name_key(station.name):
            return recipe, station
    names = ", ".join(station.name for station in recipe.stations)
    raise RingsightError(f"There is no station {arguments.station!r}; choose one of: {names}")


def opened_recipe(path: Path) -> "Recipe":
    """The file's recipe, checked against its models, with its standard filled in."""
    from ringsight.files.recipes import load_recipe
    from ringsight.vision.models import completed

    recipe = load_recipe(path)
    try:
        return completed(recipe)
    except RingsightError as error:
        raise RingsightError(f"{path}: {error}") from error
