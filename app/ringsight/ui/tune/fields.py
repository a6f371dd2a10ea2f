"""One limit, as a slider beside a number."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QSlider, QWidget

from ringsight.ui.widgets import Label, row

_NAME_PX = 96


class NumberBox(QDoubleSpinBox):
    """Takes a decimal point or comma. Qt would drop the foreign one, and read 0,5 as 5."""

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        point = self.locale().decimalPoint()
        text = text.translate(dict.fromkeys(map(ord, ".,。，"), point))
        return super().validate(text, position)

    def textFromValue(self, value: float) -> str:
        return f"{value:g}".replace(".", self.locale().decimalPoint())


class LimitField(QWidget):
    edited = Signal(object)
    """The new value, or None when an override stops setting this limit."""

    def __init__(self, name: str, lowest: float, highest: float, step: float, unit: str) -> None:
        super().__init__()
        self._step = step
        self.name = Label(name)
        self.own = QCheckBox(name)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMinimum(round(lowest / step))
        self.box = NumberBox(decimals=0 if step == 1 else 4, suffix=unit and f" {unit}")
        self.box.setRange(lowest, highest)
        self.box.setSingleStep(step)
        self.box.setFixedWidth(150)
        for widget in (self.name, self.own):
            widget.setFixedWidth(_NAME_PX)
        for control in (self.slider, self.box):
            control.setAccessibleName(name)
        self.setLayout(row(self.name, self.own, (self.slider, 1), self.box, spacing=8))
        self.slider.valueChanged.connect(lambda steps: self.box.setValue(steps * step))
        self.box.valueChanged.connect(self._edited)
        self.own.clicked.connect(lambda own: self._edited() if own else self.edited.emit(None))

    def show_value(self, value: float, slider_end: float, own: bool | None) -> None:
        """`own` is None for a class, and for an override says whether it sets this limit."""
        self.name.setVisible(own is None)
        self.own.setVisible(own is not None)
        self.own.setChecked(bool(own))
        with QSignalBlocker(self.slider), QSignalBlocker(self.box):
            if not self.slider.isSliderDown():
                self.slider.setMaximum(round(max(slider_end, value) / self._step))
                self.slider.setValue(round(value / self._step))
            if self.box.value() != value:  # Otherwise a number is rewritten while it is typed.
                self.box.setValue(value)

    def _edited(self) -> None:
        self.edited.emit(self.box.value() if self.box.decimals() else round(self.box.value()))
