"""Which images the grid shows, and in what order."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QSizePolicy, QWidget

from ringsight.domain.inspection import Verdict
from ringsight.offline.review.query import Order, Query, Show
from ringsight.ui.names import class_name, verdict_word
from ringsight.ui.tune.fields import NumberBox


class Filters(QWidget):
    changed = Signal()
    picked = Signal()
    """The user is done with a filter, so the keys can go back to the images."""

    def __init__(self) -> None:
        super().__init__()
        shows = {
            Show.ALL: self.tr("All images"),
            Show.QUEUE: self.tr("Review queue"),
            Show.UNREVIEWED: self.tr("Unreviewed"),
            Show.REVIEWED: self.tr("Reviewed"),
            Show.NEAR_LIMIT: self.tr("Near the limit"),
            Show.DISAGREES: self.tr("Disagree with labels"),
            Show.ESCAPES: self.tr("Escapes"),
            Show.FALSE_REJECTS: self.tr("False rejects"),
        }
        orders = {
            Order.NAME: self.tr("Sort by name"),
            Order.VERDICT: self.tr("Sort by verdict"),
            Order.CLASS: self.tr("Sort by class"),
            Order.SIZE: self.tr("Longest first"),
            Order.SCORE: self.tr("Top score first"),
            Order.UNREVIEWED: self.tr("Unreviewed first"),
            Order.NEAR_LIMIT: self.tr("Near the limit first"),
            Order.DISAGREES: self.tr("Disagreements first"),
        }
        verdicts = {"": self.tr("Any verdict")} | {v.value: verdict_word(v) for v in Verdict}
        self.show_box = self._choice(self.tr("Show"), shows)
        self.order_box = self._choice(self.tr("Order"), orders)
        self.verdict_box = self._choice(self.tr("Verdict"), verdicts)
        self.class_box = self._choice(self.tr("Class"), {"": self.tr("Any class")})
        self.score_box = self._least(self.tr("Least score"), self.tr("Any score"), 1, 0.05)
        self.score_box.setPrefix(self.tr("Score ≥ "))
        self.size_box = self._least(self.tr("Least length"), self.tr("Any length"), 99_999, 1)
        self.size_box.setPrefix("≥ ")
        self.set_calibrated(False)
        layout = QGridLayout(self)
        layout.setContentsMargins(3, 0, 0, 0)
        layout.setSpacing(6)
        boxes = (self.show_box, self.order_box, self.verdict_box, self.class_box)
        for place, box in enumerate((*boxes, self.score_box, self.size_box)):
            box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            layout.addWidget(box, *divmod(place, 2))

    @property
    def query(self) -> Query:
        verdict = self.verdict_box.currentData()
        return Query(
            Show(self.show_box.currentData()),
            Verdict(verdict) if verdict else None,
            self.class_box.currentData() or None,
            self.score_box.value(),
            self.size_box.value(),
            Order(self.order_box.currentData()),
        )

    def reset(self) -> None:
        """Back to all images, of no known class. It does not emit `changed`."""
        self.blockSignals(True)
        for box in (self.show_box, self.order_box, self.verdict_box, self.class_box):
            box.setCurrentIndex(0)
        while self.class_box.count() > 1:
            self.class_box.removeItem(1)
        self.score_box.setValue(0)
        self.size_box.setValue(0)
        self.blockSignals(False)

    def add_classes(self, labels: Sequence[str]) -> None:
        for label in labels:
            if self.class_box.findData(label) < 0:
                self.class_box.addItem(class_name(label), label)

    def set_calibrated(self, calibrated: bool) -> None:
        self.size_box.setSuffix(" mm" if calibrated else " px")
        self.size_box.setDecimals(2 if calibrated else 0)
        self.size_box.setSingleStep(0.1 if calibrated else 10)

    def _choice(self, name: str, choices: Mapping[Any, str]) -> QComboBox:
        box = QComboBox()
        box.setAccessibleName(name)
        for key, text in choices.items():
            box.addItem(text, str(key))
        box.currentIndexChanged.connect(self.changed)
        box.activated.connect(self.picked)
        return box

    def _least(self, name: str, when_zero: str, most: float, step: float) -> NumberBox:
        box = NumberBox(maximum=most, singleStep=step)
        box.setSpecialValueText(when_zero)
        box.setAccessibleName(name)
        box.valueChanged.connect(self.changed)
        return box
