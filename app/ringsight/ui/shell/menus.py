"""The user's menu, and the menu of display and language."""

from functools import partial

from PySide6.QtCore import QLocale, Signal
from PySide6.QtWidgets import QMenu, QWidget

from ringsight import __version__
from ringsight.ui.context import Context
from ringsight.ui.diagnostics import log_path
from ringsight.ui.dialogs import show_message
from ringsight.ui.language import language, languages
from ringsight.ui.shell.accounts import AccountDialog
from ringsight.ui.theme import icon, theme_name


def _language_name(code: str) -> str:
    """In that language, for someone who reads no other. The Chinese says that a model made it."""
    names = {"en": "English", "zh_CN": "简体中文（AI 翻译）"}
    return names.get(code) or QLocale(code).nativeLanguageName()


class UserMenu(QMenu):
    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(parent)
        self._context = context
        self.aboutToShow.connect(self.fill)

    def fill(self) -> None:
        self.clear()
        context = self._context
        if engineer := context.engineer:
            self.addAction(icon("lock"), self.tr("Lock"), context.store.accounts.logout)
            self.addAction(
                icon("edit"), self.tr("Change my password…"), lambda: self._account(engineer)
            )
            self.addAction(icon("plus"), self.tr("Add an engineer…"), self._account)
        elif context.store.accounts.exists:
            self.addAction(icon("user"), self.tr("Log in as engineer…"), context.require_engineer)
        else:
            self.addAction(icon("plus"), self.tr("Set up the engineer account…"), self._account)

    def _account(self, name: str | None = None) -> None:
        if AccountDialog(self.parentWidget(), self._context.store, name).ask():
            self._context.notify(self.tr("The account is saved."))


class SettingsMenu(QMenu):
    chosen = Signal(str, str)
    """A preference, `theme` or `language`, and its new value."""

    def __init__(self, context: Context, parent: QWidget, kiosk: bool) -> None:
        super().__init__(parent)
        self._context = context
        themes = {"dark": self.tr("Dark theme"), "light": self.tr("Light theme")}
        tongues = {code: _language_name(code) for code in languages()}
        for key, choices, current in (
            ("theme", themes, theme_name()),
            ("language", tongues, language()),
        ):
            if len(choices) > 1:
                for value, text in choices.items():
                    action = self.addAction(text, partial(self._choose, key, value))
                    if value == current:
                        action.setIcon(icon("check"))
                self.addSeparator()
        self.addAction(self.tr("Shifts, images and engineers…"), self._plant_settings)
        self.addAction(self.tr("About Ringsight"), self._about)
        self.addAction(self.tr("Leave the kiosk") if kiosk else self.tr("Quit"), parent.close)

    def _choose(self, key: str, value: str) -> None:
        if value not in (theme_name(), language()):
            self.chosen.emit(key, value)

    def _plant_settings(self) -> None:
        from ringsight.ui.history.settings import edit_settings

        edit_settings(self._context)

    def _about(self) -> None:
        text = self.tr(
            "Free software under the GNU Affero General Public License, version 3, without any "
            "warranty. Translations are model-made.\n\nDiagnostic log: {path}"
        )
        show_message(self.parentWidget(), f"Ringsight {__version__}", text.format(path=log_path()))
