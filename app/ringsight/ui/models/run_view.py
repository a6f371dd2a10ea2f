"""One training run: how far it is, its curves, and stopping or resuming it."""

import html
from pathlib import Path

import pyqtgraph as pg
from PySide6.QtWidgets import QWidget

from ringsight.offline.training.runs import Epoch, seconds_left
from ringsight.ui.models.table import points
from ringsight.ui.models.training import RunState
from ringsight.ui.names import message_text
from ringsight.ui.plots import Plot, pen
from ringsight.ui.theme import colours
from ringsight.ui.widgets import Banner, Card, Figure, Label, Progress, button, column, row


class Curves(QWidget):
    def __init__(self) -> None:
        super().__init__()
        kinds = {
            self.tr("Training loss"): {
                "box_loss": self.tr("Box"),
                "cls_loss": self.tr("Class"),
                "dfl_loss": self.tr("Edge"),
            },
            self.tr("Accuracy on held-out windows, %"): {"map50": "mAP@0.5", "map": "mAP@0.5:0.95"},
        }
        self.lines, self._plots, cards = {}, [], []
        for title, names in kinds.items():
            plot, card = Plot(self.tr("Epoch")), Card(title)
            offset = (-10, -16) if "map" in names else (-10, 4)
            legend = plot.addLegend(offset=offset, labelTextColor=colours().muted)
            for (key, name), colour in zip(names.items(), colours().series, strict=False):
                dots = {"symbol": "o", "symbolSize": 5, "symbolPen": None, "symbolBrush": colour}
                self.lines[key] = plot.plot(pen=pen(colour), **dots)
                legend.addItem(pg.PlotDataItem(pen=pen(colour)), html.escape(name))
            card.body.addWidget(plot, 1)
            cards.append((card, 1))
            self._plots.append(plot)
        self._plots[1].setYRange(0, 100)
        self.setLayout(row(*cards))

    def show_epochs(self, epochs: list[Epoch]) -> None:
        for key, line in self.lines.items():
            rows = [epoch for epoch in epochs if key in epoch]
            factor = 100 if key.startswith("map") else 1
            line.setSymbol("o" if len(rows) <= 12 else None)
            line.setData([r["epoch"] for r in rows], [factor * r[key] for r in rows])
        for plot in self._plots:
            plot.setXRange(0, max(10, len(epochs)))
        losses = (value for r in epochs for key, value in r.items() if key.endswith("_loss"))
        self._plots[0].setYRange(0, max(losses, default=5))


class RunView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.state: RunState | None = None
        self.title = Label(role="title", elide=True)
        self.subtitle = Label(role="caption", elide=True)
        self.stop = button(self.tr("Stop training"), icon_name="stop")
        self.resume = button(self.tr("Resume"), icon_name="play", kind="primary")
        self.delete = button(self.tr("Delete…"), icon_name="trash")
        self.banner = Banner()
        self.progress = Progress()
        self.progress.start("")
        self.left = Figure(self.tr("Time left"))
        self.spent = Figure(self.tr("Trained for"))
        self.epoch = Figure(self.tr("Epochs"))
        self.accuracy = Figure("mAP@0.5")
        self.curves = Curves()
        card = Card()
        card.body.addLayout(row(self.left, self.spent, self.epoch, self.accuracy))
        card.body.addWidget(self.progress)
        names = column(self.title, self.subtitle, spacing=0)
        header = row((names, 1), self.delete, self.stop, self.resume, spacing=8)
        self.setLayout(column(header, self.banner, card, (self.curves, 1)))

    def show_state(self, state: RunState) -> None:
        if state == self.state:
            return
        self.state, epochs, status = state, state.epochs, state.status
        request = state.request
        self.title.setText(request.name)
        start = self.tr("Fine-tuning {model}").format(model=Path(request.start_model or "").name)
        network = start if request.start_model else request.architecture.title
        self.subtitle.setText(" · ".join([network, *(folder.name for folder in request.data)]))
        self.stop.setVisible(state.running)
        for each in (self.resume, self.delete):
            each.setVisible(not state.running)
        self.banner.hide()
        if not state.running and (status.error or state.exit_code not in (None, 0, 130)):
            ended = self.tr("Training ended unexpectedly. Resume it; the details are in {file}.")
            self.banner.show_message(
                message_text(status.error or "") or ended.format(file=state.run.folder / "log")
            )
        training = state.running and status.stage == "train"
        left_s = seconds_left(epochs) if epochs else request.minutes and 60 * request.minutes
        self.left.set(self._duration(None if status.stage in ("measure", "qualify") else left_s))
        self.spent.set(self._duration(epochs[-1]["seconds"] if epochs else None))
        self.epoch.set(str(len(epochs)))
        self.accuracy.set(points(next((e["map50"] for e in epochs[::-1] if "map50" in e), None)))
        self.curves.show_epochs(epochs)
        share = round(1000 * epochs[-1]["done"]) if epochs else 0
        if not state.running:
            self.progress.set(
                share, 1000, self.tr("Stopped. Resume goes on from the last whole epoch.")
            )
        elif training and epochs:
            self.progress.set(share, 1000, self.tr("Training…"))
        else:
            texts = {
                "survey": self.tr("Reading the images…"),
                "prepare": self.tr("Cutting out the views…"),
                "train": self.tr("Training the first epoch…"),
                "measure": self.tr("Measuring the model and choosing its standard…"),
                "qualify": self.tr("Trying the model at 8 bits…"),
            }
            self.progress.set(status.done, status.total, texts.get(status.stage, ""))

    def _duration(self, seconds: float | None) -> str:
        if seconds is None:
            return "–"
        hours, minutes = divmod(max(1, round(seconds / 60)), 60)
        text = self.tr("{hours} h {minutes} min") if hours else self.tr("{minutes} min")
        return text.format(hours=hours, minutes=minutes)
