"""A4 pages on matplotlib, filled from the top down. Lengths are millimetres."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path

WIDTH, HEIGHT, MARGIN = 210.0, 297.0, 16.0
ROOM = WIDTH - 2 * MARGIN
INK, MUTED, RULE = "#171c24", "#576273", "#d3d9e0"
BLUE, GREY, RED, AMBER, VIOLET = "#1c58c4", "#aab3c0", "#c62a30", "#d9950b", "#6b3fc9"
_MM_PER_POINT = 25.4 / 72
_LINE = 4.6
# By the start of their files' names, on Linux, Windows and macOS.
_CHINESE_FONTS = (
    *("wqy-", "droidsansfallback", "notosanscjk-regular"),
    *("msyh.", "simhei", "simsun."),
    *("hiragino sans gb", "arial unicode"),
)
Cell = tuple[str, float, str]
"""A column's heading, width and alignment."""


@cache
def font_families() -> list[str]:
    """matplotlib's own font, and one for Chinese even if installed after its font list was made."""
    files = sorted(font_manager.findSystemFonts())
    for start in _CHINESE_FONTS:
        for file in files:
            if Path(file).name.lower().startswith(start):
                font_manager.fontManager.addfont(file)
                return ["DejaVu Sans", font_manager.get_font(file).family_name]
    return ["DejaVu Sans"]


def style() -> Any:
    return {
        "font.family": font_families(),
        "font.size": 7.5,
        "text.parse_math": False,
        "text.usetex": False,
        "text.color": INK,
        "pdf.fonttype": 42,
        "axes.edgecolor": RULE,
        "axes.labelcolor": MUTED,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "grid.color": RULE,
        "grid.linewidth": 0.5,
        "xtick.color": MUTED,
        "ytick.color": MUTED,
        "legend.frameon": False,
    }


def fitted(text: str, width: float, size: float = 8) -> str:
    """The text on one line, cut short with … if it is too wide."""
    text = " ".join("".join(c if c.isprintable() else " " for c in text[:300]).split())
    if len(text) * size * _MM_PER_POINT <= width:
        return text
    font = FontProperties(size=size)
    while (need := text_to_path.get_text_width_height_descent(text, font, False)[0]) > (
        room := width / _MM_PER_POINT
    ):
        text = text[: min(int(len(text) * room / need), len(text) - 2)] + "…"
    return text


class Sheets:
    def __init__(self) -> None:
        self.pages: list[Figure] = []
        self.top = HEIGHT

    def need(self, height: float) -> bool:
        """Turns the page unless this much fits, and says whether it did."""
        if turned := self.top + height > HEIGHT - MARGIN:
            self.pages.append(Figure((WIDTH / 25.4, HEIGHT / 25.4)))
            self.top = MARGIN
        return turned

    def put(
        self, text: str, left: float = 0, down: float = 0, size: float = 8, **look: Any
    ) -> None:
        place = ((MARGIN + left) / WIDTH, 1 - (self.top + down + size * _MM_PER_POINT) / HEIGHT)
        self.pages[-1].text(*place, text, size=size, **look)

    def line(self, text: str, size: float = 8, **look: Any) -> None:
        self.need(height := size * _MM_PER_POINT * 1.6)
        self.put(fitted(text, ROOM, size), size=size, **look)
        self.top += height

    def heading(self, text: str, followed_by: float) -> None:
        self.top += 5
        self.need(followed_by + 8)
        self.line(text, 11)
        self.rule()
        self.top += 2

    def rule(self) -> None:
        across, level = [MARGIN / WIDTH, 1 - MARGIN / WIDTH], [1 - self.top / HEIGHT] * 2
        self.pages[-1].add_artist(Line2D(across, level, color=RULE, linewidth=0.6))

    def axes(self, left: float, down: float, width: float, height: float, **kind: Any) -> Axes:
        bottom = 1 - (self.top + down + height) / HEIGHT
        place = ((MARGIN + left) / WIDTH, bottom, width / WIDTH, height / HEIGHT)
        return self.pages[-1].add_axes(place, **kind)

    def table(self, columns: Sequence[Cell], rows: Sequence[Sequence[str]]) -> None:
        for number, cells in enumerate(rows):
            if self.need(2 * _LINE) or number == 0:
                self._row(columns, [name for name, _, _ in columns], MUTED)
            self._row(columns, cells, INK)

    def _row(self, columns: Sequence[Cell], cells: Sequence[str], colour: str) -> None:
        left = 0.0
        for (_, width, side), text in zip(columns, cells, strict=True):
            anchor = left + width if side == "right" else left
            self.put(fitted(text, width - 2), anchor, ha=side, color=colour)
            left += width
        self.top += _LINE
