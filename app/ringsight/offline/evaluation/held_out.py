"""Which of a folder's images a model is measured on."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ringsight.domain.errors import RingsightError
from ringsight.offline.labels import Labelled
from ringsight.offline.labels.stations import Stations
from ringsight.offline.labels.survey import survey
from ringsight.offline.labels.values import Progress
from ringsight.offline.training.runs import Run


def learnt_from(models: Sequence[Path], data: Sequence[Path]) -> bool:
    """Whether one of the models was trained here on just this data."""
    given = {path.resolve() for path in data}
    runs = filter(None, map(Run.that_made, models))
    return any(given == {path.resolve() for path in run.request.data} for run in runs)


def held_out(
    labelled: Labelled, split: str | None, stations: Stations, progress: Progress | None = None
) -> tuple[Labelled, str]:
    """The images of a split, and its name: by default `val`, else `test`, else `all`.

    Asked for `val` of data that has none, it holds out the images that training would.
    """
    present = {sample.split for sample in labelled.samples}
    split = split or next((name for name in ("val", "test") if name in present), "all")
    samples = tuple(sample for sample in labelled.samples if split in ("all", sample.split))
    if split == "val" and not samples:
        found = survey(labelled, progress, stations)
        found.labelled.usable()
        paths = {sample.path for sample in found.of("val")}
        samples = tuple(sample for sample in labelled.samples if sample.path in paths)
        if not samples:  # Too few to hold any out.
            samples, split = labelled.samples, "all"
    if not (chosen := replace(labelled, samples=samples)).usable():
        raise RingsightError(f"There are no labelled images in the split {split!r}")
    return chosen, split
