"""Starting and ending the console."""

import ctypes
import gc
import os
import signal
import sys
import threading

from PySide6.QtCore import (
    QEvent,
    QMessageLogContext,
    QObject,
    QTimer,
    QtMsgType,
    qInstallMessageHandler,
)
from PySide6.QtGui import QWindow
from PySide6.QtWidgets import QApplication

from ringsight.domain.errors import RingsightError
from ringsight.domain.recipe import Recipe, RecipeVersion
from ringsight.domain.settings import name_key
from ringsight.line.snapshot import LineState
from ringsight.store import Store
from ringsight.ui.context import Context, is_production
from ringsight.ui.diagnostics import diagnostics
from ringsight.ui.dialogs import Message
from ringsight.ui.language import apply_language, languages
from ringsight.ui.shell.recipe_menu import demo_recipe
from ringsight.ui.theme import THEMES, apply_theme, icon, install_font
from ringsight.ui.window import MainWindow

_REFUSAL_MS = 8000
_FIRST_PAINT_S = 1.0
_M_ARENA_MAX = -8
_LAST_RECIPE = "production recipe"
_INPUT = frozenset((QEvent.Type.MouseButtonPress, QEvent.Type.KeyPress, QEvent.Type.TouchBegin))


def make_application() -> QApplication:
    application = QApplication.instance()
    if not isinstance(application, QApplication):
        handler = qInstallMessageHandler(_explain_missing_display)
        application = QApplication(["ringsight"])
        qInstallMessageHandler(handler)
    if application.property("theme") is None:
        application.setStyle("Fusion")
        application.setDesktopFileName("ringsight")
        install_font(application)
        apply_theme(application, "dark")
        application.setWindowIcon(icon("ringsight"))
    return application


def _explain_missing_display(kind: QtMsgType, _: QMessageLogContext, text: str) -> None:
    """Qt aborts the process after a fatal message, so this cannot raise."""
    if kind != QtMsgType.QtFatalMsg:
        return
    if screen := os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        cause = (
            f"Cannot open a window on the display {screen}. Check that it is running, and that "
            "Qt's libraries are installed: sudo apt-get install libxcb-cursor0 libxcb-icccm4 "
            "libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0"
        )
    else:
        cause = "There is no display to open the console on. Start it from a desktop"
    print(f"ringsight: {cause}. `ringsight run` runs the line without a window.", file=sys.stderr)
    os._exit(2)


class Activity(QObject):
    """Keeps the engineer logged in while the screen is touched.

    It watches windows: a filter on the application would call into Python for every event.
    """

    def __init__(self, store: Store, window: MainWindow) -> None:
        super().__init__(window)
        self._accounts = store.accounts
        self.watch(window.windowHandle())
        make_application().focusWindowChanged.connect(self.watch)

    def watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _INPUT:
            self._accounts.touch()
        return False


class _FirstPaint(QObject):
    """Tells another thread that a window has been drawn."""

    def __init__(self) -> None:
        super().__init__()
        self.done = threading.Event()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Expose:
            QTimer.singleShot(0, self.done.set)  # Qt paints as it handles this event.
            watched.removeEventFilter(self)
        return False


def last_recipe(store: Store) -> Recipe | RecipeVersion:
    """The production recipe that was last in force, else the newest one, else the demonstration."""
    last = name_key(store.settings.recall(_LAST_RECIPE) or "")
    real = [
        version
        for version in store.recipes.current()
        if is_production(version.recipe) and all(s.camera for s in version.recipe.stations)
    ]
    newest = max(real, key=lambda v: (name_key(v.recipe.name) == last, v.id), default=None)
    return newest or demo_recipe("bearing")


def remember_recipe(context: Context) -> None:
    if context.version and is_production(recipe := context.version.recipe):
        context.tasks.run(lambda _: context.store.settings.remember(_LAST_RECIPE, recipe.name))


def open_console(store: Store, recipe: Recipe | None, kiosk: bool = False) -> MainWindow:
    """Shows the window at once. Without a recipe it opens the `last_recipe`."""
    application = make_application()
    if (theme := store.settings.recall("theme")) in THEMES and theme != "dark":
        apply_theme(application, theme)
    if (code := store.settings.recall("language")) in languages():
        apply_language(application, code)
    context = Context(store)
    context.version_changed.connect(lambda: remember_recipe(context))
    first_paint = _FirstPaint()

    def read() -> Recipe | RecipeVersion:
        first_paint.done.wait(_FIRST_PAINT_S)  # Loading would take the interpreter from the window.
        return recipe or last_recipe(store)

    context.open_recipe(read)
    window = MainWindow(context, kiosk)
    first_paint.setParent(window)
    if kiosk:
        window.resize(window.screen().size())
        window.showFullScreen()
    else:
        window.resize(window.screen().availableSize().expandedTo(window.size()))
        window.showMaximized()
    window.windowHandle().installEventFilter(first_paint)
    Activity(store, window)
    return window


def run_console(recipe: Recipe | None, kiosk: bool) -> int:
    application = make_application()
    # The window takes the interpreter's lock back after most calls into Qt. At the default of
    # 5 ms a time, one busy thread would stall it.
    sys.setswitchinterval(0.0005)
    if sys.platform == "linux":
        # Tasks and detectors come and go on new threads. glibc would give them up to eight heaps
        # a core, and each heap would in time hold on to a model's worth of freed memory.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 2)
    asked_to_end: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, _: asked_to_end.append(number))
    with _opened_store(application) as store, diagnostics():
        window, frozen = open_console(store, recipe, kiosk), False

        def look_around() -> None:
            nonlocal frozen  # To ask gc for its count would walk every frozen object.
            snapshot = window.context.snapshot
            if asked_to_end:
                window.close_now()
                application.exit()
            elif snapshot and snapshot.state is not LineState.LOADING and not frozen:
                gc.freeze()  # A full collection over torch's objects would stall every thread.
                frozen = True

        timer = QTimer(window, interval=100)
        timer.timeout.connect(look_around)
        timer.start()
        try:
            application.exec()
        finally:
            window.close_now()
    return 0


def _opened_store(application: QApplication) -> Store:
    """Started from an icon, there is no terminal in which to read why the console did not open."""
    try:
        return Store()
    except RingsightError as error:
        if application.platformName() != "offscreen" and not (sys.stderr and sys.stderr.isatty()):
            box = Message(None, "Ringsight", str(error), is_error=True)
            QTimer.singleShot(_REFUSAL_MS, box, box.reject)
            box.exec()
        raise
