"""What a model's folder says about it."""

from PySide6.QtWidgets import QWidget

from ringsight.domain.manifest import Manifest
from ringsight.domain.records import percent
from ringsight.ui.models.table import Table, points
from ringsight.ui.names import class_name
from ringsight.ui.tune.wording import Wording
from ringsight.ui.widgets import Card, Figure, Label, column, row
from ringsight.vision.models import Model


class About(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.figures = {
            "map50": Figure("mAP@0.5"),
            "map50_95": Figure("mAP@0.5:0.95"),
            "escape_rate": Figure(self.tr("Escapes")),
            "false_reject_rate": Figure(self.tr("False rejects")),
        }
        self.measured_on = Label(role="caption", wrap=True)
        self.classes = Table()
        top, left, right = Card(), Card(self.tr("The model")), Card(self.tr("Its own standard"))
        top.body.addLayout(row(*self.figures.values()))
        top.body.addWidget(self.measured_on)
        self.text = Label(wrap=True)
        self.small_print = Label(role="caption", wrap=True)
        self.folder = Label(role="caption", elide=True)
        left.body.addLayout(column(self.text, None, self.small_print, self.folder, spacing=4), 1)
        right.body.addWidget(self.classes, 1)
        self.setLayout(column(top, (row((left, 1), (right, 1)), 1)))

    def show_model(self, model: Model) -> None:
        manifest = model.manifest
        for key, figure in self.figures.items():
            figure.set((points if key.startswith("map") else percent)(manifest.figures.get(key)))
        measured = self.tr("Measured on {images}.").format(images=manifest.measured_on.rstrip("."))
        unmeasured = self.tr("It carries no figures. Evaluate it on your own labelled images.")
        self.measured_on.setText(measured if manifest.measured_on else unmeasured)
        parts = (manifest.description[:600], self._resolution(manifest), self._precision(manifest))
        self.text.setText("\n\n".join(filter(None, parts)))
        identity = self.tr("Model hash {hash}").format(hash=model.hash)
        self.small_print.setText(f"{manifest.credit[:600]}\n\n{identity}".strip())
        self.folder.setText(str(model.folder))
        rows, words = [], Wording()
        for name in manifest.classes:
            rule = manifest.standard.base_rule(name)
            sizes = (words.number(key, getattr(rule, key)) for key in ("length_mm", "width_mm"))
            rows.append([class_name(name), f"{rule.score:.2f}", *sizes])
        headings = (self.tr("Class"), self.tr("Score"), self.tr("Length, mm"), self.tr("Width, mm"))
        self.classes.fill(headings, rows)

    def _precision(self, manifest: Manifest) -> str:
        if (trial := manifest.int8) is None:
            return ""
        if trial.qualified:
            text = self.tr(
                "On a processor it runs at 8 bits, which changed {count} of {total} verdicts."
            )
        else:
            text = self.tr(
                "It runs at full precision, as it did not pass a trial at 8 bits on {total} images."
            )
        return text.format(count=len(trial.flipped), total=trial.images)

    def _resolution(self, manifest: Manifest) -> str:
        if manifest.fit:
            text = self.tr("It sees each frame resized to {window} px.")
        elif manifest.mm_per_px:
            text = self.tr("It works at {mm:g} mm a pixel, in windows of up to {window} px.")
        elif manifest.radius_px:
            text = self.tr("It sees the part at a radius of {radius:.0f} px.")
        else:
            text = self.tr(
                "It sees frames at {zoom:g} × their size, in windows of up to {window} px."
            )
        return text.format(
            window=manifest.window_px,
            mm=manifest.mm_per_px,
            radius=manifest.radius_px,
            zoom=manifest.zoom,
        )
