"""The machine's word on one image, small enough to hold for every image of a week."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ringsight.domain.inspection import Box, Judgement, Shot, Verdict
from ringsight.domain.judging import DetectionTable, rejecting
from ringsight.domain.standard import Standard
from ringsight.store.reviews import pack, unpack

NEAR_SCORE = 0.1
NEAR_SIZE = 1.2
"""A verdict is near the limit if that much more or less score and size would flip it."""


class Spot(NamedTuple):
    """A detection that reaches its class's score, or nearly."""

    position: int
    """Among the shot's detections."""
    label: str
    score: float
    length: float
    """In millimetres, or in pixels where the station has no scale."""
    box: Box
    certain: bool
    """It reaches the score, so the machine calls it a defect, tolerated or not."""
    rejects: bool


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Verdict
    reason: str
    spots: tuple[Spot, ...]
    """Those that reject come first, then by falling score."""
    top_score: float
    near_limit: bool
    frame_size: tuple[int, int] | None
    packed: bytes

    @property
    def shot(self) -> Shot:
        return unpack(self.packed)


def findings(shots: Sequence[Shot], standard: Standard, judgement: Judgement) -> list[Finding]:
    """One for each frame of a part. A frame fails if one of its own detections rejects the part."""
    spotted = [_spots(*pair, standard) for pair in zip(shots, judgement.rejects, strict=True)]
    near = any(spotted) and _near_limit(shots, standard, judgement.verdict)
    found = []
    for shot, rejects, spots in zip(shots, judgement.rejects, spotted, strict=True):
        if shot.error is not None:
            verdict, reason = Verdict.ERROR, shot.error
        else:
            verdict, reason = Verdict.FAIL if any(rejects) else Verdict.PASS, judgement.reason
        top = max((detection.score for detection in shot.detections), default=0.0)
        close = near and bool(spots)
        found.append(Finding(verdict, reason, spots, top, close, shot.frame_size, pack(shot)))
    return found


def _spots(shot: Shot, rejects: Sequence[bool], standard: Standard) -> tuple[Spot, ...]:
    places = {(d.label, d.zone) for d in shot.detections}
    limits = {place: standard.rule(place[0], shot.station, place[1])[0].score for place in places}
    spots = [
        Spot(index, d.label, d.score, d.length_mm or d.length_px, d.box, d.score >= limit, flag)
        for index, (d, flag) in enumerate(zip(shot.detections, rejects, strict=True))
        if d.score >= (limit := limits[d.label, d.zone]) - NEAR_SCORE or flag
    ]
    return tuple(sorted(spots, key=lambda spot: (not spot.rejects, -spot.score)))


def _near_limit(shots: Sequence[Shot], standard: Standard, verdict: Verdict) -> bool:
    if verdict is Verdict.ERROR:
        return False
    table, way = DetectionTable.of([shots]), 1 if verdict is Verdict.PASS else -1
    moved = replace(table, score=table.score + way * NEAR_SCORE, sizes=table.sizes * NEAR_SIZE**way)
    return bool(rejecting(moved, standard).any()) == (verdict is Verdict.PASS)
