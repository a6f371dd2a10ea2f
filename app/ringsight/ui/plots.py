"""pyqtgraph in the theme's colours. It is slow to import, so the first window does without it."""

import html

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QColor, QFont, QPainter, QPen

from ringsight.ui.theme import colours

pg.setConfigOptions(antialias=True)


class Plot(pg.PlotWidget):
    """A chart that a stray touch cannot pan or zoom."""

    def __init__(self, x_label: str = "", y_label: str = "") -> None:
        theme = colours()
        super().__init__(background=theme.panel, enableMenu=False)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setMinimumSize(120, 60)
        item = self.getPlotItem()
        item.setMouseEnabled(False, False)
        item.hideButtons()
        item.showGrid(y=True, alpha=0.5)
        font = QFont()
        font.setPixelSize(12)
        for side, label in (("bottom", x_label), ("left", y_label)):
            axis = item.getAxis(side)
            axis.setPen(pen(theme.border, 1) if side == "bottom" else None)
            axis.setTickPen(pen(theme.border, 1))
            axis.setTextPen(theme.muted)
            axis.setStyle(tickFont=font, maxTickLevel=0 if side == "left" else 1, tickLength=0)
            axis.setStyle(tickTextOffset=6)
            axis.setZValue(-1000)
            axis.enableAutoSIPrefix(False)
            if label:
                axis.setLabel(html.escape(label), **{"color": theme.muted, "font-size": "12px"})


def pen(colour: str, width: float = 2, dashed: bool = False) -> QPen:
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    result = QPen(QColor(colour), width, style)
    result.setCosmetic(True)
    return result


def brush(colour: str, alpha: float = 1.0) -> QBrush:
    fill = QColor(colour)
    fill.setAlphaF(alpha)
    return QBrush(fill)
