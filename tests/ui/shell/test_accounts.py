import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from ringsight.domain.cameras import BaslerSource
from ringsight.domain.recipe import Station
from ringsight.ui.application import Activity
from ringsight.ui.shell.accounts import AccountDialog, LoginDialog
from ringsight.ui.window import MainWindow
from ringsight.vision.models import recipe_for_model

WAIT_MS = 60_000


def in_dialog(act):
    QTimer.singleShot(0, lambda: act(QApplication.activeModalWidget()))


def fill(dialog, name, password, again=None):
    dialog.name.setText(name)
    dialog.password.setText(password)
    if again is not None:
        dialog.again.setText(again)
    dialog.accept_button.click()


@pytest.fixture
def locked(context, engineer):
    engineer(context)
    context.store.accounts.logout()
    context.poll()
    return context


def test_the_first_release_for_real_cameras_sets_up_the_account(context, qtbot):
    # The second station has no camera, so the recipe is stored and no line opens.
    stations = [Station(name="Top", camera=BaslerSource(serial="0815-0000")), Station(name="Side")]
    recipe, released = recipe_for_model("steel").changed(stations=stations), []
    in_dialog(lambda dialog: dialog.reject())
    assert not context.release(recipe, "First")
    in_dialog(lambda dialog: fill(dialog, "Ada", "correct horse", "correct horse"))
    assert context.release(recipe, "First", released.append)
    qtbot.waitUntil(lambda: bool(released), timeout=WAIT_MS)
    assert (released[0].author, released[0].version) == ("Ada", 1)
    assert context.version == released[0]


@pytest.mark.parametrize(("password", "again"), [("correct horse", "correct"), ("short", "short")])
def test_a_faulty_password_makes_no_account(store, show, qtbot, password, again):
    dialog = show(AccountDialog(None, store))
    fill(dialog, "Ada", password, again)
    qtbot.waitUntil(dialog.banner.isVisible, timeout=WAIT_MS)
    assert not store.accounts.exists


def test_a_wrong_password_keeps_the_login_open(locked, show, qtbot):
    dialog = show(LoginDialog(None, locked.store))
    fill(dialog, "Ada", "wrong horse")
    qtbot.waitUntil(dialog.banner.isVisible, timeout=WAIT_MS)
    assert locked.engineer is None
    fill(dialog, "ada", "correct horse")
    qtbot.waitUntil(dialog.isHidden, timeout=WAIT_MS)
    assert locked.engineer == "Ada"


def test_a_touch_puts_off_the_idle_lock(window, store, engineer, qtbot, monkeypatch):
    now_s, limit_s = [0.0], store.settings.current.idle_lock_min * 60
    monkeypatch.setattr(store.accounts, "_clock", lambda: now_s[0])
    engineer(window.context)
    Activity(store, window)
    now_s[0] += 0.9 * limit_s
    qtbot.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton)
    now_s[0] += 0.9 * limit_s
    window.context.poll()
    assert window.top_bar.user.text() == "Ada"
    now_s[0] += 0.2 * limit_s
    window.context.poll()
    assert window.top_bar.user.text() == "Operator"
    assert "Locked" in window.toast.text()


def test_only_an_engineer_leaves_the_kiosk(locked, show):
    window = show(MainWindow(locked, kiosk=True))
    in_dialog(lambda dialog: dialog.reject())
    assert not window.close()
    in_dialog(lambda dialog: fill(dialog, "Ada", "correct horse"))
    assert window.close()
