import threading

import pytest
from PySide6.QtCore import QCoreApplication, QEvent
from shiboken6 import isValid

from ringsight.store import Store
from ringsight.ui import dialogs
from ringsight.ui.application import make_application
from ringsight.ui.context import Context
from ringsight.ui.language import apply_language, language
from ringsight.ui.tasks import shut_down
from ringsight.ui.theme import apply_theme, theme_name
from ringsight.ui.window import MainWindow
from ringsight.vision.models import recipe_for_model


@pytest.fixture(autouse=True)
def _tidy_console(qapp, request, monkeypatch):
    """Applies the theme, and fails a test that leaks a thread or shows an unexpected error."""
    monkeypatch.setenv("PYLON_CAMEMU", "4")  # Or looking for cameras would broadcast.
    make_application()
    threads, shown = set(threading.enumerate()), []
    show = dialogs._show

    def record(message):
        if message.is_error:
            shown.append(message.text)
        show(message)

    monkeypatch.setattr(dialogs, "_show", record)
    yield shown
    for box in qapp.topLevelWidgets():
        if isinstance(box, dialogs.Message):
            box.close()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    if theme_name() != "dark":
        apply_theme(qapp, "dark")
    if language() != "en":
        apply_language(qapp, "en")
    started = [thread for thread in threading.enumerate() if thread not in threads]
    # Threads of native libraries, and tqdm's monitor, are not ours to end.
    ours = [t for t in started if type(t).__name__ not in ("_DummyThread", "TMonitor")]
    for thread in ours:
        thread.join(30)
    assert not [thread.name for thread in ours if thread.is_alive()], "threads were left running"
    assert "errors" in request.fixturenames or not shown


@pytest.fixture
def errors(_tidy_console):
    """The texts of the error boxes shown so far."""
    return _tidy_console


@pytest.fixture
def store(home, _tidy_console):
    with Store(home) as opened:
        yield opened


@pytest.fixture
def context(store):
    """No recipe is open."""
    made = Context(store)
    yield made
    made.shutdown()


@pytest.fixture
def steel_context(context):
    """A one-station recipe on the steel model is current, and no line is open."""
    context.set_version(context.store.recipes.adopt(recipe_for_model("steel")))
    return context


@pytest.fixture
def engineer():
    def log_in(context, name="Ada"):
        context.store.accounts.create(name, "correct horse")
        context.poll()
        return name

    return log_in


@pytest.fixture
def show(request, qtbot):
    """Shows a widget, and ends its work before the store closes."""

    def end(widget):
        if isValid(widget):
            shut_down(widget)
            widget.close()
            widget.deleteLater()

    def show_widget(widget, size=(1150, 640)):
        request.node.addfinalizer(lambda: end(widget))
        widget.resize(*size)
        widget.show()
        return widget

    return show_widget


@pytest.fixture
def window(context, qtbot):
    made = MainWindow(context)
    made.show()
    yield made
    made.close_now()
    made.deleteLater()
