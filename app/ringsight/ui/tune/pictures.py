"""A part's picture: as a thumbnail of its defect, and in full."""

from dataclasses import dataclass

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from ringsight.domain.crops import crop_around
from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Box, Judgement, Pixels, Shot, Verdict
from ringsight.domain.judging import judge
from ringsight.domain.recipe import Recipe
from ringsight.domain.standard import Standard
from ringsight.files.images import read_image
from ringsight.offline.tuning.studies import Part
from ringsight.ui.dialogs import Dialog
from ringsight.ui.image.marks import marks_of
from ringsight.ui.image.scaling import shrink, to_qimage
from ringsight.ui.image.view import ImageView
from ringsight.ui.names import reason_text
from ringsight.ui.review.overlays import label_marks
from ringsight.ui.tasks import Tasks
from ringsight.ui.tune.session import Trial
from ringsight.ui.widgets import Label, VerdictBadge, row

_THUMBNAIL_PX = 320


@dataclass(frozen=True)
class Case:
    """One part under the released recipe and the draft. `part` is as the deciding one saw it."""

    part: Part
    before: Judgement
    after: Judgement
    number: int
    """Which of the part's shots shows most."""
    rejects: tuple[bool, ...]
    box: Box | None
    bit_depth: int | None

    @property
    def shot(self) -> Shot:
        return self.part.shots[self.number]

    def read(self) -> Pixels | None:
        path = self.part.pictures.get(self.number)
        try:
            return None if path is None else read_image(path, self.bit_depth)
        except RingsightError:  # It was moved or purged since; the verdicts still stand.
            return None

    def thumbnail(self) -> QImage:
        if (pixels := self.read()) is None:
            return QImage()
        pixels = crop_around(pixels, self.box, 1.4)[0] if self.box else pixels
        return to_qimage(shrink(pixels, _THUMBNAIL_PX, _THUMBNAIL_PX))


def case_of(trial: Trial, index: int, released: Recipe, draft: Standard) -> Case:
    """Task thread: it may read the log."""
    old = trial.before.part(index)
    new = old if trial.after is trial.before else trial.after.part(index)
    before, after = judge(old.shots, released.standard or Standard()), judge(new.shots, draft)
    was_caught = before.verdict is Verdict.FAIL and after.verdict is not Verdict.FAIL
    part, judgement = (old, before) if was_caught else (new, after)
    found = [
        (flag, detection.score, number, detection.box)
        for number, (shot, flags) in enumerate(zip(part.shots, judgement.rejects, strict=True))
        for detection, flag in zip(shot.detections, flags, strict=True)
    ]
    number, box = max(found)[2:] if found else (min(part.pictures, default=0), None)
    if part.labels and after.verdict is Verdict.PASS:  # What is missed matters, not what is found.
        box = part.labels[0].box
    depths = {station.name: station.bit_depth for station in released.stations}
    depth = depths.get(part.shots[number].station)
    return Case(part, before, after, number, judgement.rejects[number], box, depth)


class PartDialog(Dialog):
    def __init__(self, parent: QWidget, case: Case, truth: str) -> None:
        super().__init__(parent, case.part.name)
        self._case = case
        self.view = ImageView()
        self.view.setMinimumSize(720, 400)
        self.body.addWidget(self.view, 1)
        for name, judgement in ((self.tr("Released"), case.before), (self.tr("Draft"), case.after)):
            (label := Label(name, tone="muted")).setMinimumWidth(72)
            reason = Label(reason_text(judgement.reason), elide=True)
            self.body.addLayout(row(label, VerdictBadge(judgement.verdict), (reason, 1)))
        self.buttons.insertWidget(0, Label(f"{truth} · {case.shot.station}", tone="muted"))
        self.tasks = Tasks(self)
        self.tasks.run(lambda _: case.read(), self._show)
        self.finished.connect(lambda: self.tasks.shutdown())

    def _show(self, pixels: Pixels | None) -> None:
        if pixels is None:
            self.view.set_notice(self.tr("This picture was not kept, or has been moved."))
        else:
            shot = self._case.shot
            surest = max((found.score for found in shot.detections), default=0)
            marks = marks_of(shot, self._case.rejects, surest / 2)
            self.view.set_image(pixels, marks + label_marks(self._case.part.labels))
