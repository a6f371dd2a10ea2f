"""The plant's settings, and small things to remember over a restart."""

from collections.abc import Callable

from pydantic import ValidationError
from sqlalchemy import Connection, select
from sqlalchemy.dialects.sqlite import insert

from ringsight.domain.errors import RingsightError
from ringsight.domain.plant import PlantSettings
from ringsight.domain.shifts import Calendar
from ringsight.files.problems import describe
from ringsight.store.audit import write_entry
from ringsight.store.database import Database
from ringsight.store.schema import settings

_PLANT = "plant"
_STATE = "state."


class StoredSettings:
    def __init__(self, database: Database, require_engineer: Callable[[], str]) -> None:
        self._database = database
        self._require_engineer = require_engineer
        try:
            self.current = PlantSettings.model_validate_json(self._read(_PLANT) or "{}")
        except ValidationError as error:
            problems = describe(error, PlantSettings)
            raise RingsightError(
                f"The settings in {database.path} are faulty: {problems}"
            ) from error

    @property
    def calendar(self) -> Calendar:
        return Calendar(self.current.shifts)

    def change(self, new: PlantSettings) -> None:
        who = self._require_engineer()
        old = dict(self.current)
        with self._database.writing() as connection:
            _write(connection, _PLANT, new.model_dump_json())
            for key, value in new:
                if value != old[key]:
                    change = f"{key}: {_shown(old[key])} → {_shown(value)}"
                    write_entry(connection, who, "setting changed", change)
        self.current = new

    def recall(self, key: str) -> str | None:
        return self._read(_STATE + key)

    def remember(self, key: str, text: str) -> None:
        with self._database.writing() as connection:
            _write(connection, _STATE + key, text)

    def _read(self, key: str) -> str | None:
        with self._database.reading() as connection:
            return connection.scalar(select(settings.c.value).where(settings.c.key == key))


def _write(connection: Connection, key: str, value: str) -> None:
    statement = insert(settings).values(key=key, value=value)
    connection.execute(statement.on_conflict_do_update(set_={"value": value}))


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(f"{shift.name} {shift.start:%H:%M}" for shift in value)
    return f"{value:g}"
