"""An inspection as rows, and back."""

import json
import math
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Select, bindparam, func, select
from sqlalchemy.dialects.sqlite import insert

from ringsight.domain.inspection import Detection, Inspection, Judgement, Purpose, Shot, Verdict
from ringsight.domain.records import PartRow
from ringsight.domain.settings import name_key
from ringsight.domain.standard import Standard
from ringsight.store import schema
from ringsight.store.cells import pack, subtract_cells
from ringsight.store.schema import MEASURES, batches, detections, parts, rollups, shots
from ringsight.store.tallies import ANY, SPANS_S, tallies

_MODELS = select(func.group_concat(shots.c.model_hash.distinct())).where(
    shots.c.part == parts.c.id, shots.c.model_hash != ""
)
PART_ROWS = select(
    *parts.c["id", "part_id", "time", "verdict", "reason"],
    batches.c.lot,
    *schema.recipe_versions.c["name", "version"],
    *batches.c["recipe_version_id", "simulated", "purpose"],
    *parts.c["cycle_ms", "station", "label"],
    _MODELS.scalar_subquery(),
    *parts.c["decisive_shot", "decisive_detection"],
).select_from(parts.outerjoin(batches).outerjoin(schema.recipe_versions))
"""Outer joins make SQLite start from the parts, whose indexes suit every filter."""

_BATCH_COLUMNS = ("recipe_version_id", "lot", "simulated", "purpose")
_FIND_BATCH = select(batches.c.id).where(*(batches.c[n] == bindparam(n) for n in _BATCH_COLUMNS))
_ADD_NAMES = insert(schema.names).on_conflict_do_nothing()
_ROLLUP = insert(rollups)
_ADD_TO_ROLLUPS = _ROLLUP.on_conflict_do_update(
    index_elements=rollups.primary_key,
    set_={
        "parts": rollups.c.parts + _ROLLUP.excluded.parts,
        "cells": func.add_cells(rollups.c.cells, _ROLLUP.excluded.cells),
    },
)


def lot_key(lot: str) -> str:
    """Letter case and full-width digits make no other lot. A dash or a space does."""
    return unicodedata.normalize("NFKC", lot).casefold().strip()


def write_part(connection: Connection, inspection: Inspection, standard: Standard) -> int:
    """Adds the part and its share of the rollups, in the caller's transaction."""
    judgement, batch = inspection.judgement, _batch(connection, inspection)
    shot_index, detection_index = judgement.decisive or (None, None)
    deciding = next((shot for shot in inspection.shots if shot.error is not None), None)
    deciding = deciding if shot_index is None else inspection.shots[shot_index]
    values = {
        "part_id": int(inspection.part_id),
        "time": inspection.time,
        "batch": batch,
        "verdict": judgement.verdict.value,
        "reason": judgement.reason,
        "cycle_ms": inspection.cycle_ms,
        "station": deciding and deciding.station,
        "label": inspection.defect and inspection.defect.label,
        "decisive_shot": shot_index,
        "decisive_detection": detection_index,
    }
    part = connection.execute(parts.insert(), values).lastrowid
    frames = [_shot_values(part, index, shot) for index, shot in enumerate(inspection.shots)]
    found = [
        _detection_values(part, index, position, defect, judgement.rejects[index][position])
        for index, shot in enumerate(inspection.shots)
        for position, defect in enumerate(shot.detections)
    ]
    seen = {("station", row["station"]) for row in frames} | {("label", r["label"]) for r in found}
    names = [{"kind": kind, "key": name_key(name), "name": name} for kind, name in sorted(seen)]
    for statement, rows in (
        (shots.insert(), frames),
        (detections.insert(), found),
        (_ADD_NAMES, names),
    ):
        if rows:
            connection.execute(statement, rows)
    _add_shares(connection, part, _shares(inspection, standard, batch))
    return part


def withdraw_pass(connection: Connection, key: int, error: Inspection, standard: Standard) -> None:
    """`error` is the logged part with an error in its first shot. The rollups follow."""
    (passed,), batch, first = (
        read_parts(connection, [key]),
        _batch(connection, error),
        error.shots[0],
    )
    for share in _shares(passed, standard, batch):
        same = [column == share[column.name] for column in rollups.primary_key]
        count, cells = connection.execute(select(*rollups.c["parts", "cells"]).where(*same)).one()
        left = {"parts": count - share["parts"], "cells": subtract_cells(cells, share["cells"])}
        connection.execute(rollups.update().where(*same), left)
    verdict = {"verdict": error.judgement.verdict.value, "reason": error.judgement.reason}
    connection.execute(parts.update().filter_by(id=key), verdict | {"station": first.station})
    connection.execute(shots.update().filter_by(part=key, shot=0), {"error": first.error})
    _add_shares(connection, key, _shares(error, standard, batch))


def part_row(row: Sequence[Any]) -> PartRow:
    key, part_id, time, verdict, reason, lot, recipe, version, version_id, simulated = row[:10]
    purpose, cycle_ms, station, label, models = row[10:15]
    return PartRow(
        *(key, part_id, time, Verdict(verdict), reason, lot, recipe, version, version_id),
        *(simulated, Purpose(purpose), cycle_ms or 0.0, station, label, models or ""),
    )


def read_parts(connection: Connection, keys: Select[Any] | list[int]) -> list[Inspection]:
    """The whole records of the parts with these keys, in the order they were logged."""
    found, rejects = defaultdict(list), defaultdict(list)
    query = select(detections).where(detections.c.part.in_(keys)).order_by(*detections.primary_key)
    for part, shot, _, label, flag, *numbers, zone in connection.execute(query):
        # SQLite stores NaN as NULL.
        score, x1, y1, x2, y2, *pixels = (math.nan if n is None else n for n in numbers[:7])
        measures = dict(zip(MEASURES, pixels + numbers[7:], strict=True))
        found[part, shot].append(Detection(label, score, (x1, y1, x2, y2), **measures, zone=zone))
        rejects[part, shot].append(flag)
    frames = defaultdict(list)
    query = select(shots).where(shots.c.part.in_(keys)).order_by(*shots.primary_key)
    for row in connection.execute(query):
        frames[row[0]].append(_shot(row, tuple(found[row[0], row[1]])))
    inspections = []
    for row in connection.execute(PART_ROWS.where(parts.c.id.in_(keys)).order_by(parts.c.id)):
        head = part_row(row)
        flags = tuple(tuple(rejects[head.id, index]) for index in range(len(frames[head.id])))
        decisive = None if row[-1] is None else (row[-2], row[-1])
        judgement = Judgement(head.verdict, head.reason, flags, decisive)
        inspections.append(
            Inspection(
                part_id=head.part_id,
                time=head.time,
                shots=tuple(frames[head.id]),
                judgement=judgement,
                recipe_version_id=head.recipe_version_id,
                simulated=head.simulated,
                purpose=head.purpose,
                lot=head.lot,
                cycle_ms=head.cycle_ms,
            )
        )
    return inspections


def _shares(inspection: Inspection, standard: Standard, batch: int) -> list[dict[str, Any]]:
    """What the part adds to the rollups, as their rows."""
    second = schema.to_us(inspection.time) // 10**6
    shares = []
    for (station, label), tally in tallies(inspection, standard).items():
        share = {"station_key": station, "label_key": label, "batch": batch, "parts": tally.parts}
        share |= {"verdict": inspection.judgement.verdict.value, "cells": pack(tally.cells)}
        shares += [share | {"span_s": span, "start_s": second - second % span} for span in SPANS_S]
    return shares


def _add_shares(connection: Connection, part: int, shares: list[dict[str, Any]]) -> None:
    connection.execute(_ADD_TO_ROLLUPS, shares)
    counted = {(share["station_key"], share["label_key"]) for share in shares if share["parts"]}
    if causes := counted - {(ANY, ANY)}:
        rows = [{"part": part, "station_key": at, "label_key": label} for at, label in causes]
        connection.execute(schema.causes.insert(), rows)


def _batch(connection: Connection, inspection: Inspection) -> int:
    values = {name: getattr(inspection, name) for name in _BATCH_COLUMNS}
    if (known := connection.scalar(_FIND_BATCH, values)) is not None:
        return int(known)
    values["lot_key"] = lot_key(inspection.lot)
    return connection.execute(batches.insert(), values).lastrowid


def _shot_values(part: int, index: int, shot: Shot) -> dict[str, Any]:
    timings = {stage: round(float(ms), 3) for stage, ms in shot.timings_ms.items()}
    size = [int(side) for side in shot.frame_size] if shot.frame_size else (None, None)
    values = (
        *(part, index, shot.station, shot.number, shot.error, *size, *(shot.ring or [None] * 3)),
        *(json.dumps(timings, separators=(",", ":")), shot.model_hash, shot.engine),
    )
    return dict(zip(shots.c.keys(), values, strict=True))


def _shot(row: Sequence[Any], found: tuple[Detection, ...]) -> Shot:
    _, _, station, number, error, width, height, x, y, radius, timings, model, engine = row
    size = None if width is None else (width, height)
    ring = None if x is None else (x, y, radius)
    return Shot(station, found, error, number, size, ring, json.loads(timings), model, engine)


def _detection_values(
    part: int, shot: int, position: int, defect: Detection, rejects: bool
) -> dict[str, Any]:
    values = (
        *(part, shot, position, defect.label, rejects, defect.score, *defect.box),
        *(getattr(defect, measure) for measure in MEASURES),
        defect.zone,
    )
    return dict(zip(detections.c.keys(), values, strict=True))
