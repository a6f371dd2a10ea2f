"""One to eight stations, laid out so that their frames come out as large as they can."""

import itertools
import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRect, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from ringsight.domain.recipe import Station
from ringsight.line.snapshot import Snapshot
from ringsight.ui.live.station import StationTile
from ringsight.ui.tasks import shut_down
from ringsight.ui.theme import GAP

_HEADER_PX = 50
_NARROWEST_PX = 230
_WIDEST_ASPECT = 2.5


def arrange(aspects: Sequence[float], width: int, height: int) -> list[QRect]:
    """A place for each frame, given its width over its height. Rows of flat frames are lower."""
    most = min(len(aspects), max(2, (width + GAP) // (_NARROWEST_PX + GAP)))
    options = [_in_columns(aspects, columns, width, height) for columns in range(1, most + 1)]

    def size_of_frames(places: list[QRect]) -> float:
        """The product of their widths, so that no frame is given up for the others."""
        return math.prod(
            max(1, min(place.width(), (place.height() - _HEADER_PX) * aspect))
            for place, aspect in zip(places, aspects, strict=True)
        )

    return max(options, key=size_of_frames)


def _in_columns(aspects: Sequence[float], columns: int, width: int, height: int) -> list[QRect]:
    rows = [aspects[start : start + columns] for start in range(0, len(aspects), columns)]
    weights = [1 / min(max(min(row), 1), _WIDEST_ASPECT) for row in rows]
    spare = height + GAP - len(rows) * (_HEADER_PX + GAP)
    places, top = [], 0.0
    for row, weight in zip(rows, weights, strict=True):
        bottom = top + _HEADER_PX + spare * weight / sum(weights)
        edges = [round(index * (width + GAP) / len(row)) for index in range(len(row) + 1)]
        for left, right in itertools.pairwise(edges):
            places.append(QRect(left, round(top), right - left - GAP, round(bottom) - round(top)))
        top = bottom + GAP
    return places


class StationGrid(QWidget):
    touched = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.tiles: list[StationTile] = []
        self._stations: tuple[Station, ...] = ()
        self._aspects: list[float] = []
        self._enlarged: StationTile | None = None
        self.setMinimumSize(480, 320)

    def show_snapshot(self, snapshot: Snapshot) -> None:
        if (stations := snapshot.version.recipe.stations) != self._stations:
            self._build(stations)
        aspects = list(self._aspects)
        for index, (tile, now) in enumerate(zip(self.tiles, snapshot.stations, strict=False)):
            tile.show_station(now, snapshot)
            # Only the first frame counts, or a folder of mixed sizes would shuffle the tiles.
            if now.frame is not None and not aspects[index]:
                aspects[index] = now.frame.shape[1] / now.frame.shape[0]
        if aspects != self._aspects:
            self._aspects = aspects
            self._place()

    def _build(self, stations: tuple[Station, ...]) -> None:
        for tile in self.tiles:
            shut_down(tile)
            tile.hide()
            tile.deleteLater()
        self._stations, self._enlarged = stations, None
        sizes = (getattr(station.camera, "size", None) for station in stations)
        self._aspects = [size[0] / size[1] if size else 0.0 for size in sizes]
        self.tiles = [StationTile(index + 1, station) for index, station in enumerate(stations)]
        for index, tile in enumerate(self.tiles):
            tile.setParent(self)
            tile.enlarge_asked.connect(partial(self._toggle, tile))
            tile.view.clicked.connect(lambda *_, index=index: self.touched.emit(index))
        if len(self.tiles) == 1:
            self.tiles[0].set_enlarged(True)
            self.tiles[0].enlarge.setEnabled(False)
        self._place()

    def _toggle(self, tile: StationTile) -> None:
        self._enlarged = None if self._enlarged else tile
        tile.set_enlarged(self._enlarged is not None)
        self._place()

    def _place(self) -> None:
        if self.tiles:
            places = arrange([aspect or 1 for aspect in self._aspects], self.width(), self.height())
            for tile, place in zip(self.tiles, places, strict=True):
                tile.setGeometry(self.rect() if tile is self._enlarged else place)
                tile.setVisible(self._enlarged in (None, tile))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()
