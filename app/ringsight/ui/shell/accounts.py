"""Logging in, and setting up accounts. The store enforces the roles; these only ask."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from ringsight.store import Store
from ringsight.ui.dialogs import Dialog
from ringsight.ui.names import message_text
from ringsight.ui.tasks import Tasks
from ringsight.ui.widgets import Label


class _PasswordDialog(Dialog):
    """Hashing a password is slow by design, so it is done on a thread."""

    def __init__(self, parent: QWidget | None, title: str, action: str, text: str) -> None:
        super().__init__(parent, title, action)
        self._tasks = Tasks(self)
        self.name = QLineEdit(maxLength=200)
        self.password = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        self.body.addWidget(Label(text, tone="muted", wrap=True))

    def submit(self, action: Callable[[str, str], object]) -> None:
        name, password = self.name.text(), self.password.text()
        self.accept_button.setEnabled(False)
        self._tasks.run(
            lambda _: action(name, password),
            lambda _: self.done(QDialog.DialogCode.Accepted),
            self.refuse,
        )

    def refuse(self, problem: str) -> None:
        self.banner.show_message(message_text(problem))
        self.accept_button.setEnabled(True)
        self.password.selectAll()
        self.password.setFocus()

    def done(self, result: int) -> None:
        self._tasks.shutdown()
        super().done(result)


class LoginDialog(_PasswordDialog):
    def __init__(self, parent: QWidget | None, store: Store) -> None:
        minutes = store.settings.current.idle_lock_min
        why = QCoreApplication.translate(
            "LoginDialog", "Engineers log in to change recipes and settings."
        )
        lock = QCoreApplication.translate(
            "LoginDialog", "The console locks again after {minutes:g} minutes without a touch."
        )
        title, action = (
            QCoreApplication.translate("LoginDialog", "Engineer login"),
            QCoreApplication.translate("LoginDialog", "Log in"),
        )
        super().__init__(parent, title, action, f"{why} {lock.format(minutes=minutes)}")
        self._accounts = store.accounts
        self.add_field(self.tr("Name"), self.name)
        self.add_field(self.tr("Password"), self.password)
        names = store.accounts.names()
        self.name.setText(names[0] if len(names) == 1 else "")
        (self.password if self.name.text() else self.name).setFocus()

    def accept(self) -> None:
        self.submit(self._accounts.login)


class AccountDialog(_PasswordDialog):
    """Sets up an account or, given the name of one, its new password."""

    def __init__(self, parent: QWidget | None, store: Store, name: str | None = None) -> None:
        if name:
            title, action = (
                QCoreApplication.translate("AccountDialog", "Change the password"),
                QCoreApplication.translate("AccountDialog", "Change"),
            )
        else:
            title, action = (
                QCoreApplication.translate("AccountDialog", "New engineer account"),
                QCoreApplication.translate("AccountDialog", "Create"),
            )
        if store.accounts.exists:
            text = QCoreApplication.translate(
                "AccountDialog", "The audit trail records each change under the engineer's name."
            )
        else:
            text = QCoreApplication.translate(
                "AccountDialog",
                "From now on, only an engineer can change recipes and settings. "
                "There is no default password, so keep this one safe.",
            )
        super().__init__(parent, title, action, text)
        self._action = store.accounts.set_password if name else store.accounts.create
        self.again = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        self.name.setText(name or "")
        self.name.setEnabled(name is None)
        self.add_field(self.tr("Name"), self.name)
        self.add_field(self.tr("Password, of 8 characters or more"), self.password)
        self.add_field(self.tr("The password again"), self.again)
        (self.password if name else self.name).setFocus()

    def accept(self) -> None:
        if self.password.text() == self.again.text():
            self.submit(self._action)
        else:
            self.refuse(self.tr("The two passwords differ. Type them again."))
