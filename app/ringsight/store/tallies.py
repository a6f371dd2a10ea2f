"""What one part adds to the rollups."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import product

from ringsight.domain.inspection import Inspection
from ringsight.domain.settings import name_key
from ringsight.domain.standard import Standard
from ringsight.store.cells import cycle_cells, defect_cells

SPANS_S = (86400, 3600, 300)
"""Every time zone and every shift starts on a multiple of the shortest."""
ANY = "_"
"""Stands for any station or any class. No name has this key."""
Cause = tuple[str, str]
"""The keys of a station and of a class."""


@dataclass
class Tally:
    parts: int = 0
    cells: list[int] = field(default_factory=list)


def cause_of(station: str | None, label: str | None) -> Cause:
    return (
        ANY if station is None else name_key(station),
        ANY if label is None else name_key(label),
    )


def tallies(inspection: Inspection, standard: Standard) -> dict[Cause, Tally]:
    """The part counts once under every filter that finds it, so a filter reads a single cause.

    A defect that reaches its score but is too small to reject adds to the histograms alone.
    """
    found: defaultdict[Cause, Tally] = defaultdict(Tally)
    counted = {(ANY, ANY)}
    for shot, flags in zip(inspection.shots, inspection.judgement.rejects, strict=True):
        if shot.error is not None:
            counted.add(cause_of(shot.station, None))
        for defect, rejects in zip(shot.detections, flags, strict=True):
            rule, _ = standard.rule(defect.label, shot.station, defect.zone)
            if not rejects and defect.score < rule.score:
                continue
            station, label = cause_of(shot.station, defect.label)
            cells = list(defect_cells(defect, rejects))
            found[station, label].cells += cells
            found[ANY, label].cells += cells
            if rejects:
                counted.update(product((station, ANY), (label, ANY)))
    for cause in counted:
        found[cause].parts = 1
        found[cause].cells += cycle_cells(inspection.cycle_ms)
    return dict(found)
