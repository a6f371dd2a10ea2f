"""What a labelled folder holds, to be seen before hours go into training on it."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ringsight.domain.errors import RingsightError
from ringsight.files.images import read_image
from ringsight.offline.labels.likeness import likeness, thumbnail
from ringsight.offline.labels.reading import Labelled, class_names
from ringsight.offline.labels.splitting import split
from ringsight.offline.labels.stations import Stations
from ringsight.offline.labels.values import Progress, Sample, Split

MAX_IMAGES = 50_000


@dataclass(frozen=True)
class ClassCount:
    name: str
    images: int
    train_boxes: int
    val_boxes: int
    sizes_px: NDArray[np.float64]
    """Each box's shorter and longer side."""


@dataclass(frozen=True)
class Survey:
    labelled: Labelled
    """As read, with damaged images among its problems."""
    samples: tuple[Sample, ...]
    """The sound ones that count, each good or bad, and each with a split."""
    split_is_automatic: bool
    copies: tuple[tuple[Path, Path], ...]
    """A training image and its copy in another split."""
    near_copies: int
    """How many images outside `train` look much like one in it."""

    def of(self, split: Split) -> list[Sample]:
        return [sample for sample in self.samples if sample.split == split]

    @property
    def unboxed(self) -> int:
        """Bad images without a box. They can be judged, but not learnt from."""
        return sum(bool(sample.bad) and not sample.labels for sample in self.samples)

    @property
    def classes(self) -> list[ClassCount]:
        counts = []
        for name in class_names(self.samples):
            found = [
                (s, label.box) for s in self.samples for label in s.labels if label.name == name
            ]
            boxes = np.array([box for _, box in found])
            splits = [sample.split for sample, _ in found]
            images = len({sample.path for sample, _ in found})
            sizes = np.sort(boxes[:, 2:] - boxes[:, :2])
            counts.append(
                ClassCount(name, images, splits.count("train"), splits.count("val"), sizes)
            )
        return counts


def survey(
    labelled: Labelled, progress: Progress | None = None, stations: Stations | None = None
) -> Survey:
    """Decodes every image once."""
    if len(labelled.samples) > MAX_IMAGES:
        raise RingsightError(f"There are over {MAX_IMAGES} images; train on a part of them")
    stations = stations or Stations()
    checked, sound, thumbnails, cameras = [], [], [], []
    for sample in labelled.samples:
        if not sample.problem and (sample.bad is not None or labelled.options.unlabelled == "good"):
            station = stations.of(sample.path)
            try:
                thumbnails.append(thumbnail(pixels := read_image(sample.path, station.bit_depth)))
                cameras.append((station.name, pixels.shape[:2]))
                sound.append(replace(sample, bad=bool(sample.bad)))
            except RingsightError as error:
                sample = Sample(sample.path, problem=f"{sample.path}: {error}")
        checked.append(sample)
        if progress:
            progress(len(checked), len(labelled.samples))
    labelled = replace(labelled, samples=tuple(checked))
    if not sound:
        return Survey(labelled, (), False, (), 0)
    copies, near = likeness(thumbnails, cameras)
    samples = split(sound, near)
    automatic = any(
        a.split != b.split and "val" in (a.split, b.split)
        for a, b in zip(sound, samples, strict=True)
    )
    return Survey(labelled, samples, automatic, _leaks(samples, copies), len(_leaks(samples, near)))


def _leaks(samples: tuple[Sample, ...], groups: list[int]) -> tuple[tuple[Path, Path], ...]:
    pairs = list(zip(samples, groups, strict=True))
    trained = {group: sample.path for sample, group in pairs if sample.split == "train"}
    return tuple((trained[g], s.path) for s, g in pairs if s.split != "train" and g in trained)
