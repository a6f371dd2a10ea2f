"""Results of folder review by file content. Disposable: a fault here only costs inference."""

import logging
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter, ValidationError

from ringsight.domain.inspection import Shot
from ringsight.paths import home

MAX_ROWS = 1_000_000
"""Twenty weeks of 50,000 images. The oldest rows go first."""

_log = logging.getLogger(__name__)
_metadata = sa.MetaData()
_digests = sa.Table(
    "digests",
    _metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)
_shots = sa.Table(
    "shots",
    _metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("value", sa.LargeBinary, nullable=False),
)


@cache
def _shot_type() -> TypeAdapter[Shot]:
    return TypeAdapter(Shot)


def pack(shot: Shot) -> bytes:
    """A shot in a tenth of the memory of its objects. Numbers come back exactly."""
    return zlib.compress(_shot_type().dump_json(shot, exclude_defaults=True), 1)


def unpack(packed: bytes) -> Shot:
    return _shot_type().validate_json(zlib.decompress(packed))


class ResultCache:
    """For one thread at a time. Several may be open at once, in any process.

    A query costs far more than a row, so it is asked for many keys at once.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self._path = (folder or home()) / "cache" / "results.db"
        self._engine = sa.create_engine(
            sa.URL.create("sqlite", database=str(self._path)),
            poolclass=sa.NullPool,
            isolation_level="AUTOCOMMIT",
            connect_args={"check_same_thread": False},
        )
        self._connection: sa.Connection | None = None
        self._reads = {
            table: table.select().where(table.c.key.in_(sa.bindparam("keys", expanding=True)))
            for table in (_digests, _shots)
        }
        if not self._open() and not self._path.exists():  # A damaged file was just removed.
            self._open()

    def digests(self, stamps: Sequence[str]) -> dict[str, str]:
        """The content hashes of the files that had these paths, sizes and times."""
        return self._get(_digests, stamps)

    def keep_digests(self, digests: Mapping[str, str]) -> None:
        self._put(_digests, digests)

    def shots(self, keys: Sequence[str]) -> dict[str, tuple[Shot, bytes]]:
        """Those that it holds, each also in its packed form."""
        found = {}
        for key, packed in self._get(_shots, keys).items():
            with suppress(zlib.error, ValidationError):
                found[key] = unpack(packed), packed
        return found

    def keep_shot(self, key: str, shot: Shot) -> None:
        self._put(_shots, {key: pack(shot)})

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
        self._connection = None

    def _open(self) -> bool:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = connection = self._engine.connect()
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            connection.exec_driver_sql("PRAGMA synchronous = NORMAL")
            row = sa.column("rowid", sa.Integer)
            for table in (_digests, _shots):
                connection.execute(sa.schema.CreateTable(table, if_not_exists=True))
                newest = connection.scalar(sa.select(sa.func.max(row)).select_from(table)) or 0
                connection.execute(table.delete().where(row <= newest - MAX_ROWS))
        except (OSError, sa.exc.DBAPIError) as error:
            self._give_up(error)
        return self._connection is not None

    def _get(self, table: sa.Table, keys: Sequence[str]) -> dict[str, Any]:
        if self._connection is not None:
            try:
                rows = self._connection.execute(self._reads[table], {"keys": keys})
                return dict(rows.all())
            except sa.exc.DBAPIError as error:
                self._give_up(error)
        return {}

    def _put(self, table: sa.Table, values: Mapping[str, str | bytes]) -> None:
        if self._connection is not None and values:
            try:
                self._connection.execute(
                    table.insert().prefix_with("OR REPLACE").values(list(values.items()))
                )
            except sa.exc.DBAPIError as error:
                self._give_up(error)

    def _give_up(self, error: Exception) -> None:
        _log.warning("Going on without the result cache %s: %s", self._path, error)
        self.close()
        # A full disk or a lock is an OperationalError; only damage is a plain DatabaseError.
        if type(error) is sa.exc.DatabaseError:
            with suppress(OSError):
                for suffix in ("", "-wal", "-shm"):
                    self._path.with_name(self._path.name + suffix).unlink(missing_ok=True)
