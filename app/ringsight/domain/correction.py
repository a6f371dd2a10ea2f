"""What a person says about one image, kept beside what the machine said."""

from dataclasses import dataclass
from datetime import datetime

from ringsight.domain.inspection import Box, Verdict


@dataclass(frozen=True, slots=True)
class MarkedBox:
    """A defect that a person drew or accepted, in the frame's pixels."""

    label: str
    box: Box


@dataclass(frozen=True, slots=True)
class Correction:
    bad: bool
    marks: tuple[MarkedBox, ...]
    """A good part may have marks too: defects that the standard tolerates."""
    time: datetime
    author: str = ""
    path: str = ""
    """Where the image was at that time."""
    machine: Verdict | None = None
    """The machine's verdict at that time, or None if it had given none."""
    machine_reason: str = ""
    model_hash: str = ""
    part: int | None = None
    """For a logged frame: the log's key of its part."""
    frames: int = 1
    """For a logged frame: how many frames its part has."""

    def overrules(self, verdict: Verdict | None) -> bool:
        return verdict is (Verdict.PASS if self.bad else Verdict.FAIL)
