"""The records of alarms and of challenge checks."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import select

from ringsight.domain.inspection import Verdict
from ringsight.domain.records import Alarm, Check, PartFilter
from ringsight.store.audit import write_entry
from ringsight.store.database import Database
from ringsight.store.schema import alarms, checks

_LATER = checks.alias()
_NEXT_GOOD = (
    select(_LATER.c.time)
    .where(_LATER.c.id > checks.c.id, _LATER.c.good, _LATER.c.simulated == checks.c.simulated)
    .order_by(_LATER.c.id)
    .limit(1)
)
_CHECKS = select(checks, _NEXT_GOOD.scalar_subquery())


class Alarms:
    def __init__(self, database: Database, user: Callable[[], str]) -> None:
        self._database = database
        self._user = user

    def add(self, kind: str, text: str, time: datetime | None = None) -> int:
        values = {"kind": kind, "text": text, "raised": time or datetime.now(UTC)}
        with self._database.writing() as connection:
            return connection.execute(alarms.insert(), values).lastrowid

    def clear(self, key: int, time: datetime | None = None) -> None:
        """Notes that the cause has gone."""
        change = alarms.update().where(alarms.c.id == key, alarms.c.cleared.is_(None))
        with self._database.writing() as connection:
            connection.execute(change.values(cleared=time or datetime.now(UTC)))

    def acknowledge(self, key: int) -> None:
        who = self._user()
        waiting = (alarms.c.id == key, alarms.c.acknowledged.is_(None))
        change = alarms.update().values(acknowledged=datetime.now(UTC), acknowledged_by=who)
        with self._database.writing() as connection:
            if (text := connection.scalar(select(alarms.c.text).where(*waiting))) is not None:
                connection.execute(change.where(*waiting))
                write_entry(connection, who, "alarm acknowledged", text)

    def latest(self, limit: int = 200, before_id: int | None = None) -> list[Alarm]:
        query = select(alarms).order_by(alarms.c.id.desc()).limit(limit)
        if before_id is not None:
            query = query.where(alarms.c.id < before_id)
        with self._database.reading() as connection:
            return [Alarm(*row) for row in connection.execute(query)]

    def between(self, since: datetime, until: datetime) -> list[Alarm]:
        query = select(alarms).where(alarms.c.raised >= since, alarms.c.raised < until)
        with self._database.reading() as connection:
            return [Alarm(*row) for row in connection.execute(query.order_by(alarms.c.id))]


class Checks:
    def __init__(self, database: Database, user: Callable[[], str]) -> None:
        self._database = database
        self._user = user

    def add(self, good: bool, detail: str, simulated: bool) -> Check:
        """A check of the simulated line vouches for no real part."""
        who = self._user()
        earlier = select(checks.c.time).where(checks.c.good, checks.c.simulated == simulated)
        with self._database.writing() as connection:
            statement = checks.insert().values(
                time=datetime.now(UTC),
                good=good,
                detail=detail,
                simulated=simulated,
                last_good=connection.scalar(earlier.order_by(checks.c.id.desc()).limit(1)),
            )
            key = connection.execute(statement).lastrowid
            write_entry(connection, who, "check passed" if good else "check failed", detail)
            return _check(connection.execute(_CHECKS.where(checks.c.id == key)).one())

    def latest(self, limit: int = 200, before_id: int | None = None) -> list[Check]:
        query = _CHECKS.order_by(checks.c.id.desc()).limit(limit)
        if before_id is not None:
            query = query.where(checks.c.id < before_id)
        with self._database.reading() as connection:
            return [_check(row) for row in connection.execute(query)]

    def between(self, since: datetime, until: datetime, simulated: bool) -> list[Check]:
        query = _CHECKS.where(checks.c.time >= since, checks.c.time < until)
        with self._database.reading() as connection:
            return [
                _check(row)
                for row in connection.execute(query.where(checks.c.simulated == simulated))
            ]


def _check(row: Sequence[Any]) -> Check:
    key, time, good, detail, simulated, last_good, next_good = row
    suspects = PartFilter(last_good, next_good, verdict=Verdict.PASS, simulated=simulated)
    return Check(key, time, good, detail, simulated, None if good else suspects)
