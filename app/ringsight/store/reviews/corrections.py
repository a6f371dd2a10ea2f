"""People's verdicts and boxes. Each is on the disk when `save` returns."""

from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Any, Self

import sqlalchemy as sa

from ringsight.domain.correction import Correction, MarkedBox
from ringsight.domain.inspection import Verdict
from ringsight.paths import home
from ringsight.store.database import Database

TABLE = sa.Table(
    "corrections",
    sa.MetaData(),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("bad", sa.Boolean, nullable=False),
    sa.Column("marks", sa.JSON, nullable=False),
    sa.Column("time", sa.Text, nullable=False),
    sa.Column("author", sa.Text, nullable=False),
    sa.Column("path", sa.JSON, nullable=False),  # JSON can hold a name that is not valid Unicode.
    sa.Column("machine", sa.Text),
    sa.Column("machine_reason", sa.Text, nullable=False),
    sa.Column("model_hash", sa.Text, nullable=False),
    sa.Column("part", sa.Integer),
    sa.Column("frames", sa.Integer, nullable=False),
)


class Corrections:
    """A file's key is its content hash, so a correction follows a moved or renamed image."""

    def __init__(self, folder: Path | None = None) -> None:
        folder = folder or home()
        folder.mkdir(parents=True, exist_ok=True)
        self._database = Database(folder / "reviews.db", Path(__file__).with_name("migrations"))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def save(self, key: str, correction: Correction) -> None:
        row = asdict(correction) | {"key": key, "time": correction.time.isoformat()}
        with self._database.writing() as connection:
            connection.execute(TABLE.insert().prefix_with("OR REPLACE"), row)

    def remove(self, key: str) -> None:
        with self._database.writing() as connection:
            connection.execute(TABLE.delete().where(TABLE.c.key == key))

    def all(self) -> dict[str, Correction]:
        with self._database.reading() as connection:
            return dict(_read(dict(row)) for row in connection.execute(TABLE.select()).mappings())

    def logged_truths(self) -> dict[int, bool]:
        """By the log's key. One bad frame makes a part bad; it is good once all its frames are."""
        bad = sa.func.max(TABLE.c.bad)
        query = (
            sa.select(TABLE.c.part, bad)
            .where(TABLE.c.part.is_not(None))
            .group_by(TABLE.c.part)
            .having(bad | (sa.func.count() >= sa.func.max(TABLE.c.frames)))
        )
        with self._database.reading() as connection:
            return {part: bool(flag) for part, flag in connection.execute(query)}


def _read(row: dict[str, Any]) -> tuple[str, Correction]:
    row["marks"] = tuple(MarkedBox(mark["label"], tuple(mark["box"])) for mark in row["marks"])
    row["time"] = datetime.fromisoformat(row["time"])
    row["machine"] = row["machine"] and Verdict(row["machine"])
    return row.pop("key"), Correction(**row)
