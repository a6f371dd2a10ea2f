"""Corrections as a labelled folder, for training here or elsewhere."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from copy import copy
from dataclasses import dataclass
from pathlib import Path

from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Verdict
from ringsight.domain.recipe import Recipe, Station
from ringsight.domain.standard import Standard
from ringsight.files.recipes import save_recipe
from ringsight.offline.labels import Label, LabelReader, Sample, write_labelled
from ringsight.offline.labels.writing import Format
from ringsight.offline.review.folder import FolderReview
from ringsight.offline.review.items import Item, Review
from ringsight.offline.review.query import Truths
from ringsight.offline.review.results import file_keys
from ringsight.store.reviews import ResultCache


@dataclass(frozen=True)
class Exported:
    folder: Path
    images: int
    without_box: int
    """Bad images on which no box was drawn. They can serve tuning, but not training."""


def export_corrections(
    review: Review,
    truths: Truths,
    folder: Path,
    form: Format,
    with_labelled: bool = False,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Exported:
    """Copies the reviewed images into a new folder; `with_labelled` adds those that had labels.

    `progress` may raise to cancel.
    """
    if not review.listed:
        raise RingsightError("Not all the images have been found yet. Let the review go on first")
    items = list(review.items)
    samples: dict[str, Sample] = {}
    reader = None
    if with_labelled and isinstance(review, FolderReview):
        reader = LabelReader(root=review.folder)
    with closing(ResultCache()) as cache:
        for done, item in enumerate(items):
            progress(done, len(items))
            key = item.key
            if item.part is None:  # The file may be unread so far, or replaced since.
                if reader is not None and item.sample is None:
                    item.sample = reader.sample(item.path)
                (key,) = file_keys([item.path], cache)
            if correction := truths.corrections.get(key):
                labels = tuple(Label.of_box(mark.label, mark.box) for mark in correction.marks)
                samples.setdefault(key, Sample(item.path, labels, correction.bad))
            elif with_labelled and item.sample and (bad := truths.labelled_bad(item)) is not None:
                samples.setdefault(key, Sample(item.path, item.sample.labels, bad))
    if not samples:
        raise RingsightError(
            "There is nothing to export. Call some images good, or draw a box round each defect"
        )
    written = write_labelled(folder, samples.values(), form, review.classes, progress=progress)
    return Exported(folder, written, sum(bool(s.bad and not s.labels) for s in samples.values()))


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
        # If all are ERROR, the images are another station's.
        verdicts = {item.finding.verdict for item in items if item.finding}
        if items[0].setup and verdicts != {Verdict.ERROR}:
            save_recipe(place / "recipe.toml", _alone(*items[0].setup))


def _alone(recipe: Recipe, station: Station) -> Recipe:
    return Recipe(
        name=recipe.name,
        model=recipe.model_of(station),
        stations=(station.changed(camera=None, model=None),),
        standard=recipe.standard and Standard(classes=recipe.standard.classes),
    )
