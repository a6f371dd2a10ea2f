"""The log's tables. A change here needs a new script in `migrations`."""

from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy
from sqlalchemy import (
    Boolean,
    Column,
    Dialect,
    Float,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    TypeDecorator,
    UniqueConstraint,
)

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


def to_us(instant: datetime) -> int:
    return (instant - _EPOCH) // _MICROSECOND


def from_us(microseconds: int) -> datetime:
    return _EPOCH + microseconds * _MICROSECOND


class Instant(TypeDecorator[datetime]):
    """Microseconds since 1970 in UTC. SQLite's own date type would lose the time zone."""

    impl = Integer
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> int | None:
        return None if value is None else to_us(value)

    def process_result_value(self, value: int | None, dialect: Dialect) -> datetime | None:
        return None if value is None else from_us(value)


class Text(TypeDecorator[str]):
    """Takes any string. A file name that is not UTF-8, quoted in a reason, must not lose a part."""

    impl = sqlalchemy.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return None if value is None else value.encode(errors="backslashreplace").decode()


def _needed(name: str, kind: Any, *links: ForeignKey) -> Column[Any]:
    return Column(name, kind, *links, nullable=False)


def _key(name: str, kind: Any = Integer, *links: ForeignKey) -> Column[Any]:
    return Column(name, kind, *links, primary_key=True)


metadata = MetaData()

recipe_versions = Table(
    "recipe_versions",
    metadata,
    _key("id"),
    _needed("name", Text),
    _needed("name_key", Text),
    _needed("version", Integer),
    _needed("content", Text),
    _needed("adopted", Boolean),
    _needed("time", Instant),
    _needed("author", Text),
    _needed("reason", Text),
    UniqueConstraint("name_key", "version"),
)

# What long runs of parts have in common.
batches = Table(
    "batches",
    metadata,
    _key("id"),
    _needed("recipe_version_id", Integer, ForeignKey("recipe_versions.id")),
    _needed("lot", Text),
    _needed("lot_key", Text),
    _needed("simulated", Boolean),
    _needed("purpose", Text),
    UniqueConstraint("recipe_version_id", "lot", "simulated", "purpose"),
)

parts = Table(
    "parts",
    metadata,
    _key("id"),
    _needed("part_id", Integer),
    _needed("time", Instant),
    _needed("batch", Integer, ForeignKey("batches.id")),
    _needed("verdict", Text),
    _needed("reason", Text),
    Column("cycle_ms", Float),
    Column("station", Text),
    Column("label", Text),
    Column("decisive_shot", Integer),
    Column("decisive_detection", Integer),
    Index("parts_by_time", "time", "batch", "verdict"),
    Index("parts_by_part_id", "part_id", "time"),
)

shots = Table(
    "shots",
    metadata,
    _key("part", Integer, ForeignKey("parts.id")),
    _key("shot"),
    _needed("station", Text),
    _needed("number", Integer),
    Column("error", Text),
    Column("width", Integer),
    Column("height", Integer),
    Column("ring_x", Float),
    Column("ring_y", Float),
    Column("ring_radius", Float),
    _needed("timings_ms", Text),
    _needed("model_hash", Text),
    _needed("engine", Text),
    sqlite_with_rowid=False,
)

MEASURES = ("length_px", "width_px", "length_mm", "width_mm", "area_mm2", "angle_deg", "radius")
detections = Table(
    "detections",
    metadata,
    _key("part"),
    _key("shot"),
    _key("position"),
    _needed("label", Text),
    _needed("rejects", Boolean),
    *(Column(name, Float) for name in ("score", "x1", "y1", "x2", "y2", *MEASURES)),
    Column("zone", Text),
    ForeignKeyConstraint(["part", "shot"], ["shots.part", "shots.shot"]),
    sqlite_with_rowid=False,
)

# Why each reject was rejected, in the keys of `rollups`.
causes = Table(
    "causes",
    metadata,
    _key("part", Integer, ForeignKey("parts.id")),
    _key("station_key", Text),
    _key("label_key", Text),
    sqlite_with_rowid=False,
)

# Sums of parts over five minutes, an hour and a day, so that no statistic reads the parts.
rollups = Table(
    "rollups",
    metadata,
    _key("station_key", Text),
    _key("label_key", Text),
    _key("span_s"),
    _key("start_s"),
    _key("batch", Integer, ForeignKey("batches.id")),
    _key("verdict", Text),
    _needed("parts", Integer),
    _needed("cells", LargeBinary),
    sqlite_with_rowid=False,
)

# The first spelling of each station and class that the log has seen.
names = Table("names", metadata, _key("kind", Text), _key("key", Text), _needed("name", Text))

images = Table(
    "images",
    metadata,
    _key("part", Integer, ForeignKey("parts.id")),
    _key("shot"),
    _needed("path", Text),
    _needed("bytes", Integer),
    _needed("time", Instant),
    _needed("worth", Integer),
    _needed("pinned", Boolean),
    UniqueConstraint("path"),
    Index("images_by_age", "pinned", "worth", "time"),
    sqlite_with_rowid=False,
)

accounts = Table(
    "accounts", metadata, _key("name_key", Text), _needed("name", Text), _needed("secret", Text)
)

audit = Table(
    "audit",
    metadata,
    _key("id"),
    _needed("time", Instant),
    _needed("who", Text),
    _needed("action", Text),
    _needed("detail", Text),
)

alarms = Table(
    "alarms",
    metadata,
    _key("id"),
    _needed("kind", Text),
    _needed("text", Text),
    _needed("raised", Instant),
    Column("cleared", Instant),
    Column("acknowledged", Instant),
    Column("acknowledged_by", Text),
)

checks = Table(
    "checks",
    metadata,
    _key("id"),
    _needed("time", Instant),
    _needed("good", Boolean),
    _needed("detail", Text),
    _needed("simulated", Boolean),
    Column("last_good", Instant),
)

settings = Table("settings", metadata, _key("key", Text), _needed("value", Text))
