"""The right of the page: one image, and all that corrects it."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton

from ringsight.domain.correction import MarkedBox
from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Box, Verdict
from ringsight.offline.review.correcting import Corrector
from ringsight.offline.review.items import Item
from ringsight.ui.dialogs import show_error
from ringsight.ui.review.classes import ClassChooser
from ringsight.ui.review.verdicts import Verdicts
from ringsight.ui.review.viewer import Viewer, framed
from ringsight.ui.theme import TOUCH_PX
from ringsight.ui.widgets import Card, button, row, set_enabled, set_tip


class Editor(Card):
    corrected = Signal(object)
    finished = Signal()
    """A verdict was given, so it is time for the next image."""

    def __init__(self, corrector: Corrector) -> None:
        super().__init__()
        self.viewer = Viewer()
        self.verdicts = Verdicts()
        self.classes = ClassChooser()
        self._corrector = corrector
        self._tool = self.viewer.box_tool
        self._tips: dict[QPushButton, str] = {}
        self._shown: object = None
        self.confirm_button = self._button(self.tr("Confirm"), "Enter", self._confirm, "primary")
        self.good_button = self._button(self.tr("Good"), "G", lambda: self._call(False))
        self.bad_button = self._button(self.tr("Bad"), "B", lambda: self._call(True))
        self.draw_button = self._button(self.tr("Draw boxes"), "D", self._toggle_drawing, "segment")
        self.delete_button = self._icon(self.tr("Delete the box (Del)"), "trash", self._delete)
        self.undo_button = self._icon(self.tr("Undo (Ctrl+Z)"), "undo", self.undo)
        calls = (self.confirm_button, self.good_button, self.bad_button)
        boxes = (framed(self.draw_button), (self.classes, 4), self.delete_button, self.undo_button)
        self.classes.setMaximumWidth(260)
        self.body.addWidget(self.viewer, 1)
        self.body.addWidget(self.verdicts)
        self.body.addLayout(row(*calls, None, *boxes, spacing=6))
        self.viewer.changed.connect(self.refresh)
        self.viewer.box_edited.connect(self._edit_box)
        self.classes.chosen.connect(self._reclassify)
        self.refresh()

    def catch_up(self) -> None:
        """Shows the result or the labels, if they have arrived since the picture."""
        if self._state() != self._shown:
            item = self.viewer.item
            if item is None or item.key not in self._corrector.corrections:
                self._tool.selected = None  # The boxes may be others now.
            self.refresh()

    def refresh(self) -> None:
        item, corrector, seen = self.viewer.item, self._corrector, self.viewer.pixels is not None
        self._shown = self._state()
        if corrector.from_labels != self.viewer.labels_button.isChecked():
            corrector.from_labels, self._tool.selected = not corrector.from_labels, None
        correction = corrector.corrections.get(item.key) if item else None
        marks = corrector.marks(item) if item and seen else ()
        self._tool.set_boxes([mark.box for mark in marks], self._tool.selected)
        self.classes.learn(mark.label for mark in marks)
        if self._tool.selected is not None:
            self.classes.point_at(marks[self._tool.selected].label)
        self.viewer.draw(correction)
        self.verdicts.show_item(item, correction)

        unseen = None if seen else self.tr("No image is on show")
        judged = correction or (item and item.finding and item.finding.verdict is not Verdict.ERROR)
        unjudged = None if judged else self.tr("There is no PASS or FAIL to confirm")
        unselected = self.tr("Select a box first") if self._tool.selected is None else None
        for each, why_not in (
            (self.confirm_button, unseen or unjudged),
            (self.good_button, unseen),
            (self.bad_button, unseen),
            (self.delete_button, unselected),
            (self.undo_button, None if corrector.can_undo else self.tr("Nothing to undo")),
        ):
            set_enabled(each, why_not)
            set_tip(each, why_not or self._tips[each])

    def undo(self) -> None:
        self._replay(self._corrector.undo)

    def redo(self) -> None:
        self._replay(self._corrector.redo)

    def withdraw(self) -> None:
        self._correct(self._corrector.withdraw)

    def add_box(self) -> None:
        self.viewer.put_ruler_away()
        self._tool.add_in_view()

    def let_go(self) -> None:
        self.draw_button.setChecked(False)
        self._toggle_drawing()
        self._tool.select(None)

    def _state(self) -> object:
        item = self.viewer.item
        return item and (id(item.finding), id(item.sample), item.key)

    def _button(
        self, text: str, key: str, act: Callable[[], object], kind: str | None = None
    ) -> QPushButton:
        tip = self.tr("Key: {key}").format(key=key)
        self._tips[result := button(text, act, kind=kind, tip=tip)] = tip
        return result

    def _icon(self, tip: str, name: str, act: Callable[[], object]) -> QPushButton:
        self._tips[result := button("", act, name, tip=tip)] = tip
        result.setFixedWidth(TOUCH_PX + 4)
        return result

    def _toggle_drawing(self) -> None:
        self._tool.drawing = self.draw_button.isChecked()
        self.viewer.put_ruler_away()

    def _confirm(self) -> None:
        """Boxes drawn or deleted a moment ago are the verdict: Enter must not wipe them out."""
        if (item := self.viewer.item) is None:
            return
        if given := self._corrector.corrections.get(item.key):
            self._call(given.bad)
        elif item.finding:
            self._call(item.finding.verdict is Verdict.FAIL)

    def _call(self, bad: bool) -> None:
        self._tool.selected = None
        if self._correct(lambda item: self._corrector.call(item, bad)):
            self.finished.emit()

    def _edit_box(self, index: int | None, box: Box) -> None:
        if index is not None:
            self._change(index, lambda mark: MarkedBox(mark.label, box))
            return
        if self.classes.label is None and self.viewer.pixels is not None:
            self.classes.ask_new()
        if label := self.classes.label:
            mark = MarkedBox(label, box)
            if self._correct(lambda item: self._corrector.add(item, mark)):
                self._tool.select(len(self._tool.boxes) - 1)

    def _reclassify(self, label: str) -> None:
        if self._tool.selected is not None:
            self._change(self._tool.selected, lambda mark: MarkedBox(label, mark.box))

    def _change(self, index: int, changed: Callable[[MarkedBox], MarkedBox]) -> None:
        corrector = self._corrector
        self._correct(
            lambda item: corrector.change(item, index, changed(corrector.marks(item)[index]))
        )

    def _delete(self) -> None:
        if (index := self._tool.selected) is not None:
            self._tool.selected = None
            self._correct(lambda item: self._corrector.delete(item, index))

    def _correct(self, change: Callable[[Item], None]) -> bool:
        """A result that is not on screen yet is shown first: nothing is accepted unseen."""
        item = self.viewer.item
        if item is None or self.viewer.pixels is None or self._state() != self._shown:
            self.catch_up()
            return False
        try:
            change(item)
        except RingsightError as error:
            show_error(self, str(error), self.tr("The correction was not saved"))
            return False
        self.refresh()
        self.corrected.emit(item)
        return True

    def _replay(self, replay: Callable[[], Item | None]) -> None:
        try:
            item = replay()
        except RingsightError as error:
            show_error(self, str(error), self.tr("The correction was not saved"))
            return
        if item is not None:
            self._tool.selected = None
            self.refresh()
            self.corrected.emit(item)
