"""What is known about a labelled image."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from pydantic import Field

from ringsight.domain.inspection import Box, Point
from ringsight.domain.settings import Name, Settings, name_key

Split = Literal["train", "val", "test"]
Size = tuple[int, int]
"""Width and height in pixels."""
Progress = Callable[[int, int], None]
"""Told how many are done, and of how many. It may raise to cancel the work."""

_GOOD_CLASSES = ("good", "ok", "good_product")


@dataclass(frozen=True, slots=True)
class Label:
    """One defect's outline, counted from the corner of the upright image."""

    name: str
    points: tuple[Point, ...]

    @classmethod
    def of_box(cls, name: str, box: Box) -> Self:
        x1, y1, x2, y2 = box
        return cls(name, ((x1, y1), (x2, y1), (x2, y2), (x1, y2)))

    @property
    def box(self) -> Box:
        xs, ys = zip(*self.points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)


@dataclass(frozen=True, slots=True)
class Sample:
    """An image and its truth. A good part may carry tolerated defects; a bad one may lack boxes."""

    path: Path
    labels: tuple[Label, ...] = ()
    bad: bool | None = None
    """None where nobody labelled the image, or its label is broken."""
    split: Split | None = None
    source: Path | None = None
    """The label file."""
    problem: str | None = None
    stated: bool = False
    """Whether `bad` is a verdict, from a folder's name or `truth.jsonl`, and not from the boxes."""


class LabelOptions(Settings):
    good_classes: tuple[Name, ...] = ()
    """Classes that mark a part as good, and are no defect."""
    renames: dict[Name, Name] = Field(default_factory=dict)
    unlabelled: Literal["good", "skip"] = "good"

    def defect_name(self, name: str) -> str | None:
        """What a label file's class is called here, or None if it means good."""
        renames = {name_key(old): new for old, new in self.renames.items()}
        renamed = renames.get(name_key(name), name)
        if {name_key(name), name_key(renamed)} & set(map(name_key, self.good_classes)):
            return None
        return None if name_key(renamed) in _GOOD_CLASSES else renamed
