"""Messages, questions and file choosers."""

from pathlib import Path

from PySide6.QtCore import QCoreApplication, QSize, Qt
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QWidget

from ringsight.ui.names import message_text
from ringsight.ui.theme import set_style
from ringsight.ui.widgets import Banner, Label, button, captioned, column, row

_LONGEST_MESSAGE = 1500
_PLACE = "last place"


class Dialog(QDialog):
    """A title, a body to fill and its buttons. Without an `action` it only has Close."""

    def __init__(self, parent: QWidget | None, title: str, action: str | None = None) -> None:
        super().__init__(parent or _main_window())
        self.setWindowTitle(title)
        self.setMinimumWidth(480)
        self.body = column()
        self.banner = Banner()
        close = QCoreApplication.translate("Dialog", "Close")
        self.accept_button = button(action or close, lambda: self.accept(), kind="primary")
        self.accept_button.setDefault(True)
        self.cancel_button = button(QCoreApplication.translate("Dialog", "Cancel"), self.reject)
        self.buttons = row(None, self.cancel_button, self.accept_button)
        for each in (self.cancel_button, self.accept_button):
            set_style(each, room="wide")
        self.title = Label(title, "title", wrap=True)
        layout = column(self.title, (self.body, 1), self.banner, self.buttons, spacing=16)
        layout.setContentsMargins(24, 22, 24, 20)
        self.setLayout(layout)
        self.cancel_button.setVisible(action is not None)

    def sizeHint(self) -> QSize:
        """Wrapped text is given its height at this width, so it must be the real one."""
        return super().sizeHint().expandedTo(QSize(self.minimumWidth(), 0))

    def add_field(self, label: str, field: QWidget) -> None:
        self.body.addLayout(captioned(label, field))

    def ask(self) -> bool:
        """Waits for the answer. The dialog's fields can be read until the event loop next turns."""
        accepted = self.exec() == QDialog.DialogCode.Accepted
        self.deleteLater()
        return accepted


class Message(Dialog):
    def __init__(self, parent: QWidget | None, title: str, text: str, is_error: bool) -> None:
        super().__init__(parent, title)
        self.text, self.is_error = text, is_error
        label = Label(text[:_LONGEST_MESSAGE], wrap=True)
        label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.body.addWidget(label)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)


def show_message(parent: QWidget | None, title: str, text: str) -> None:
    _show(Message(parent, title, text, is_error=False))


def show_error(parent: QWidget | None, text: str, title: str | None = None) -> None:
    """It does not wait, and a fault that repeats opens one box only."""
    text = message_text(text)
    boxes = (w for w in QApplication.topLevelWidgets() if isinstance(w, Message) and w.isVisible())
    if all(box.text != text for box in boxes):
        title = title or QCoreApplication.translate("Dialog", "That did not work")
        _show(Message(parent, title, text, is_error=True))


def _show(message: Message) -> None:
    # The connection keeps a box without a parent alive. Not modal: Stop must stay in reach.
    message.finished.connect(lambda: message.deleteLater())
    message.show()


def confirm(
    parent: QWidget | None, title: str, text: str, action: str, danger: bool = False
) -> bool:
    dialog = Dialog(parent, title, action)
    dialog.body.addWidget(Label(text, wrap=True))
    if danger:
        set_style(dialog.accept_button, kind="danger")
        dialog.cancel_button.setDefault(True)
    return dialog.ask()


def ask_text(parent: QWidget | None, title: str, label: str, text: str = "") -> str | None:
    dialog = Dialog(parent, title, QCoreApplication.translate("Dialog", "OK"))
    dialog.add_field(label, field := QLineEdit(text, maxLength=200))
    field.selectAll()
    field.setFocus()
    return field.text().strip() if dialog.ask() else None


def choose_folder(parent: QWidget | None, title: str) -> Path | None:
    return _path(QFileDialog.getExistingDirectory(parent, title, _last_place()))


def choose_file(parent: QWidget | None, title: str, filter: str = "") -> Path | None:
    return _path(QFileDialog.getOpenFileName(parent, title, _last_place(), filter)[0])


def choose_save_file(
    parent: QWidget | None, title: str, name: str, filter: str = ""
) -> Path | None:
    """A name typed without a suffix gets that of `name`, before any overwriting is asked about."""
    dialog = QFileDialog(parent, title, _last_place(), filter)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.selectFile(name)
    chosen = dialog.selectedFiles()[0] if dialog.exec() else ""
    dialog.deleteLater()
    return _path(chosen)


def _path(text: str) -> Path | None:
    """The next chooser opens beside it."""
    if text and (application := QCoreApplication.instance()):
        application.setProperty(_PLACE, str(Path(text).parent))
    return Path(text) if text else None


def _last_place() -> str:
    application = QCoreApplication.instance()
    return (application and application.property(_PLACE)) or ""


def _main_window() -> QWidget | None:
    windows = QApplication.topLevelWidgets()
    return next((w for w in windows if w.inherits("QMainWindow") and w.isVisible()), None)
