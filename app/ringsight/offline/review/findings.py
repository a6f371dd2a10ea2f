"""The machine's word on one image, small enough to hold for every image of a week."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ringsight.domain.inspection import Box, Judgement, Shot, Verdict
from ringsight.domain.judging import DetectionTable, judge, rejecting
from ringsight.domain.standard import Standard
from ringsight.offline.review.results import FileResult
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
    spots: tuple[Spot, ...]
    """Those that reject come first, then by falling score."""
    top_score: float
    near_limit: bool
    frame_size: tuple[int, int] | None
    packed: bytes
    station: str
    grounds: str | Standard
    """The reason as logged, or the standard by which it is worded when someone asks."""

    @property
    def shot(self) -> Shot:
        return replace(unpack(self.packed), station=self.station)

    @property
    def reason(self) -> str:
        if isinstance(self.grounds, str):
            return self.grounds
        return judge([self.shot], self.grounds).reason


def file_findings(results: Sequence[FileResult], standard: Standard) -> Iterator[Finding]:
    """Each image is one part. They are judged together, which is several times quicker."""
    parts = [[result.shot] for result in results]
    table = DetectionTable.of(parts)
    packed = [result.packed or pack(result.shot) for result in results]
    return _findings(parts, table, rejecting(table, standard), standard, packed, standard)


def findings(shots: Sequence[Shot], standard: Standard, judgement: Judgement) -> list[Finding]:
    """One for each frame of a part. A frame fails if one of its own detections rejects the part."""
    table, rejects = DetectionTable.of([shots]), np.array([*chain(*judgement.rejects)], bool)
    packed = [pack(shot) for shot in shots]
    return list(_findings([shots], table, rejects, standard, packed, judgement.reason))


def _findings(
    parts: Sequence[Sequence[Shot]],
    table: DetectionTable,
    rejects: NDArray[np.bool_],
    standard: Standard,
    packed: Sequence[bytes],
    grounds: str | Standard,
) -> Iterator[Finding]:
    limits = np.array([standard.rule(*kind)[0].score for kind in table.kinds])[table.kind]
    shown = rejects | (table.score >= limits - NEAR_SCORE)
    # One stream for all the shots, each of which takes as many rows as it has detections.
    rows = zip(shown.tolist(), (table.score >= limits).tolist(), rejects.tolist(), strict=True)
    packs = iter(packed)
    for shots, near in zip(parts, _near_limit(table, rejects, standard, len(parts)), strict=True):
        inspected = all(shot.error is None for shot in shots)
        for shot in shots:
            spots = [
                Spot(index, d.label, d.score, d.length_mm or d.length_px, d.box, certain, flag)
                for index, (d, (show, certain, flag)) in enumerate(
                    zip(shot.detections, rows, strict=False)
                )
                if show
            ]
            spots.sort(key=attrgetter("rejects", "score"), reverse=True)
            verdict = Verdict.FAIL if spots and spots[0].rejects else Verdict.PASS
            yield Finding(
                verdict if shot.error is None else Verdict.ERROR,
                tuple(spots),
                max((detection.score for detection in shot.detections), default=0.0),
                near and inspected and bool(spots),
                shot.frame_size,
                next(packs),
                shot.station,
                shot.error or grounds,
            )


def _near_limit(
    table: DetectionTable, rejects: NDArray[np.bool_], standard: Standard, parts: int
) -> list[bool]:
    """For each part, whether it flips if its detections move towards the other verdict."""
    fails = np.bincount(table.part, rejects, parts) > 0
    way = np.where(fails, -1, 1)[table.part]
    score, sizes = table.score + way * NEAR_SCORE, table.sizes * NEAR_SIZE ** way[:, None]
    moved = rejecting(replace(table, score=score, sizes=sizes), standard)
    flips: list[bool] = (fails != (np.bincount(table.part, moved, parts) > 0)).tolist()
    return flips
