"""The console's one window."""

from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QMainWindow,
    QStackedWidget,
    QWidget,
)

from ringsight.ui.context import Context, is_production
from ringsight.ui.dialogs import confirm
from ringsight.ui.language import apply_language
from ringsight.ui.pages import PAGES
from ringsight.ui.shell.alarm_bar import AlarmBar
from ringsight.ui.shell.menus import SettingsMenu, UserMenu
from ringsight.ui.shell.rail import Rail
from ringsight.ui.shell.recipe_menu import RecipeMenu
from ringsight.ui.shell.top_bar import TopBar
from ringsight.ui.tasks import shut_down
from ringsight.ui.theme import apply_theme
from ringsight.ui.widgets import Label, column, row

_MARGIN = 16
_TOAST_MS = 4000


class MainWindow(QMainWindow):
    """Closing it ends the pages' work and closes the line."""

    def __init__(self, context: Context, kiosk: bool = False) -> None:
        super().__init__()
        self.context = context
        self.pages: dict[str, QWidget] = {}
        self.page_key = "live"
        self._kiosk = kiosk
        self._must_close = False
        self.setWindowTitle("Ringsight")
        self.resize(1280, 800)
        self.toast = Label()
        self.toast.setObjectName("toast")
        self.toast.setParent(self)
        self.toast.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.toast.hide()
        self._toast_timer = QTimer(self, singleShot=True, interval=_TOAST_MS)
        self._toast_timer.timeout.connect(self.toast.hide)
        context.navigated.connect(self._navigate)
        context.notified.connect(self._notify)
        context.engineer_changed.connect(self._tell_of_lock)
        if not kiosk:
            QShortcut(QKeySequence("F11"), self).activated.connect(self._toggle_full_screen)
        self._build()

    def _build(self) -> None:
        context = self.context
        self.recipe_menu = RecipeMenu(context, self)
        self.user_menu = UserMenu(context, self)
        self.settings_menu = SettingsMenu(context, self, self._kiosk)
        # Queued, since the change deletes the menu that asks for it.
        self.settings_menu.chosen.connect(self.set_preference, Qt.ConnectionType.QueuedConnection)
        self.top_bar = TopBar(context, self.recipe_menu, self.user_menu, self.settings_menu)
        self.rail = Rail()
        self.rail.chosen.connect(self.show_page)
        self.alarm_bar = AlarmBar(context)
        self._stack = QStackedWidget()
        self._stack.setContentsMargins(*[_MARGIN] * 4)
        middle = row(self.rail, (self._stack, 1), spacing=0)
        content = QWidget()
        content.setLayout(column(self.top_bar, (middle, 1), self.alarm_bar, spacing=0))
        self.setCentralWidget(content)
        content.setFocus()
        self.alarm_bar.setVisible(self.alarm_bar.has_alarms())
        self.show_page(self.page_key)

    def show_page(self, key: str) -> Any:
        try:
            if key not in self.pages:
                self.pages[key] = next(p for p in PAGES if p.key == key).build(self.context)
                self._stack.addWidget(self.pages[key])
            self._stack.setCurrentWidget(self.pages[key])
            self.page_key = key
            if isinstance(self.pages[key].focusWidget(), QAbstractButton):
                self._stack.setFocus()  # Or the first button would look chosen.
        finally:
            self.rail.buttons[self.page_key].setChecked(True)
        return self.pages[key]

    def _navigate(self, key: str, what: dict[str, Any]) -> None:
        page = self.show_page(key)
        if what:
            page.open(**what)

    def _notify(self, text: str) -> None:
        room = self.width() * 2 // 3
        self.toast.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, room))
        self.toast.adjustSize()
        self.toast.move((self.width() - self.toast.width()) // 2, self.height() - 130)
        self.toast.show()
        self.toast.raise_()
        self._toast_timer.start()

    def _tell_of_lock(self) -> None:
        if self.context.engineer is None:
            self._notify(self.tr("Locked. Log in again to change recipes or settings."))

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def set_preference(self, key: str, value: str) -> None:
        """Changes the `theme` or the `language`, and builds the pages anew. The line runs on."""
        if not self._may_drop(self._unfinished(), self.tr("Change it now?"), self.tr("Change")):
            return
        self._end_pages()
        for old in (self.recipe_menu, self.user_menu, self.settings_menu):
            old.deleteLater()
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        (apply_theme if key == "theme" else apply_language)(application, value)
        self._build()
        self.context.tasks.run(lambda _: self.context.store.settings.remember(key, value))

    def _unfinished(self) -> list[str]:
        pages = (page for page in self.pages.values() if hasattr(page, "unfinished"))
        return [text for page in pages if (text := page.unfinished())]

    def _may_drop(self, unfinished: list[str], title: str, action: str) -> bool:
        return not unfinished or confirm(self, title, "\n\n".join(unfinished), action, danger=True)

    def _end_pages(self) -> None:
        pages, self.pages = self.pages, {}
        for page in pages.values():
            shut_down(page)

    def close_now(self) -> None:
        """Closes without a question, as for a signal from the operating system."""
        self._must_close = True
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._must_close and not self._may_close() and not self._must_close:
            event.ignore()
            return
        self._must_close = True
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        self.hide()
        try:
            self._end_pages()
        finally:
            self.context.shutdown()

    def _may_close(self) -> bool:
        if self._kiosk and self.context.require_engineer() is None:
            return False
        unfinished, snapshot = self._unfinished(), self.context.snapshot
        if snapshot and snapshot.started and is_production(snapshot.version.recipe):
            unfinished.append(
                self.tr("The line is running. Parts on the machine will be rejected.")
            )
        return self._may_drop(unfinished, self.tr("Close Ringsight?"), self.tr("Close"))
