"""The trade-off along a class's score, and its detections by score and size."""

import html
from collections.abc import Mapping

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox

from ringsight.domain.inspection import SCORE_FLOOR
from ringsight.domain.settings import name_key
from ringsight.domain.standard import Rule
from ringsight.offline.tuning.changes import Place
from ringsight.offline.tuning.curves import SCORES, Curve
from ringsight.offline.tuning.evidence import Evidence
from ringsight.offline.tuning.studies import Study
from ringsight.ui.names import class_name
from ringsight.ui.plots import Plot, brush, pen
from ringsight.ui.theme import TOUCH_PX, colours
from ringsight.ui.tune.wording import SIZES, Wording
from ringsight.ui.widgets import Card, Label, row

_MOST_POINTS = 600
"""Of each truth. More would only cover each other, and slow every drag."""


class _Limit(pg.InfiniteLine):
    """A line that is thin to see and wide to touch."""

    def __init__(self, angle: int, bounds: tuple[float, float]) -> None:
        accent = colours().accent
        super().__init__(0, angle, pen(accent), True, bounds, pen(accent, 4))
        self.addMarker("o", 0.94 if angle else 0.97, 14)
        self.setZValue(10)

    def show_value(self, value: float) -> None:
        if not self.moving:
            self.setValue(value)


def _legend(entries: Mapping[str, str]) -> list[Label]:
    labels = [Label(text, "caption", tone) for tone, text in entries.items()]
    for label in labels:
        label.setMinimumHeight(TOUCH_PX)
    return labels


class TradeOffChart(Card):
    score_dragged = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        theme = colours()
        self.plot = Plot(" ", self.tr("% of parts"))
        self.plot.setXRange(0, 1, padding=0.02)
        self._escapes = self.plot.plot(pen=pen(theme.fail))
        self._false_rejects = self.plot.plot(pen=pen(theme.error, dashed=True))
        self._rejected = self.plot.plot(pen=pen(theme.muted))
        self.line = _Limit(90, (SCORE_FLOOR, 1))
        self.line.sigDragged.connect(lambda line: self.score_dragged.emit(round(line.value(), 2)))
        self.plot.addItem(self.line)
        names = {"fail": self.tr("── Escapes"), "error": self.tr("╌╌ False rejects")}
        self._legend = _legend(names | {"muted": self.tr("── Rejected")})
        self.header.addLayout(row(*self._legend, None))
        self.body.addWidget(self.plot, 1)

    def show_curve(self, curve: Curve, evidence: Evidence, label: str) -> None:
        """Where truths are lacking, it shows the share of all parts that is rejected."""
        title = self.tr("{name}: score limit").format(name=class_name(label))
        self.plot.getAxis("bottom").setLabel(html.escape(title))
        bad, good = int(evidence.bad.sum()), int(evidence.good.sum())
        series = (
            (self._escapes, curve.escapes, bad),
            (self._false_rejects, curve.false_rejects, good),
            (self._rejected, curve.rejected, 0 if bad and good else len(evidence)),
        )
        shares = [100 * counts / max(total, 1) * bool(total) for _, counts, total in series]
        for (line, _, total), entry, share in zip(series, self._legend, shares, strict=True):
            line.setData(SCORES, share)
            line.setVisible(bool(total))
            entry.setVisible(bool(total))
        # The choice is made where both are low, so the climb to 100% may leave the chart.
        worst = np.maximum(shares[0], shares[1])
        top = min(100, max(20, 4 * worst.min())) if bad and good else max(1, np.max(shares))
        self.plot.setYRange(0, top, padding=0.05)


class SizeChart(Card):
    limit_dragged = Signal(str, float)

    def __init__(self) -> None:
        super().__init__()
        theme = colours()
        self._words = Wording(self)
        self._shown: tuple[Study, Place] | None = None
        self._rule, self._top = Rule(), np.inf
        self.plot = Plot(" ", " ")
        self.plot.setXRange(0, 1, padding=0.02)
        self._unknown = pg.ScatterPlotItem(
            symbol="s", size=5, pen=None, brush=brush(theme.muted, 0.5)
        )
        self._good = pg.ScatterPlotItem(symbol="o", size=7, pen=None, brush=brush(theme.ok, 0.7))
        self._bad = pg.ScatterPlotItem(symbol="t1", size=9, pen=None, brush=brush(theme.fail, 0.8))
        self.score_line, self.size_line = _Limit(90, (SCORE_FLOOR, 1)), _Limit(0, (0, 999))
        for item in (self._unknown, self._good, self._bad, self.score_line, self.size_line):
            self.plot.addItem(item)
        self.score_line.sigDragged.connect(lambda line: self._dragged("score", line.value(), 2))
        self.size_line.sigDragged.connect(lambda line: self._dragged(self._key, line.value(), 3))
        self.size_choice = QComboBox()
        self.size_choice.setAccessibleName(self.tr("Size"))
        self.size_choice.addItems([self._words.limits()[key] for key in SIZES])
        self.size_choice.currentIndexChanged.connect(self._draw)
        names = {
            "fail": self.tr("▲ Bad part"),
            "ok": self.tr("● Good"),
            "muted": self.tr("■ Unknown"),
        }
        self._legend = _legend(names)
        self.header.addLayout(row(*self._legend, None, self.size_choice, spacing=8))
        self.body.addWidget(self.plot, 1)

    @property
    def _key(self) -> str:
        return SIZES[self.size_choice.currentIndex()]

    def show_detections(self, study: Study, place: Place, rule: Rule) -> None:
        self._shown = study, place
        self.show_rule(rule)
        self._draw()

    def show_rule(self, rule: Rule) -> None:
        self._rule = rule
        self.score_line.show_value(rule.score)
        self.size_line.show_value(limit := getattr(rule, self._key))
        if self.size_line.isVisible() and not self.size_line.moving and limit > self._top:
            self._draw()

    def _dragged(self, key: str, value: float, digits: int) -> None:
        self.limit_dragged.emit(key, round(value, digits))

    def _draw(self) -> None:
        if self._shown is None:
            return
        study, place = self._shown
        evidence, table = study.evidence, study.evidence.table
        rows = np.flatnonzero(np.array([_at(place, k) for k in table.kinds], bool)[table.kind])
        sizes, name = table.sizes[:, SIZES.index(self._key)], self._words.unit(self._key)
        in_mm = bool(np.isfinite(sizes[rows] if len(rows) else sizes).any())
        if not in_mm and study.length_px is not None:
            sizes, name = study.length_px, self.tr("Length, px")
        elif not in_mm:
            sizes, name = table.part.astype(np.float64), self.tr("Part, oldest first")
        rows = rows[np.isfinite(sizes[rows])]
        limit = getattr(self._rule, self._key) if in_mm else 0
        self._top = top = max(2 * limit, np.quantile(sizes[rows], 0.98) if len(rows) else 0) or 1
        masks = (evidence.bad, evidence.good, ~(evidence.bad | evidence.good))
        for points, label, mask in zip(
            (self._bad, self._good, self._unknown), self._legend, masks, strict=True
        ):
            shown = _thinned(rows[mask[table.part[rows]]])
            points.setData(table.score[shown], np.minimum(sizes[shown], top))
            label.setVisible(bool(mask.any()))
        title = self.tr("{name}: scores").format(name=self._words.place(place))
        self.plot.getAxis("bottom").setLabel(html.escape(title))
        self.plot.getAxis("left").setLabel(name)
        self.plot.setYRange(0, top, padding=0.05)
        self.size_choice.setVisible(in_mm)
        self.size_line.setVisible(in_mm)
        self.show_rule(self._rule)


def _at(place: Place, kind: tuple[str, str, str | None]) -> bool:
    pairs = zip(place, kind, strict=True)
    return all(mine is None or name_key(mine) == name_key(given or "") for mine, given in pairs)


def _thinned(rows: NDArray[np.intp]) -> NDArray[np.intp]:
    return rows[:: -(-len(rows) // _MOST_POINTS) or 1]
