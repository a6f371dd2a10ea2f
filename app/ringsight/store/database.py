"""One SQLite file: a single durable writer, any number of readers, and its migrations."""

import sqlite3
import threading
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, Executable, QueuePool, create_engine, event, inspect
from sqlalchemy.exc import SQLAlchemyError

from ringsight.domain.errors import RingsightError
from ringsight.files.atomic import replacing

BUSY_TIMEOUT_S = 1.0
_CURES = {
    "SQLITE_BUSY": "Close the other program that has it open",
    "SQLITE_FULL": "Free some space on its disk",
    "SQLITE_CORRUPT": "Restore it from a backup",
    "SQLITE_NOTADB": "Restore it from a backup, or move the file away",
}


class Database:
    """Opens `path` at the newest revision in `migrations`, a folder of Alembic scripts.

    Scripts are named `v0001_what.py` for revision "0001", so that a file which is up to date opens
    without importing Alembic. An older file is copied aside first; a newer one is left untouched.
    The older revisions in `readable` have today's tables, and are read as they are.
    """

    def __init__(
        self,
        path: Path,
        migrations: Path,
        writable: bool = True,
        functions: Mapping[str, Callable[..., Any]] | None = None,
        readable: Collection[str] = (),
    ) -> None:
        self.path = path.absolute()
        self._writable = writable
        self._functions = functions or {}
        self._closed = False
        self._turn = threading.Lock()
        # Before SQLite 3.51.3, two connections that write and checkpoint can corrupt a file.
        self._writer = _engine(self._open_writer, "BEGIN IMMEDIATE", spare=0)
        self._readers = _engine(self._open_reader, "BEGIN", spare=-1)
        try:
            self._bring_up_to_date(migrations, readable)
        except BaseException:
            self.close()
            raise

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, which is on the disk when the block ends. It cannot be nested."""
        with self._turn, self._explained("write to"):
            if not self._writable:
                raise RingsightError(f"{self.path} is open for reading only")
            with self._writer.begin() as connection:
                yield connection

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One unchanging view of the file. It neither waits for the writer nor holds it up."""
        with self._explained("read"), self._readers.connect() as connection:
            yield connection

    def close(self) -> None:
        with self._turn:
            self._closed = True
            self._readers.dispose()
            self._writer.dispose()

    def _open_reader(self) -> sqlite3.Connection:
        connection = _connect(self.path, "ro")
        connection.execute("PRAGMA cache_size = -32768")  # A year's rollups outgrow the usual 2 MB.
        return connection

    def _open_writer(self) -> sqlite3.Connection:
        connection = _connect(self.path, "rwc")
        try:
            connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                "PRAGMA journal_size_limit = 67108864;"
            )
        except sqlite3.Error:
            connection.close()
            raise
        for name, function in self._functions.items():
            connection.create_function(name, -1, function, deterministic=True)
        return connection

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        if self._closed:
            raise RingsightError(f"{self.path} has been closed")
        try:
            yield
        except (SQLAlchemyError, sqlite3.Error, OverflowError, UnicodeError) as error:
            cause = getattr(error, "orig", None) or error
            cure = _CURES.get(getattr(cause, "sqlite_errorname", ""))
            message = f"Cannot {verb} {self.path}: {cause}"
            raise RingsightError(f"{message}. {cure}" if cure else message) from error

    def _bring_up_to_date(self, migrations: Path, readable: Collection[str]) -> None:
        known = sorted(script.name[1:5] for script in migrations.glob("v[0-9]*.py"))
        found = self._revision() if self.path.exists() else None
        if found == known[-1] or (found in readable and not self._writable):
            return
        if found is not None and found not in known:
            raise RingsightError(
                f"{self.path} was written by a newer release of Ringsight (format {found}), "
                "and has been left as it is. Upgrade Ringsight, or use another data folder"
            )
        if not self._writable:
            state = "is from an older release" if found else "holds no log yet"
            raise RingsightError(f"{self.path} {state}; start the console on it once")
        if found is not None:
            copy_database(self.path, self.path.with_suffix(f".format-{found}.db"))
        with self.writing() as connection:
            _migrate(connection, migrations)

    def _revision(self) -> str | None:
        with self.reading() as connection:
            tables = inspect(connection).get_table_names()
            if not tables:
                return None
            if "alembic_version" not in tables:
                raise RingsightError(f"{self.path} is not Ringsight's; move the file away")
            query = "SELECT version_num FROM alembic_version"
            return str(connection.exec_driver_sql(query).scalar_one())


def plain_rows(connection: Connection, query: Executable, values: Mapping[str, Any]) -> list[Any]:
    """The driver's own tuples, in half the time. Times and flags stay whole numbers."""
    with closing(connection.execute(query, values)) as result:
        return list(result.cursor.fetchall())


def copy_database(source: Path, target: Path) -> None:
    """Writes one whole file that holds `source` as of now, while others go on writing to it."""
    try:
        with (
            replacing(target) as partial,
            closing(_connect(source.absolute(), "ro")) as original,
            closing(sqlite3.connect(partial)) as copy,
        ):
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.Error as error:
        raise RingsightError(f"Cannot copy {source} to {target}: {error}") from error


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(
        f"{path.as_uri()}?mode={mode}",
        timeout=BUSY_TIMEOUT_S,
        isolation_level=None,
        check_same_thread=False,
        uri=True,
    )


def _engine(creator: Callable[[], sqlite3.Connection], begin: str, spare: int) -> Engine:
    engine = create_engine(
        "sqlite://", creator=creator, poolclass=QueuePool, pool_size=1, max_overflow=spare
    )
    # The driver would begin no transaction around reads or schema changes.
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql(begin))
    return engine


def _migrate(connection: Connection, migrations: Path) -> None:
    from alembic.migration import MigrationContext
    from alembic.operations import Operations
    from alembic.script import ScriptDirectory

    scripts = ScriptDirectory(migrations, version_locations=[migrations])
    context = MigrationContext.configure(connection)
    pending = list(scripts.iterate_revisions("head", context.get_current_revision()))
    with Operations.context(context):
        for script in reversed(pending):
            script.module.upgrade()
    context.stamp(scripts, "head")
