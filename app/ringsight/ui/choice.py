"""A combo box of any Python values."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtWidgets import QComboBox


class Choice(QComboBox):
    """Listen to `activated`, which only the user sets off. A long entry does not widen it."""

    def __init__(
        self, name: str, characters: int = 6, choices: Mapping[Any, str] | None = None
    ) -> None:
        super().__init__()
        self._values: list[Any] = []
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(characters)
        self.fill(choices or {})

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()] if self._values else None

    @value.setter
    def value(self, value: Any) -> None:
        """One that is not on offer is added, so that what is in force is always in sight."""
        if value not in self._values:
            self.add(value, str(value))
        self.setCurrentIndex(self._values.index(value))

    def add(self, value: Any, text: str) -> None:
        if value not in self._values:
            self._values.append(value)
            self.addItem(text)

    def fill(self, choices: Mapping[Any, str]) -> None:
        """The chosen value stays chosen if it is still on offer."""
        if list(choices.items()) == [(v, self.itemText(i)) for i, v in enumerate(self._values)]:
            return
        chosen, self._values = self.value, list(choices)
        self.clear()
        self.addItems(list(choices.values()))
        self.setCurrentIndex(self._values.index(chosen) if chosen in choices else 0)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 32, 480))
        super().showPopup()
