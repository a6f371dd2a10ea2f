"""The figures of one or two evaluations, as tables."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from ringsight.domain.records import percent
from ringsight.domain.settings import name_key
from ringsight.offline.evaluation.evaluating import Cost, Evaluation
from ringsight.offline.tuning.evidence import Rate
from ringsight.ui.models.table import Table, points
from ringsight.ui.names import class_name
from ringsight.ui.widgets import Card, Label, row


class Figures(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.totals, self.classes = Table(), Table()
        self._cards = Card(), Card()
        self._note = Label(role="caption", wrap=True)
        self._cards[0].body.addWidget(self.totals, 1)
        self._cards[1].body.addWidget(self.classes, 1)
        self._cards[1].body.addWidget(self._note)
        self._row = row(*self._cards)
        self.setLayout(self._row)

    def show_figures(self, measured: Sequence[tuple[Evaluation, Cost]]) -> None:
        evaluations = [evaluation for evaluation, _ in measured]
        names = [_short(evaluation.model.manifest.name) for evaluation in evaluations]
        columns = [self._totals(*pair) for pair in measured]
        self.totals.fill(["", *names], [[key, *(c[key] for c in columns)] for key in columns[0]])
        if len(evaluations) == 1:
            self._one(evaluations[0])
        else:
            self._two(evaluations, names)
        for index, stretch in enumerate((2, 3) if len(measured) == 1 else (1, 1)):
            self._row.setStretch(index, stretch)

    def _totals(self, evaluation: Evaluation, cost: Cost) -> dict[str, str]:
        escapes, rejects = evaluation.outcome.escapes, evaluation.outcome.false_rejects
        return {
            self.tr("Escapes"): self._count(escapes),
            self.tr("Escapes, 95 % bound"): percent(escapes.bound if escapes.total else None),
            self.tr("False rejects"): self._count(rejects),
            self.tr("False rejects, 95 % bound"): percent(rejects.bound if rejects.total else None),
            self.tr("Not inspected"): str(evaluation.errors),
            "mAP@0.5": points(evaluation.mean("ap50")),
            "mAP@0.5:0.95": points(evaluation.mean("ap")),
            self.tr("Precision"): points(evaluation.mean("precision")),
            self.tr("Recall"): points(evaluation.mean("recall")),
            "F1": points(evaluation.mean("f1")),
            self.tr("Parameters"): f"{cost.parameters / 1e6:.2f} M",
            self.tr("GFLOPs at 640 px"): f"{cost.gflops:.1f}",
            self.tr("Frames a second"): f"{cost.fps:.1f}" if cost.fps else "–",
        }

    def _count(self, rate: Rate) -> str:
        text = self.tr("{count} of {total}").format(count=rate.count, total=rate.total)
        return text if rate.total else "–"

    def _one(self, evaluation: Evaluation) -> None:
        rows = []
        for each in evaluation.classes:
            shares = (each.ap50, each.ap, each.precision, each.recall, each.f1)
            figures = (points(share if each.labels else None) for share in shares)
            rows.append([class_name(each.name), str(each.labels), *figures])
        self.classes.fill([self.tr("Class"), self.tr("Labels"), "AP50", "AP", "P", "R", "F1"], rows)
        self._note.setText(
            self.tr(
                "AP50 is average precision at IoU 0.5, and AP its mean from 0.5 to 0.95. "
                "Precision (P) and recall (R) are at the standard's scores. Engine: {engine}."
            ).format(engine=evaluation.engine)
        )

    def _two(self, evaluations: Sequence[Evaluation], names: Sequence[str]) -> None:
        scores = [{name_key(c.name): c for c in e.classes if c.labels} for e in evaluations]
        rows = []
        for key, first in scores[0].items():
            both = first.ap50, scores[1][key].ap50
            rows.append(
                [class_name(first.name), *map(points, both), f"{100 * (both[0] - both[1]):+.1f}"]
            )
        self.classes.fill(["AP@0.5", *names, self.tr("Gain")], rows)
        self._note.setText(
            self.tr("On a few hundred images, a gain of a point or two may be chance.")
        )


def _short(name: str) -> str:
    return name if len(name) <= 14 else f"{name[:8]}…{name[-5:]}"
