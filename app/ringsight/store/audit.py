"""The audit trail. The database itself refuses to change or remove an entry."""

from collections.abc import Callable
from datetime import UTC, datetime

from sqlalchemy import Connection, select

from ringsight.domain.records import AuditEntry
from ringsight.store.database import Database
from ringsight.store.schema import audit

OPERATOR = "operator"


def write_entry(connection: Connection, who: str, action: str, detail: str) -> None:
    """Joins the caller's transaction, so that no change can stand without its entry."""
    values = {"time": datetime.now(UTC), "who": who, "action": action, "detail": detail}
    connection.execute(audit.insert(), values)


class Audit:
    def __init__(self, database: Database, user: Callable[[], str]) -> None:
        self._database = database
        self._user = user

    def add(self, action: str, detail: str, who: str | None = None) -> None:
        who = who or self._user()
        with self._database.writing() as connection:
            write_entry(connection, who, action, detail)

    def latest(self, limit: int = 200, before_id: int | None = None) -> list[AuditEntry]:
        query = select(audit).order_by(audit.c.id.desc()).limit(limit)
        if before_id is not None:
            query = query.where(audit.c.id < before_id)
        with self._database.reading() as connection:
            return [AuditEntry(*row) for row in connection.execute(query)]
