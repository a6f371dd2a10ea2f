"""Reviewed images as a folder to train on."""

from collections import defaultdict
from collections.abc import Callable
from copy import copy
from pathlib import Path

from ringsight.domain.inspection import Verdict
from ringsight.domain.recipe import Recipe, Station
from ringsight.domain.standard import Standard
from ringsight.files.recipes import save_recipe
from ringsight.offline.review.exporting import export_corrections
from ringsight.offline.review.items import Item, Review
from ringsight.offline.review.query import Truths


def export_for_training(
    review: Review, truths: Truths, folder: Path, progress: Callable[[int, int], None]
) -> None:
    """Each station's images get a folder with its recipe, from which training takes their view."""
    groups: dict[Station | None, list[Item]] = defaultdict(list)
    for item in list(review.items):
        if item.part is None or item.key in truths.corrections:
            groups[item.setup[1] if item.setup else None].append(item)
    # With no group, the export says why there is nothing to train on.
    for number, items in enumerate(groups.values() or [[]], 1):
        place = folder / str(number) if len(groups) > 1 else folder
        some = copy(review)
        some.items = items
        export_corrections(some, truths, place, "yolo", True, progress)
        if items[0].setup and not none_inspected(items):
            save_recipe(place / "recipe.toml", _alone(*items[0].setup))


def none_inspected(items: list[Item]) -> bool:
    """Whether there are results and all are ERROR: the images are then another station's."""
    return {item.finding.verdict for item in items if item.finding} == {Verdict.ERROR}


def _alone(recipe: Recipe, station: Station) -> Recipe:
    return Recipe(
        name=recipe.name,
        model=recipe.model_of(station),
        stations=(station.changed(camera=None, model=None),),
        standard=recipe.standard and Standard(classes=recipe.standard.classes),
    )
