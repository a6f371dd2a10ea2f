"""The images under review."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ringsight.domain.inspection import Pixels, Verdict
from ringsight.domain.optics import Scale
from ringsight.domain.recipe import Recipe, Station
from ringsight.offline.labels import Sample
from ringsight.offline.review.findings import Finding


@dataclass(slots=True, eq=False)
class Item:
    """One image. Its review fills it in from another thread, a whole field at a time."""

    path: Path
    name: str
    key: str = ""
    """What its correction is kept under; "" until the file has been read."""
    finding: Finding | None = None
    sample: Sample | None = None
    """What the label files and the folder's name say."""
    done: bool = False
    setup: tuple[Recipe, Station] | None = None
    """What inspects it, or did."""
    part: int | None = None
    """For a logged frame: the log's key of its part."""
    frames: int = 1

    @property
    def title(self) -> str:
        """The name without the sub-folders."""
        return self.path.name if self.part is None else self.name

    @property
    def contradicts_label(self) -> bool:
        """Whether it is an escape or a false reject, going by its label."""
        if self.finding is None or self.sample is None or self.sample.bad is None:
            return False
        return self.finding.verdict is (Verdict.PASS if self.sample.bad else Verdict.FAIL)

    @property
    def scale(self) -> Scale | None:
        return self.setup[1].scale if self.setup else None

    @property
    def bit_depth(self) -> int | None:
        return self.setup[1].bit_depth if self.setup else None


class Review(ABC):
    """One thread runs `steps` while others read. `items` only ever grows."""

    def __init__(self) -> None:
        self.items: list[Item] = []
        self.wanted: Item | None = None
        """The image on screen, which jumps the queue."""
        self.listed = False
        """Whether `total` is final."""
        self.done = 0
        self.total = 0
        self.classes: tuple[str, ...] = ()
        """Those that the models know."""

    @abstractmethod
    def steps(self) -> Iterator[None]:
        """Does the work a little at a time. If it is dropped half-way, a new call goes on."""

    @abstractmethod
    def picture(self, item: Item) -> Pixels:
        """The image, whose key is then known. Any thread."""
