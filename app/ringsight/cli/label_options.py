"""Arguments that say how labelled images are read."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from ringsight.cli.options import stations_named
from ringsight.domain.errors import RingsightError

if TYPE_CHECKING:
    from ringsight.domain.recipe import Station
    from ringsight.domain.standard import Standard
    from ringsight.offline.labels import LabelOptions


def add_label_options(parser: argparse.ArgumentParser, unlabelled: str = "good") -> None:
    add = parser.add_argument_group("labels").add_argument
    add(
        "--good-class",
        metavar="NAME",
        type=_name,
        action="append",
        default=[],
        help="a class that marks a good part, not a defect; may be repeated",
    )
    add(
        "--rename",
        metavar="OLD=NEW",
        type=_rename,
        action="append",
        default=[],
        help="rename a class, or merge it into another; may be repeated",
    )
    add(
        "--unlabelled",
        type=str.lower,
        choices=("good", "skip"),
        default=unlabelled,
        help=f"count an image without a label file as good, or skip it (default: {unlabelled})",
    )


def label_options(arguments: argparse.Namespace) -> "LabelOptions":
    from ringsight.offline.labels import LabelOptions

    return LabelOptions(
        good_classes=arguments.good_class,
        renames=dict(arguments.rename),
        unlabelled=arguments.unlabelled,
    )


def add_station_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the station that took the images").add_argument
    add(
        "--recipe",
        metavar="FILE",
        type=Path,
        help="gives the view, scale and standard (default: a recipe.toml beside the images)",
    )
    add("--station", metavar="NAME", help="which of the recipe's stations")


def given_stations(arguments: argparse.Namespace) -> "tuple[tuple[Station, ...], Standard | None]":
    """The recipe's own model is not opened, as it may be the one that is yet to be trained."""
    from ringsight.files.recipes import load_recipe

    if arguments.recipe is None:
        if arguments.station:
            raise RingsightError("--station needs --recipe")
        return (), None
    recipe = load_recipe(arguments.recipe)
    return stations_named(recipe, arguments.station), recipe.standard


def _name(text: str) -> str:
    if not 0 < len(text.strip()) <= 200:
        raise argparse.ArgumentTypeError("a class name has 1 to 200 characters")
    return text.strip()


def _rename(text: str) -> tuple[str, str]:
    if "=" not in text:
        raise argparse.ArgumentTypeError(f"write {text!r} as OLD=NEW")
    old, _, new = text.partition("=")
    return _name(old), _name(new)
