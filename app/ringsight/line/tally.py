"""The figures and pictures of the parts logged so far. It all runs on the recorder's thread."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Self

import cv2
import numpy as np

from ringsight.domain.crops import crop_around
from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Inspection, Pixels, Purpose, Verdict
from ringsight.domain.records import Counts, PartFilter
from ringsight.domain.settings import name_key
from ringsight.files.images import read_image
from ringsight.line.snapshot import LoggedPart
from ringsight.store import Store
from ringsight.store.parts import lot_key

RECENT_PARTS = 500
RECENT_REJECTS = 12
_CROP_PX = 320


@dataclass(frozen=True)
class Tally:
    scope: PartFilter = field(default_factory=PartFilter)
    counts: Counts = field(default_factory=Counts)
    recent: tuple[Verdict, ...] = ()
    defects: Counter[str] = field(default_factory=Counter)
    rejects: tuple[LoggedPart, ...] = ()
    latest: LoggedPart | None = None

    @classmethod
    def restored(cls, store: Store, scope: PartFilter) -> Self:
        log = store.log
        rows = log.find(scope, RECENT_PARTS)
        failed = {name: log.counts(replace(scope, label=name)).failed for name in log.labels()}
        keys = [row.id for row in rows if row.verdict is not Verdict.PASS][:RECENT_REJECTS]
        return cls(
            scope,
            log.counts(scope),
            tuple(row.verdict for row in reversed(rows)),
            +Counter(failed),
            tuple(pictured(key, log.part(key), None) for key in keys),
        )

    def with_stored_picture(self, store: Store, key: int) -> Self:
        def filled(part: LoggedPart) -> LoggedPart:
            with suppress(RingsightError):
                if path := store.images.of(key).get(telling_shot(part.inspection)):
                    return pictured(key, part.inspection, read_image(path))
            return part

        return replace(self, rejects=tuple(filled(p) if p.id == key else p for p in self.rejects))

    def added(self, part: LoggedPart, recipe: str) -> Self:
        inspection = part.inspection
        verdict = inspection.judgement.verdict
        rejects = self.rejects if verdict is Verdict.PASS else (part, *self.rejects)
        tally = replace(self, latest=part, rejects=rejects[:RECENT_REJECTS])
        # A part that came in before a change of lot or recipe belongs to the counts of the old one.
        other_lot = self.scope.lot and lot_key(self.scope.lot) != lot_key(inspection.lot)
        other_recipe = self.scope.recipe and name_key(self.scope.recipe) != name_key(recipe)
        if inspection.purpose is not Purpose.PRODUCTION or other_lot or other_recipe:
            return tally
        labels = {
            found.label
            for shot, flags in zip(inspection.shots, inspection.judgement.rejects, strict=True)
            for found, flag in zip(shot.detections, flags, strict=True)
            if flag and verdict is Verdict.FAIL
        }
        return replace(
            tally,
            counts=self.counts + Counts(*(int(verdict is kind) for kind in Verdict)),
            recent=(*self.recent[1 - RECENT_PARTS :], verdict),
            defects=self.defects + Counter(labels),
        )


def telling_shot(inspection: Inspection) -> int:
    """The index of the shot that the reason speaks of."""
    if inspection.judgement.decisive:
        return inspection.judgement.decisive[0]
    return next((i for i, shot in enumerate(inspection.shots) if shot.error is not None), 0)


def pictured(key: int, inspection: Inspection, frame: Pixels | None) -> LoggedPart:
    if frame is None or not frame.size or inspection.judgement.verdict is Verdict.PASS:
        return LoggedPart(key, inspection)
    if inspection.defect is None:
        step = -(-max(frame.shape[:2]) // _CROP_PX)
        return LoggedPart(key, inspection, frame[::step, ::step].copy())
    crop, corner = crop_around(frame, inspection.defect.box)
    box = np.reshape(inspection.defect.box, (2, 2))
    zoom = min(1.0, _CROP_PX / max(crop.shape[:2]))
    height, width = (max(1, round(side * zoom)) for side in crop.shape[:2])
    small = np.asarray(cv2.resize(crop, (width, height), interpolation=cv2.INTER_AREA), np.uint8)
    left, top, right, bottom = ((box - corner) * zoom).ravel().tolist()
    return LoggedPart(key, inspection, small, (left, top, right, bottom))
