"""Released recipes. The database itself refuses to change or remove a version."""

from datetime import UTC, datetime
from typing import Any

from pydantic import ValidationError
from sqlalchemy import Select, func, select

from ringsight.domain.errors import RingsightError
from ringsight.domain.recipe import Recipe, RecipeVersion
from ringsight.domain.records import Need, NotAllowed
from ringsight.domain.settings import name_key
from ringsight.files.problems import describe
from ringsight.store.accounts import Accounts
from ringsight.store.audit import write_entry
from ringsight.store.database import Database
from ringsight.store.schema import recipe_versions as table

_REHEARSAL_SOURCES = ("simulated", "folder")


class Recipes:
    def __init__(self, database: Database, accounts: Accounts) -> None:
        self._database = database
        self._accounts = accounts
        self._known: dict[int, RecipeVersion] = {}

    def adopt(self, recipe: Recipe) -> RecipeVersion:
        """The version to run for a recipe's file: its latest release, unless the file changed."""
        adopted = self._found(_named(recipe.name).where(table.c.adopted).limit(1))
        if adopted and adopted[0].recipe == recipe:
            return self._found(_named(recipe.name).limit(1))[0]
        reason = "changed in the file" if adopted else "opened from a file"
        return self._add(recipe, self._accounts.user(), reason, adopted=True)

    def needs(self, recipe: Recipe) -> Need:
        if self._accounts.engineer is not None:
            return Need.NOTHING
        if self._accounts.exists:
            return Need.LOGIN
        sources = [station.camera.kind for station in recipe.stations if station.camera]
        return Need.NAME if all(kind in _REHEARSAL_SOURCES for kind in sources) else Need.ACCOUNT

    def release(self, recipe: Recipe, reason: str, author: str = "") -> RecipeVersion:
        """A new version, also for a roll-back. `author` counts only while no account exists."""
        engineer = self._accounts.engineer
        if engineer is None:
            need = self.needs(recipe)
            if need is Need.ACCOUNT:
                raise NotAllowed("This recipe uses real cameras; set up an engineer account first")
            if need is not Need.NAME:
                raise NotAllowed("Only an engineer may release a recipe; log in first")
            if not author.strip():
                raise NotAllowed("Give your name to release the recipe")
        if not reason.strip():
            raise RingsightError("Give the reason for this release")
        return self._add(recipe, engineer or author.strip(), reason.strip(), adopted=False)

    def get(self, key: int) -> RecipeVersion:
        if key not in self._known:
            with self._database.reading() as connection:
                row = connection.execute(select(table).where(table.c.id == key)).first()
            if row is None:
                raise RingsightError(f"The log has no recipe version {key}")
            try:
                recipe = Recipe.model_validate_json(row.content)
            except ValidationError as error:
                problems = describe(error, Recipe)
                raise RingsightError(f"{row.name} v{row.version}: {problems}") from error
            version = RecipeVersion(key, row.version, recipe, row.time, row.author, row.reason)
            self._known[key] = version
        return self._known[key]

    def versions(self, name: str) -> list[RecipeVersion]:
        """Newest first."""
        return self._found(_named(name))

    def latest(self, name: str) -> RecipeVersion | None:
        return next(iter(self._found(_named(name).limit(1))), None)

    def current(self) -> list[RecipeVersion]:
        """The latest version of each recipe."""
        return self._found(select(func.max(table.c.id)).group_by(table.c.name_key))

    def by_number(self, number: int, running: Recipe | None = None) -> RecipeVersion | None:
        """The recipe that the PLC calls so. Guessing between two could run the wrong one.

        One for the PLC of the `running` recipe goes before others, such as the demonstration's.
        """
        found = [version for version in self.current() if version.recipe.number == number]
        found = [v for v in found if running and v.recipe.plc == running.plc] or found
        if len(found) > 1:
            names = " and ".join(repr(version.recipe.name) for version in found)
            raise RingsightError(f"{names} share the number {number}; give each its own")
        return found[0] if found else None

    def _found(self, query: Select[Any]) -> list[RecipeVersion]:
        with self._database.reading() as connection:
            keys = list(connection.scalars(query))
        return [self.get(key) for key in keys]

    def _add(self, recipe: Recipe, author: str, reason: str, adopted: bool) -> RecipeVersion:
        name = name_key(recipe.name)
        with self._database.writing() as connection:
            last = select(func.max(table.c.version)).where(table.c.name_key == name)
            version = (connection.scalar(last) or 0) + 1
            statement = table.insert().values(
                name=recipe.name,
                name_key=name,
                version=version,
                content=recipe.model_dump_json(),
                adopted=adopted,
                time=datetime.now(UTC),
                author=author,
                reason=reason,
            )
            key = connection.execute(statement).lastrowid
            action = "recipe opened" if adopted else "recipe released"
            write_entry(connection, author, action, f"{recipe.name} v{version}: {reason}")
        return self.get(key)


def _named(name: str) -> Select[Any]:
    query = select(table.c.id).where(table.c.name_key == name_key(name))
    return query.order_by(table.c.version.desc())
