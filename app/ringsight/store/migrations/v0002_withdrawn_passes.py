"""Lets a PASS become an ERROR, and allows no other change to a part."""

from alembic import op

revision = "0002"
down_revision = "0001"

_FIXED = ("id", "part_id", "time", "batch", "cycle_ms", "label")


def upgrade() -> None:
    unchanged = " AND ".join(f"new.{column} IS old.{column}" for column in _FIXED)
    op.execute("DROP TRIGGER parts_no_update")
    op.execute(
        "CREATE TRIGGER parts_no_update BEFORE UPDATE ON parts "
        f"WHEN NOT (old.verdict = 'PASS' AND new.verdict = 'ERROR' AND {unchanged}) "
        "BEGIN SELECT RAISE(ABORT, 'rows can only be added to parts'); END"
    )
