"""The class that a drawn or selected box is given."""

from collections.abc import Iterable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QSizePolicy

from ringsight.domain.settings import name_key
from ringsight.ui.dialogs import ask_text
from ringsight.ui.names import class_name


class ClassChooser(QComboBox):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.labels: list[str] = []
        self.label: str | None = None
        self.setAccessibleName(self.tr("Class of the box"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(120)
        self.forget()
        self.activated.connect(self._activated)

    def forget(self) -> None:
        self.labels, self.label = [], None
        self.clear()
        self.addItem(self.tr("New class…"))

    def learn(self, labels: Iterable[str]) -> None:
        """New classes go last, so that a class keeps its number key."""
        for label in labels:
            if self._place(label) is None:
                self.insertItem(len(self.labels), f"{len(self.labels) + 1}  {class_name(label)}")
                self.labels.append(label)
        if self.label is None and self.labels:
            self.point_at(self.labels[0])

    def point_at(self, label: str) -> None:
        if (place := self._place(label)) is not None:
            self.label = self.labels[place]
            self.setCurrentIndex(place)

    def choose(self, place: int) -> None:
        if place < len(self.labels):
            self.point_at(self.labels[place])
            self.chosen.emit(self.labels[place])

    def ask_new(self) -> None:
        question = self.tr("What is this kind of defect called?")
        # A child of a combo box would be styled as its inner field.
        text = ask_text(self.window(), self.tr("New class"), question)
        if text and name_key(text):
            self.learn([text])
            self.choose(self._place(text) or 0)
        elif self.label is not None:
            self.point_at(self.label)

    def _activated(self, place: int) -> None:
        if place == len(self.labels):
            self.ask_new()
        else:
            self.choose(place)

    def _place(self, label: str) -> int | None:
        key = name_key(label)
        return next((i for i, known in enumerate(self.labels) if name_key(known) == key), None)
