import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from builders import steel_plate
from log_builders import inspection, ring_recipe, scratched
from ringsight.domain.errors import RingsightError
from ringsight.domain.records import EVERYTHING
from ringsight.store import Store, schema
from ringsight.store.backup import back_up
from ringsight.store.database import Database
from ringsight.store.store import MIGRATIONS

SECOND = """
from alembic import op
revision, down_revision = "9999", "{newest}"
def upgrade():
    op.execute("CREATE TABLE extra (x)")
    {then}
"""


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def with_another_migration(tmp_path, then="pass"):
    folder = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    newest = max(script.name[1:5] for script in folder.glob("v*.py"))
    (folder / "v9999_extra.py").write_text(SECOND.format(newest=newest, then=then))
    return folder


def test_the_migrations_give_the_schema(store):
    with closing(Database(store.path, MIGRATIONS, False)) as database, database.reading() as read:
        assert compare_metadata(MigrationContext.configure(read), schema.metadata) == []


def test_a_current_log_opens_without_alembic(store):
    store.close()
    code = "import sys, ringsight.store as s; s.Store().close(); print('alembic' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize("writable", [True, False])
def test_a_newer_log_is_refused_untouched(store, writable):
    store.close()
    sql(store.path, "UPDATE alembic_version SET version_num = '9999'")
    before = store.path.read_bytes()
    with pytest.raises(RingsightError, match="newer release"):
        Store(writable=writable)
    assert store.path.read_bytes() == before


def test_a_file_that_is_no_log_is_refused_untouched(home):
    (home / "log.db").write_bytes(b"minutes of the meeting " * 50)
    with pytest.raises(RingsightError, match="Restore it from a backup"):
        Store()
    assert (home / "log.db").read_bytes() == b"minutes of the meeting " * 50


def test_a_migration_backs_up_first(store, version, tmp_path):
    store.log.record(inspection(version))
    store.close()
    Database(store.path, with_another_migration(tmp_path)).close()
    (copy,) = store.folder.glob("log.format-*.db")
    assert sql(copy, "SELECT count(*) FROM parts") == [(1,)]
    assert not sql(copy, "SELECT 1 FROM sqlite_master WHERE name = 'extra'")
    assert sql(store.path, "SELECT * FROM alembic_version") == [("9999",)]


def test_a_failed_migration_changes_nothing(store, tmp_path):
    store.close()
    with pytest.raises(RingsightError):
        Database(store.path, with_another_migration(tmp_path, "op.execute('nonsense')"))
    assert not sql(store.path, "SELECT 1 FROM sqlite_master WHERE name = 'extra'")
    Store().close()


def test_one_store_writes_and_others_read(tmp_path):
    folder = tmp_path / "数据 #1 50%"
    with Store(folder) as store:
        with pytest.raises(RingsightError, match="already running"):
            Store(folder)
        store.log.record(inspection(store.recipes.adopt(ring_recipe())))
        with Store(folder, writable=False) as reader:
            assert reader.log.counts(EVERYTHING).total == 1
            with pytest.raises(RingsightError, match="reading only"):
                reader.settings.remember("lot", "7")
    Store(folder).close()


@pytest.mark.parametrize("table", ["audit", "recipe_versions", "parts", "checks"])
def test_records_can_only_be_added_to(store, version, table):
    store.log.record(inspection(version))
    store.checks.add(True, "", False)
    for statement in (f"DELETE FROM {table}", f"UPDATE {table} SET time = 0"):
        with pytest.raises(sqlite3.IntegrityError, match="only be added"):
            sql(store.path, statement)


def test_a_backup_of_an_open_log_is_a_data_folder(store, version, tmp_path):
    key = store.log.record(inspection(version, scratched()), [steel_plate()])
    store.images.flush()
    sql(store.folder / "reviews.db", "CREATE TABLE corrections (x)")
    with Store(back_up(store.folder, tmp_path / "copy", images=True)) as copy:
        assert copy.log.part(key) == store.log.part(key)
        assert copy.images.of(key)[0].read_bytes() == store.images.of(key)[0].read_bytes()
        assert sql(copy.folder / "reviews.db", "SELECT * FROM corrections") == []


def test_a_backup_overwrites_nothing(store, tmp_path):
    first, second = (back_up(store.folder, tmp_path / "copy") for _ in range(2))
    assert second.parent == first
    with pytest.raises(RingsightError, match="exists already"):
        back_up(store.folder, store.path)
    with pytest.raises(RingsightError, match="inside what is to be copied"):
        back_up(store.folder, store.folder / "images" / "copy", images=True)
