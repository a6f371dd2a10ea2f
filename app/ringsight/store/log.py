"""The log of parts: recording them and finding them again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import bindparam, exists, func, select, tuple_

from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Inspection, Pixels, Purpose, Verdict
from ringsight.domain.judging import DetectionTable, Kind
from ringsight.domain.records import Counts, PartFilter, PartRow
from ringsight.store.archive import Archive
from ringsight.store.audit import write_entry
from ringsight.store.database import Database, plain_rows
from ringsight.store.parts import PART_ROWS, part_row, read_parts, withdraw_pass, write_part
from ringsight.store.recipes import Recipes
from ringsight.store.schema import (
    batches,
    detections,
    from_us,
    images,
    names,
    parts,
    recipe_versions,
    shots,
    to_us,
)
from ringsight.store.scope import IN_SPAN, PART_TIME_US, Scope
from ringsight.store.settings import StoredSettings
from ringsight.store.sums import count_parts

MAX_WHAT_IF_PARTS = 1_000_000
_CHUNK = 2000
_PLACE = tuple_(PART_TIME_US, parts.c.id)
_MARK = tuple_(bindparam("mark_time"), bindparam("mark_id"))


@dataclass(frozen=True)
class LoggedDetections:
    """The inspected parts of a period, ready for a what-if."""

    ids: NDArray[np.int64]
    failed: NDArray[np.bool_]
    """As logged."""
    table: DetectionTable
    """Its `part` column indexes `ids`."""


class Log:
    def __init__(
        self, database: Database, recipes: Recipes, settings: StoredSettings, archive: Archive
    ) -> None:
        self._database = database
        self._recipes = recipes
        self._settings = settings
        self._archive = archive

    def record(self, inspection: Inspection, frames: Sequence[Pixels | None] = ()) -> int:
        """The part's key, once it is on the disk. Its frames follow on the archive's thread."""
        standard = self._recipes.get(inspection.recipe_version_id).standard
        with self._database.writing() as connection:
            key = write_part(connection, inspection, standard)
        self._archive.offer(key, inspection, frames)
        return key

    def withdraw(self, key: int, error: Inspection) -> None:
        """Turns a PASS that never reached the PLC into this ERROR. Nothing else changes a part."""
        standard = self._recipes.get(error.recipe_version_id).standard
        detail = f"Part {error.part_id}, log entry {key}: {error.judgement.reason}"
        with self._database.writing() as connection:
            withdraw_pass(connection, key, error, standard)
            write_entry(connection, "Ringsight", "pass withdrawn", detail)

    def counts(self, wanted: PartFilter) -> Counts:
        with self._database.reading() as connection:
            scope = Scope(connection, wanted, self._settings.calendar)
            bins = [(0, window) for window in scope.windows]
            return Counts(*count_parts(connection, scope, bins, 1)[0].tolist())

    def find(
        self, wanted: PartFilter, limit: int = 100, before: PartRow | None = None
    ) -> list[PartRow]:
        """The newest matches. For the next page, pass the last row as `before`."""
        found: list[PartRow] = []
        time, key = (to_us(before.time), before.id) if before else (2**62, 0)
        if before:
            wanted = replace(wanted, until=from_us(time + 1))
        with self._database.reading() as connection:
            scope = Scope(connection, wanted, self._settings.calendar)
            query = PART_ROWS.where(IN_SPAN, _PLACE < _MARK, *scope.parts_where())
            query = query.order_by(parts.c.time.desc(), parts.c.id.desc()).limit(limit)
            mark = {"mark_time": time, "mark_id": key}
            for since, until in scope.busy_spans(newest_first=True):
                rows = connection.execute(query, mark | {"since": since, "until": until}).all()
                found += map(part_row, rows)
                if len(found) >= limit:
                    break
        return found[:limit]

    def with_images(self, wanted: PartFilter, limit: int) -> list[int]:
        """The keys of the newest matches that have a stored image."""
        found: list[int] = []
        with self._database.reading() as connection:
            scope = Scope(connection, wanted, self._settings.calendar)
            pictured = exists().where(images.c.part == parts.c.id)
            query = select(parts.c.id).where(IN_SPAN, pictured, *scope.parts_where())
            query = query.order_by(parts.c.time.desc()).limit(limit)
            for since, until in scope.busy_spans(newest_first=True):
                found += connection.scalars(query, {"since": since, "until": until}).all()
                if len(found) >= limit:
                    break
        return found[:limit]

    def rows(self, wanted: PartFilter) -> Iterator[PartRow]:
        """The matches logged so far, oldest first.

        They are read in short bursts, since one long reading would make the journal grow.
        """
        with self._database.reading() as connection:
            scope = Scope(connection, wanted, self._settings.calendar)
            spans = list(scope.busy_spans())
            newest = connection.scalar(select(func.max(parts.c.id))) or 0
        logged = parts.c.id + 0 <= newest  # The sum keeps SQLite from scanning by key.
        query = PART_ROWS.where(IN_SPAN, _PLACE > _MARK, logged, *scope.parts_where())
        query = query.order_by(parts.c.time, parts.c.id).limit(_CHUNK)
        for since, until in spans:
            mark = {"since": since, "until": until, "mark_time": since, "mark_id": 0}
            while True:
                with self._database.reading() as connection:
                    rows = [part_row(row) for row in connection.execute(query, mark).all()]
                yield from rows
                if len(rows) < _CHUNK:
                    break
                time = to_us(rows[-1].time)
                mark |= {"since": time, "mark_time": time, "mark_id": rows[-1].id}

    def part(self, key: int) -> Inspection:
        with self._database.reading() as connection:
            found = read_parts(connection, [int(key)])
        if not found:
            raise RingsightError(f"The log has no entry {key}")
        return found[0]

    def row(self, key: int) -> PartRow:
        with self._database.reading() as connection:
            found = connection.execute(PART_ROWS.where(parts.c.id == int(key))).first()
        if found is None:
            raise RingsightError(f"The log has no entry {key}")
        return part_row(found)

    def only_simulated(self) -> bool:
        """Whether there are simulated parts and no production parts, as when the demo is tried."""
        query = select(func.min(batches.c.simulated)).filter_by(purpose=Purpose.PRODUCTION.value)
        with self._database.reading() as connection:
            return bool(connection.scalar(query))

    def models_used(self, version_id: int) -> set[str]:
        """The hashes of the models with which a recipe version last judged a real part."""
        real = select(batches.c.id).filter_by(
            recipe_version_id=version_id, simulated=False, purpose=Purpose.PRODUCTION.value
        )
        judged = parts.c.batch.in_(real), parts.c.verdict != Verdict.ERROR.value
        last = select(parts.c.id).where(*judged).order_by(parts.c.time.desc()).limit(1)
        hashes = select(shots.c.model_hash).where(
            shots.c.part == last.scalar_subquery(), shots.c.model_hash != ""
        )
        with self._database.reading() as connection:
            # A new version would otherwise be looked for among all the parts.
            return set(connection.scalars(hashes)) if connection.scalar(real) else set()

    def lots(self) -> list[str]:
        """Newest first."""
        query = select(batches.c.lot).where(batches.c.lot_key != "").group_by(batches.c.lot_key)
        with self._database.reading() as connection:
            return list(connection.scalars(query.order_by(func.max(batches.c.id).desc())))

    def recipe_names(self) -> list[str]:
        query = select(recipe_versions.c.name).join(batches).group_by(recipe_versions.c.name_key)
        with self._database.reading() as connection:
            return list(connection.scalars(query))

    def stations(self) -> list[str]:
        return self._names("station")

    def labels(self) -> list[str]:
        return self._names("label")

    def detections(self, wanted: PartFilter, limit: int = MAX_WHAT_IF_PARTS) -> LoggedDetections:
        """Leaves out ERROR parts, whose verdict no standard changes."""
        counts = self.counts(wanted)
        if (total := counts.passed + counts.failed) > limit:
            raise RingsightError(
                f"That is {total:,} parts, over the limit of {limit:,}; choose a shorter period"
            )
        kinds: dict[Kind, int] = {}
        heads: list[tuple[int, bool]] = []
        blocks = [np.zeros((0, 6))]
        with self._database.reading() as connection:
            scope = Scope(connection, wanted, self._settings.calendar)
            chosen = (IN_SPAN, parts.c.verdict != Verdict.ERROR.value, *scope.parts_where())
            listing = select(parts.c.id, parts.c.verdict == Verdict.FAIL.value).where(*chosen)
            query = select(
                detections.c.label,
                shots.c.station,
                *detections.c["zone", "part", "score", "length_mm", "width_mm", "area_mm2"],
            ).select_from(detections.outerjoin(shots))
            query = query.where(detections.c.part.in_(select(parts.c.id).where(*chosen)))
            for since, until in scope.busy_spans():
                span = {"since": since, "until": until}
                heads += plain_rows(connection, listing, span)
                if rows := plain_rows(connection, query, span):
                    kind = [kinds.setdefault(row[:3], len(kinds)) for row in rows]
                    numbers = np.array([row[3:] for row in rows], np.float64)
                    blocks.append(np.column_stack([kind, numbers]))
        heads.sort()
        ids, failed = np.fromiter(chain.from_iterable(heads), np.int64).reshape(-1, 2).T
        block = np.concatenate(blocks)
        part, kind_of = np.searchsorted(ids, block[:, 1]), block[:, 0].astype(np.int64)
        table = DetectionTable(part, kind_of, tuple(kinds), block[:, 2], block[:, 3:])
        return LoggedDetections(ids, failed.astype(bool), table)

    def _names(self, kind: str) -> list[str]:
        query = select(names.c.name).where(names.c.kind == kind).order_by(names.c.key)
        with self._database.reading() as connection:
            return list(connection.scalars(query))
