"""Why a model found what it found: a detection's heat map, and a block's feature maps."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from ringsight.domain.inspection import Pixels, Shot
from ringsight.domain.judging import judge
from ringsight.domain.recipe import Station
from ringsight.files.images import IMAGE_SUFFIXES, read_image
from ringsight.offline.evaluation.evaluating import inspector_for
from ringsight.offline.labels import Label as Truth
from ringsight.offline.labels.stations import Stations
from ringsight.ui.choice import Choice
from ringsight.ui.dialogs import choose_file
from ringsight.ui.image.marks import MarkKind, marks_of
from ringsight.ui.image.view import ImageView
from ringsight.ui.names import defect_text, message_text
from ringsight.ui.review.overlays import label_marks
from ringsight.ui.tasks import Task, Tasks
from ringsight.ui.theme import TOUCH_PX
from ringsight.ui.widgets import Card, Label, button, column, row
from ringsight.vision.models import Model

if TYPE_CHECKING:
    from ringsight.vision.explaining import Explainer

_DETECTIONS_LISTED = 50
_AROUND_PX = 32


@dataclass(frozen=True)
class _Subject:
    model: Model
    explainer: "Explainer"
    pixels: Pixels
    station: Station
    shot: Shot
    truths: tuple[Truth, ...]


class Explain(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tasks = Tasks(self)
        self._model: Model | None = None
        self._subject: _Subject | None = None
        self.caption = Label(tone="muted", elide=True)
        self.detection, self.block = Choice(self.tr("Heat map")), Choice(self.tr("Feature maps"))
        self.heat, self.maps = ImageView(), ImageView()
        cards = []
        for title, box, view in (
            (self.tr("Heat map"), self.detection, self.heat),
            (self.tr("Feature maps"), self.block, self.maps),
        ):
            cards.append(card := Card(title))
            box.activated.connect(self._draw)
            card.header.addWidget(box, 2)
            card.title.setMinimumHeight(TOUCH_PX)
            card.body.addWidget(view, 1)
        self.heat.mark_clicked.connect(self._choose_mark)
        opener = button(self.tr("Open an image…"), self._choose_image, "file")
        self.setLayout(
            column(row(opener, (self.caption, 1)), (row((cards[0], 1), (cards[1], 1)), 1))
        )

    def set_model(self, model: Model) -> None:
        self._model = model
        self.caption.clear()
        self._clear(self.tr("Open an image, or touch one of the mistakes."))

    def _clear(self, notice: str) -> None:
        self.tasks.cancel()
        self._subject = None
        for box, view in ((self.detection, self.heat), (self.block, self.maps)):
            box.clear()
            box.hide()
            view.set_image(None)
            view.set_notice(message_text(notice))

    def _choose_image(self) -> None:
        kinds = self.tr("Images") + f" ({' '.join('*' + suffix for suffix in IMAGE_SUFFIXES)})"
        if self._model and (path := choose_file(self, self.tr("Open an image"), kinds)):
            self.open_image(self._model, path)

    def open_image(
        self,
        model: Model,
        path: Path,
        station: Station | None = None,
        truths: tuple[Truth, ...] = (),
    ) -> None:
        def load(_: Task) -> _Subject:
            from ringsight.vision.explaining import Explainer

            seen = station or Stations().of(path)
            pixels = read_image(path, seen.bit_depth)
            shot = inspector_for(model).inspect(pixels, seen)
            found = sorted(shot.detections, key=lambda each: -each.score)[:_DETECTIONS_LISTED]
            shot = replace(shot, detections=tuple(found))
            return _Subject(model, Explainer(model), pixels, seen, shot, truths)

        self.caption.setText(f"{model.manifest.name} · {path.name}")
        self._clear(self.tr("Working…"))
        self.tasks.run(load, self._loaded, self._clear, key="explain")

    def _loaded(self, subject: _Subject) -> None:
        self._subject = subject
        self.detection.addItems([defect_text(each) for each in subject.shot.detections])
        if not subject.shot.detections:
            self.detection.addItem(self.tr("Nothing was found"))
        for box in (self.detection, self.block):
            box.show()
        self.block.addItems(subject.explainer.blocks)
        self.block.setCurrentIndex(min(4, self.block.count() - 1))
        if subject.shot.error:
            self._clear(subject.shot.error)
            self.heat.set_image(subject.pixels)
        self._draw()

    def _choose_mark(self, position: int) -> None:
        if (index := self.heat.marks[position].index) >= 0:
            self.detection.setCurrentIndex(index)
            self._draw()

    def _draw(self) -> None:
        if (subject := self._subject) is None:
            return
        index, block, shot = self.detection.currentIndex(), self.block.currentText(), subject.shot
        found = shot.detections[index] if shot.detections else None
        rejects = judge([shot], subject.model.manifest.standard).rejects[0]
        marks = [
            replace(mark, selected=True)
            if mark.index == index
            else replace(mark, text="", kind=MarkKind.TOLERATED)
            for mark in marks_of(shot, rejects, 0)
            if mark.index == index or rejects[mark.index]
        ]
        marks += label_marks(subject.truths)

        def work(_: Task) -> tuple[Pixels, Pixels]:
            from ringsight.vision.explaining import overlay_heat

            pixels, station, explainer = subject.pixels, subject.station, subject.explainer
            maps = explainer.feature_maps(pixels, station, block, found)
            if found is None:
                return pixels, maps
            return overlay_heat(pixels, explainer.heat_map(pixels, station, found)), maps

        def show(pictures: tuple[Pixels, Pixels]) -> None:
            self.heat.set_image(pictures[0], marks)
            if found:
                x1, y1, x2, y2 = found.box
                self.heat.zoom_to(
                    (x1 - _AROUND_PX, y1 - _AROUND_PX, x2 + _AROUND_PX, y2 + _AROUND_PX)
                )
            self.maps.set_image(pictures[1])
            for view in (self.heat, self.maps):
                view.set_notice("")

        self.tasks.run(work, show, self._clear, key="explain")
