"""A model's worst mistakes, as pictures."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from ringsight.domain.crops import crop_around
from ringsight.domain.errors import RingsightError
from ringsight.domain.standard import Standard
from ringsight.files.images import read_image
from ringsight.offline.evaluation.evaluating import Evaluation
from ringsight.offline.evaluation.mistakes import Kind, Mistake
from ringsight.ui.image.marks import MarkKind
from ringsight.ui.image.scaling import to_qimage
from ringsight.ui.plots import pen
from ringsight.ui.tasks import Task, Tasks
from ringsight.ui.theme import colours
from ringsight.ui.widgets import Label, column, plain_tip

_SHOWN = 48
_TILE = QSize(180, 132)


class Gallery(QWidget):
    chosen = Signal(object, object)
    """An evaluation and one of its mistakes."""

    def __init__(self) -> None:
        super().__init__()
        self.tasks = Tasks(self)
        self._evaluation: Evaluation | None = None
        self.hint = Label(role="caption", wrap=True)
        self.list = QListWidget()
        self.list.setViewMode(QListWidget.ViewMode.IconMode)
        self.list.setIconSize(_TILE)
        self.list.setGridSize(_TILE + QSize(14, 40))
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setMovement(QListWidget.Movement.Static)
        self.list.itemClicked.connect(self._choose)
        self.setLayout(column(self.hint, (self.list, 1), spacing=8))

    def show_evaluation(self, evaluation: Evaluation) -> None:
        self._evaluation, mistakes = evaluation, evaluation.mistakes[:_SHOWN]
        hint = self.tr("Blue is labelled, red is found. Touch one.")
        if len(evaluation.mistakes) > _SHOWN:
            worst = self.tr("The worst {shown} of {total}.")
            hint = f"{worst.format(shown=_SHOWN, total=len(evaluation.mistakes))} {hint}"
        self.hint.setText(hint if mistakes else self.tr("It made no mistake on these images."))
        words = {
            Kind.ESCAPE: self.tr("Escape"),
            Kind.FALSE_REJECT: self.tr("False reject"),
            Kind.ERROR: self.tr("Not inspected"),
            Kind.WRONG_CLASS: self.tr("Wrong class"),
            Kind.MISSED: self.tr("Missed defect"),
            Kind.EXTRA: self.tr("Extra detection"),
        }
        self.list.clear()
        backing = colours().canvas
        blank = QPixmap(_TILE)
        blank.fill(backing)
        for mistake in mistakes:
            item = QListWidgetItem(QIcon(blank), words[mistake.kind], self.list)
            item.setToolTip(
                plain_tip(
                    f"{mistake.result.sample.path}\n{mistake.result.shot.error or ''}".strip()
                )
            )

        def draw(task: Task) -> None:
            tiles: list[QImage] = []
            for mistake in mistakes:
                tiles.append(_tile(mistake, evaluation.standard, backing))
                task.report(tuple(tiles))

        self.tasks.run(draw, progress=self._show_tiles, key="tiles")

    def _show_tiles(self, tiles: Sequence[QImage]) -> None:
        for index, tile in enumerate(tiles):
            picture = QIcon(QPixmap.fromImage(tile))
            picture.addPixmap(QPixmap.fromImage(tile), QIcon.Mode.Selected)
            self.list.item(index).setIcon(picture)

    def _choose(self, item: QListWidgetItem) -> None:
        if self._evaluation:
            self.chosen.emit(self._evaluation, self._evaluation.mistakes[self.list.row(item)])


def _tile(mistake: Mistake, standard: Standard, backing: str) -> QImage:
    result = mistake.result
    tile = QImage(_TILE, QImage.Format.Format_RGB32)
    tile.fill(backing)
    try:
        pixels, origin = read_image(result.sample.path, result.station.bit_depth), (0, 0)
    except RingsightError:
        return tile
    if mistake.box:
        pixels, origin = crop_around(pixels, mistake.box, _TILE.width() / _TILE.height())
    fit, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    image = to_qimage(pixels).scaled(_TILE, fit, smooth)
    found = [d for d in result.shot.detections if d.score >= standard.base_rule(d.label).score]
    with QPainter(tile) as painter:
        painter.translate(
            (tile.width() - image.width()) // 2, (tile.height() - image.height()) // 2
        )
        painter.drawImage(0, 0, image)
        painter.setClipRect(image.rect())
        painter.scale(image.width() / pixels.shape[1], image.height() / pixels.shape[0])
        painter.translate(-origin[0], -origin[1])
        boxes = [(MarkKind.TRUTH, label.box) for label in result.sample.labels]
        for kind, (x1, y1, x2, y2) in boxes + [(MarkKind.REJECT, each.box) for each in found]:
            painter.setPen(pen(kind.value[0]))
            painter.drawRect(QRectF(x1, y1, x2 - x1, y2 - y1))
    return tile
