"""The engineer's settings: shifts, how long images are kept, and the other engineers."""

from datetime import time
from typing import Any

from pydantic import ValidationError
from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtWidgets import (
    QDoubleSpinBox,
    QFormLayout,
    QLineEdit,
    QTabWidget,
    QWidget,
)

from ringsight.domain.plant import MAX_SHIFTS, SHIFT_STEP_MIN, PlantSettings
from ringsight.files.problems import describe
from ringsight.ui.choice import Choice
from ringsight.ui.context import Context
from ringsight.ui.dialogs import Dialog, confirm
from ringsight.ui.shell.accounts import AccountDialog
from ringsight.ui.tasks import Tasks
from ringsight.ui.widgets import Label, button, column, row, set_enabled


def edit_settings(context: Context) -> None:
    if context.require_engineer() is not None:
        SettingsDialog(context).ask()


class SettingsDialog(Dialog):
    def __init__(self, context: Context) -> None:
        title = QCoreApplication.translate("SettingsDialog", "Settings")
        super().__init__(None, title, QCoreApplication.translate("SettingsDialog", "Save"))
        self._context = context
        self._current = context.store.settings.current
        self.tasks = Tasks(self)
        self.numbers: dict[str, QDoubleSpinBox] = {}
        self.shifts: list[tuple[QLineEdit, Choice]] = []
        self.tabs = QTabWidget()
        self.tabs.addTab(self._shifts_tab(), self.tr("Shifts"))
        self.tabs.addTab(self._images_tab(), self.tr("Images"))
        self.tabs.addTab(self._engineers_tab(), self.tr("Engineers"))
        self.tabs.setMinimumHeight(400)  # Tabs do not ask for the height of wrapped text.
        self.body.addWidget(self.tabs)
        self.setMinimumWidth(600)

    def accept(self) -> None:
        values: dict[str, Any] = {key: field.value() for key, field in self.numbers.items()}
        values["pass_share"] = round(values["pass_share"] / 100, 6)
        values["shifts"] = [
            {"name": name.text(), "start": start.value}
            for name, start in self.shifts
            if name.text().strip()
        ]
        try:
            new = PlantSettings.model_validate(values)
        except ValidationError as error:
            self.banner.show_message(describe(error, PlantSettings))
            return
        if self._agrees_to(new) and self._context.require_engineer() is not None:
            change = self._context.store.settings.change
            self.tasks.run(lambda _: change(new), self._saved, self.banner.show_message, key="save")

    def done(self, result: int) -> None:
        self.tasks.shutdown()
        super().done(result)

    def _saved(self, _: None) -> None:
        self._context.notify(self.tr("The settings are saved."))
        super().accept()

    def _agrees_to(self, new: PlantSettings) -> bool:
        old = self._current
        keys = ("pass_days", "reject_days", "max_images_gb")
        fewer = any(getattr(new, key) < getattr(old, key) for key in keys)
        if not fewer and new.min_free_gb <= old.min_free_gb:
            return True
        text = self.tr("Stored images beyond the new limits will be deleted for good.")
        return confirm(self, self.tr("Keep fewer images?"), text, self.tr("Save"), danger=True)

    def _shifts_tab(self) -> QWidget:
        rows = []
        times = [time(*divmod(minute, 60)) for minute in range(0, 24 * 60, SHIFT_STEP_MIN)]
        for index in range(MAX_SHIFTS):
            name, start = QLineEdit(maxLength=40), Choice(self.tr("Starts at"))
            start.fill({each: f"{each:%H:%M}" for each in times})
            name.setPlaceholderText(self.tr("Name, to add a shift"))
            name.setAccessibleName(self.tr("Name"))
            for shift in self._current.shifts[index : index + 1]:
                name.setText(shift.name)
                start.value = shift.start
            self.shifts.append((name, start))
            rows.append(row((name, 1), Label(self.tr("starts at"), tone="muted"), start))
        text = self.tr(
            "Each shift lasts until the next one starts. Clear a name to remove its shift."
        )
        return self._tab(text, column(*rows, spacing=6))

    def _images_tab(self) -> QWidget:
        form = QFormLayout(labelAlignment=Qt.AlignmentFlag.AlignVCenter)
        self._number(form, "pass_share", self.tr("Passed parts to keep, %"), 0, 100, 1)
        self._number(form, "pass_days", self.tr("Days to keep passes"), 1, 36500)
        self._number(form, "reject_days", self.tr("Days to keep FAIL and ERROR"), 1, 36500)
        self._number(form, "max_images_gb", self.tr("Most space for images, GB"), 0.1, 1e6, 1)
        self._number(form, "min_free_gb", self.tr("Disk to leave free, GB"), 0, 1e6, 1)
        text = self.tr(
            "Every FAIL and ERROR frame is stored. When space runs out, the oldest passes go "
            "first. Reviewed images and the log itself are never removed."
        )
        return self._tab(text, form)

    def _engineers_tab(self) -> QWidget:
        form = QFormLayout(labelAlignment=Qt.AlignmentFlag.AlignVCenter)
        self._number(form, "idle_lock_min", self.tr("Idle minutes until the login locks"), 1, 480)
        self.others = Choice(self.tr("Engineer"))
        self.others.setPlaceholderText(self.tr("There is no other engineer."))
        self.reset_button = button(self.tr("New password…"), self._reset)
        self.remove_button = button(self.tr("Remove…"), self._remove)
        others = row((self.others, 1), self.reset_button, self.remove_button, spacing=8)
        self._list_others()
        caption = Label(self.tr("Other engineers"), "caption")
        text = self.tr(
            "Add an engineer, or change your own password, from your name in the top bar."
        )
        return self._tab(text, column(form, caption, others))

    def _tab(self, text: str, content: Any) -> QWidget:
        tab = QWidget()
        tab.setLayout(column(Label(text, tone="muted", wrap=True), content, None))
        return tab

    def _number(
        self, form: QFormLayout, key: str, name: str, low: float, high: float, decimals: int = 0
    ) -> None:
        field = self.numbers[key] = QDoubleSpinBox(decimals=decimals, minimum=low, maximum=high)
        field.setValue(getattr(self._current, key) * (100 if key == "pass_share" else 1))
        field.setAccessibleName(name)
        label = Label(name)
        label.setMinimumHeight(44)
        form.addRow(label, field)

    def _list_others(self) -> None:
        names = [n for n in self._context.store.accounts.names() if n != self._context.engineer]
        self.others.fill({name: name for name in names})
        for widget in (self.others, self.reset_button, self.remove_button):
            set_enabled(widget, None if names else self.tr("There is no other engineer."))

    def _reset(self) -> None:
        if self._context.require_engineer() is not None:
            AccountDialog(self, self._context.store, self.others.value).ask()

    def _remove(self) -> None:
        name, remove = self.others.value, self._context.store.accounts.remove
        title = self.tr("Remove the account {name}?").format(name=name)
        text = self.tr("Its entries stay in the audit trail.")
        sure = confirm(self, title, text, self.tr("Remove"), danger=True)
        if sure and self._context.require_engineer() is not None:
            failed = self.banner.show_message
            self.tasks.run(lambda _: remove(name), lambda _: self._list_others(), failed)
