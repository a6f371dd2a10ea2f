"""Captioned fields in a grid. After every edit they show what the draft holds."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any

from pydantic import ValidationError
from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from ringsight.domain.errors import RingsightError
from ringsight.ui.choice import Choice
from ringsight.ui.setup.draft import Draft
from ringsight.ui.widgets import captioned


def read_number(text: str) -> float:
    """Takes a decimal point or comma, but not a comma that may part the thousands."""
    text = unicodedata.normalize("NFKC", text).strip()
    if re.fullmatch(r"[-+]?(\d+[.,]?\d*|[.,]\d+)", text) and not re.fullmatch(
        r"[1-9]\d{0,2},\d{3}", text
    ):
        return float(text.replace(",", "."))
    cure = QCoreApplication.translate("Form", "Write a number such as 1200 or 0.5, not “{text}”.")
    raise RingsightError(cure.format(text=text))


def read_pair(text: str) -> tuple[int, int]:
    if found := re.fullmatch(r"\s*(\d+)[\sxX×*,;]+(\d+)\s*", unicodedata.normalize("NFKC", text)):
        return int(found[1]), int(found[2])
    cure = QCoreApplication.translate("Form", "Write two numbers such as 640 × 480, not “{text}”.")
    raise RingsightError(cure.format(text=text))


def _written(value: Any) -> str:
    if isinstance(value, tuple):
        return " × ".join(map(_written, value))
    if isinstance(value, float):
        return f"{value:.7f}".rstrip("0").rstrip(".")
    return "" if value is None else str(value)


class Picker(Choice):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past a setting must not change it."""
        event.ignore()


class Form(QWidget):
    """`apply(key, value)` makes the edit. Only the fields that are given a value are shown."""

    def __init__(self, draft: Draft, apply: Callable[[str, Any], object], columns: int = 3) -> None:
        super().__init__()
        self.fields: dict[str, Any] = {}
        self._draft, self._apply, self._columns = draft, apply, columns
        self._cells: dict[str, tuple[QWidget, int]] = {}
        self._readers: dict[str, Callable[[str], Any]] = {}
        self._values: Mapping[str, Any] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(8)
        for number in range(columns):
            self._grid.setColumnStretch(number, 1)

    def text(
        self,
        key: str,
        caption: str,
        read: Callable[[str], Any] = read_number,
        blank: str = "",
        span: int = 1,
    ) -> None:
        """`blank` says what an empty field means. Without it, the field must be filled."""
        field = QLineEdit(maxLength=200, placeholderText=blank)
        field.setMinimumWidth(60)
        self._readers[key] = lambda text: None if blank and not text.strip() else read(text)
        field.editingFinished.connect(self.commit)
        self.add(key, caption, field, span)

    def choice(self, key: str, caption: str, choices: Mapping[Any, str], span: int = 1) -> None:
        field = Picker(caption, 4)
        field.fill(choices)
        field.activated.connect(lambda: self._edit(key, lambda: field.value))
        self.add(key, caption, field, span)

    def add(self, key: str, caption: str, field: QWidget, span: int = 1) -> None:
        cell = QWidget(self)
        cell.setLayout(captioned(caption, field))
        cell.hide()
        self.fields[key], self._cells[key] = field, (cell, span)

    def show_values(self, values: Mapping[str, Any]) -> None:
        values = {key: values[key] for key in self.fields if key in values}
        if list(values) != list(self._values):
            self._lay_out(values)
        self._values = values
        for key, value in values.items():
            field = self.fields[key]
            if isinstance(field, Choice):
                field.value = value
            elif key in self._readers and not field.isModified():
                field.setText(_written(value))

    def commit(self) -> bool:
        """Takes what was typed. Buttons take no focus, so each calls this before it acts."""
        for key, read in self._readers.items():
            if (field := self.fields[key]).isModified():
                field.setModified(False)
                return self._edit(key, lambda: read(field.text())) and self.commit()  # noqa: B023
        return True

    def _edit(self, key: str, value: Callable[[], Any]) -> bool:
        def edit() -> None:
            try:
                self._apply(key, value())
            except (ValidationError, RingsightError) as error:
                cause = error.errors()[0]["msg"] if isinstance(error, ValidationError) else error
                problem = self.tr("“{field}” is not changed. {cause}").format(
                    field=self.fields[key].accessibleName(),
                    cause=str(cause).removeprefix("Value error, "),
                )
                raise RingsightError(problem) from error

        taken = self._draft.attempt(edit)
        self.show_values(self._values)
        return taken

    def _lay_out(self, values: Mapping[str, Any]) -> None:
        place = 0
        for key, (cell, span) in self._cells.items():
            self._grid.removeWidget(cell)
            if key in values:
                if place % self._columns + span > self._columns:
                    place += -place % self._columns
                self._grid.addWidget(cell, *divmod(place, self._columns), 1, span)
                place += span
            cell.setVisible(key in values)


def commit_forms(owner: QWidget) -> bool:
    return all(form.commit() for form in owner.findChildren(Form))
