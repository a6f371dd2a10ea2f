"""The latest reject: its picture, what was measured and the limit."""

from PySide6.QtCore import QCoreApplication, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFormLayout, QSizePolicy, QWidget

from ringsight.domain.inspection import Inspection
from ringsight.line.snapshot import LoggedPart, Snapshot
from ringsight.store import Store
from ringsight.ui.image.marks import Mark
from ringsight.ui.image.view import ImageView
from ringsight.ui.names import class_name, local_time, reason_text, size_text
from ringsight.ui.theme import GAP, VERDICT_TONES
from ringsight.ui.widgets import Card, Label, column, row, set_tip

_FRAME_PX = 53
"""The card's height less its picture's."""
_WORDS_PX = 240


class RejectCard(Card):
    """It stays while later parts pass, since no one can read a reason in one cycle."""

    opened = Signal(int)

    def __init__(self, store: Store) -> None:
        super().__init__(QCoreApplication.translate("RejectCard", "Latest reject"))
        self._recipes = store.recipes
        self._part: LoggedPart | None = None
        self.when = Label(role="caption")
        self.header.addWidget(self.when)
        self.crop = ImageView(buttons=False)
        self.crop.clicked.connect(self._open)
        self.what = Label(role="heading", elide=True)
        self.reason = Label(wrap=True)
        self.reason.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.facts = {
            "size": (self.tr("Size"), Label(elide=True)),
            "limit": (self.tr("Limit"), Label(wrap=True)),
            "score": (self.tr("Score"), Label(elide=True)),
            "place": (self.tr("Station"), Label(elide=True)),
        }
        self._form = QFormLayout(horizontalSpacing=10, verticalSpacing=3)
        for caption, value in self.facts.values():
            self._form.addRow(Label(caption, tone="muted"), value)
        self._words = QWidget()
        self._words.setLayout(column(self.what, self._form, self.reason, None, spacing=5))
        # However long the reason, it must not move the cards around it.
        for part in (self.crop, self._words):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._content = row(self.crop, self._words)
        self.body.addLayout(self._content, 1)
        self.setMinimumHeight(_FRAME_PX + 110)
        self._show(None)

    def show_snapshot(self, snapshot: Snapshot) -> None:
        part = snapshot.rejects[0] if snapshot.rejects else None
        if part is not self._part:
            self._show(part)

    def _show(self, part: LoggedPart | None) -> None:
        self._part = part
        self._words.setVisible(part is not None)
        if part is None:
            self.when.setText("")
            self.crop.set_image(None)
            self.crop.set_notice(self.tr("None so far"))
            return
        inspection, defect = part.inspection, part.inspection.defect
        self.crop.set_image(part.crop, [Mark(part.crop_box)] if part.crop_box else [], False)
        self.crop.set_notice("" if part.crop is not None else self.tr("No picture"))
        self.when.setText(f"#{inspection.part_id} · {local_time(inspection.time)}")
        self.what.setText(class_name(defect.label) if defect else self.tr("Not inspected"))
        self.what.set_tone(VERDICT_TONES[inspection.judgement.verdict])
        self.reason.setText(reason_text(inspection.judgement.reason))
        self.reason.setVisible(defect is None)
        set_tip(self._words, self.reason.text())
        found = self._facts(inspection)
        for key, (_, value) in self.facts.items():
            value.setText(found.get(key, ""))
            self._form.setRowVisible(value, key in found)

    def _facts(self, inspection: Inspection) -> dict[str, str]:
        defect, decisive = inspection.defect, inspection.judgement.decisive
        if defect is None or decisive is None:
            return {}
        station = inspection.shots[decisive[0]].station
        standard = self._recipes.get(inspection.recipe_version_id).standard
        rule, _ = standard.rule(defect.label, station, defect.zone)
        score = self.tr("{score:.2f}, limit {limit:g}")
        facts = {
            "size": size_text(defect) or self.tr("uncalibrated"),
            "score": score.format(score=defect.score, limit=rule.score),
            "place": ", ".join(filter(None, (station, defect.zone))),
        }
        sizes = (
            (self.tr("{limit:g} mm long"), rule.length_mm),
            (self.tr("{limit:g} mm wide"), rule.width_mm),
            (self.tr("{limit:g} mm²"), rule.area_mm2),
        )
        limits = [*sizes] if size_text(defect) else []
        limits.append((self.tr("{limit} allowed"), rule.allowed))
        stated = "\n".join(text.format(limit=limit) for text, limit in limits if limit)
        return facts | {"limit": stated or self.tr("any size")}

    def _open(self) -> None:
        if self._part:
            self.opened.emit(self._part.id)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The picture is a square as large as the words leave room for."""
        side = max(self.width() - _WORDS_PX, 110)
        self.setMaximumHeight(side + _FRAME_PX)
        side = min(side, self.height() - _FRAME_PX)
        self._content.setStretch(0, side)
        self._content.setStretch(1, self.body.contentsRect().width() - side - GAP)
