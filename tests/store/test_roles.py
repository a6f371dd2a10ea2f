from datetime import UTC, datetime

import pytest

from log_builders import STANDARD, inspection, ring_recipe, scratched
from ringsight.domain.cameras import BaslerSource, FolderSource
from ringsight.domain.errors import RingsightError
from ringsight.domain.line_settings import PlcSettings
from ringsight.domain.recipe import Station
from ringsight.domain.records import Need, NotAllowed
from ringsight.domain.standard import Rule
from ringsight.store import Store, accounts

PASSWORD = "correct horse"
STRICTER = STANDARD.with_rule("dent", Rule(score=0.2))


@pytest.fixture
def clock(store, monkeypatch):
    """Seconds that a test moves by hand. Hashing is made cheap as well."""
    now = [0.0]
    monkeypatch.setattr(store.accounts, "_clock", lambda: now[0])
    monkeypatch.setattr(accounts, "_SCRYPT_COST", (16, 1, 1))
    return now


def with_camera(camera, **others):
    return ring_recipe(stations=(Station(name="Top", camera=camera),), **others)


def trail(store):
    return [(entry.who, entry.action) for entry in store.audit.latest()][::-1]


def test_a_release_outlives_a_restart_until_the_file_changes(store, version):
    released = store.recipes.release(ring_recipe(standard=STRICTER), "More dents", "Ada")
    store.close()
    with Store() as store:
        assert store.recipes.adopt(ring_recipe()) == released
        edited = store.recipes.adopt(ring_recipe(number=2))
        assert (edited.version, edited.reason) == (3, "changed in the file")
        assert store.recipes.versions("6204 RING") == [edited, released, version]
        assert store.recipes.by_number(2) == edited
        assert store.recipes.by_number(1) is None


def test_a_shared_number_is_never_guessed(store, version):
    real = store.recipes.adopt(ring_recipe("real", plc=PlcSettings(host="127.0.0.1")))
    assert store.recipes.by_number(1, running=real.recipe) == real
    with pytest.raises(RingsightError, match="share the number 1"):
        store.recipes.by_number(1)


def test_a_rehearsal_needs_only_a_name_and_a_reason(store):
    recipe = with_camera(FolderSource(path="parts"))
    assert store.recipes.needs(recipe) is Need.NAME
    for reason, author in ((" ", "Ada"), ("Why", " ")):
        with pytest.raises(RingsightError, match="Give"):
            store.recipes.release(recipe, reason, author)
    assert store.recipes.release(recipe, "Why", "Ada").author == "Ada"


def test_production_needs_an_account_and_then_all_needs_a_login(store, clock):
    real = with_camera(BaslerSource(serial="40123456"))
    with pytest.raises(NotAllowed, match="set up an engineer account"):
        store.recipes.release(real, "Why", "Ada")
    store.accounts.create("Ada", PASSWORD)
    assert store.recipes.release(real, "Why", "Somebody else").author == "Ada"
    store.accounts.logout()
    for act in (
        lambda: store.recipes.release(ring_recipe(), "Why", "Ada"),
        lambda: store.settings.change(store.settings.current.changed(pass_share=0)),
        lambda: store.accounts.create("Bo", PASSWORD),
        lambda: store.accounts.set_password("Ada", "another one"),
        lambda: store.accounts.remove("Ada"),
    ):
        with pytest.raises(NotAllowed, match="log in"):
            act()
    assert trail(store) == [("Ada", "account created"), ("Ada", "recipe released")]


def test_the_login_locks_when_idle(store, clock):
    store.accounts.create("Ada", PASSWORD)
    for _ in range(2):
        clock[0] += 590
        store.accounts.touch()
    assert store.accounts.engineer == "Ada"
    clock[0] += 601
    store.accounts.touch()
    assert store.recipes.needs(ring_recipe()) is Need.LOGIN


def test_wrong_passwords_bring_a_pause(store, clock):
    store.accounts.create("李工", PASSWORD)
    store.accounts.logout()
    for _ in range(accounts.FREE_TRIES):
        with pytest.raises(NotAllowed, match="wrong"):
            store.accounts.login("李工", "Correct horse")
    with pytest.raises(NotAllowed, match="try again"):
        store.accounts.login("李工", PASSWORD)
    clock[0] += accounts.PAUSE_S
    store.accounts.login(" 李工 ", PASSWORD)
    assert store.accounts.engineer == "李工"


def test_engineers_manage_accounts_and_no_password_is_stored(store, clock):
    with pytest.raises(RingsightError, match="at least 8"):
        store.accounts.create("Ada", "short")
    for name in ("Ada", "Bo"):
        store.accounts.create(name, PASSWORD)
    with store.accounts._database.reading() as connection:
        assert len(set(connection.exec_driver_sql("SELECT secret FROM accounts").scalars())) == 2
    with pytest.raises(RingsightError, match="already"):
        store.accounts.create("ADA", PASSWORD)
    with pytest.raises(RingsightError, match="your own"):
        store.accounts.remove("ada")
    store.accounts.set_password("bo", "another one")
    store.accounts.login("Bo", "another one")
    store.accounts.remove("Ada")
    assert store.accounts.names() == ["Bo"]
    store.close()
    assert PASSWORD.encode() not in store.path.read_bytes()


def test_settings_persist_and_are_audited(store):
    store.settings.change(changed := store.settings.current.changed(pass_share=0.5))
    assert store.audit.latest()[0].detail == "pass_share: 0.02 → 0.5"
    with Store(writable=False) as reader:
        assert reader.settings.current == changed


def test_an_alarm_is_acknowledged_once(store):
    key = store.alarms.add("camera", "Station 3 camera lost")
    store.alarms.clear(key)
    assert store.alarms.latest()[0].acknowledged is None
    for _ in range(2):
        store.alarms.acknowledge(key)
    (alarm,) = store.alarms.latest()
    assert alarm.raised <= alarm.cleared <= alarm.acknowledged
    assert trail(store) == [("operator", "alarm acknowledged")]


def test_a_failed_check_suspects_the_passes_between_good_checks(store, version):
    def record(*shots):
        return store.log.record(inspection(version, *shots, time=datetime.now(UTC)))

    record()
    assert store.checks.add(True, "", simulated=False).suspects is None
    suspects = [record()]
    record(scratched())
    store.checks.add(True, "", simulated=True)
    failed = store.checks.add(False, "The bad master passed", simulated=False)
    suspects.append(record())
    assert [row.id for row in store.log.rows(failed.suspects)] == suspects
    store.checks.add(True, "", simulated=False)
    record()
    assert [row.id for row in store.log.rows(store.checks.latest()[1].suspects)] == suspects
