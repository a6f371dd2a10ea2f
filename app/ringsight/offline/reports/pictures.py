"""The report's pictures of defects."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, zip_longest

from matplotlib.patches import Rectangle

from ringsight.domain.crops import crop_around
from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Detection, Pixels, Verdict
from ringsight.domain.records import PartFilter, PartRow
from ringsight.domain.settings import name_key
from ringsight.domain.statistics import Statistics
from ringsight.files.images import read_image
from ringsight.offline.reports.sheets import MUTED, ROOM, Sheets, fitted
from ringsight.store import Store

MOST_PICTURES = 12
_ACROSS, _GAP = 4, 4.0
_SIDE = (ROOM - (_ACROSS - 1) * _GAP) / _ACROSS
ROW_HEIGHT = _SIDE + 14


@dataclass(frozen=True)
class Picture:
    part: PartRow
    defect: Detection
    pixels: Pixels
    origin: tuple[int, int]


def choose_pictures(store: Store, figures: Statistics) -> list[Picture]:
    """The newest defect of each class in turn, of those whose images are still kept."""
    if figures.wanted.verdict not in (None, Verdict.FAIL):
        return []
    failed = replace(figures.wanted, verdict=Verdict.FAIL)
    classes = [_newest(store, replace(failed, label=c.label)) for c in figures.classes if c.parts]
    return list(islice(filter(None, chain.from_iterable(zip_longest(*classes))), MOST_PICTURES))


def draw_pictures(sheets: Sheets, pictures: list[Picture]) -> None:
    for first in range(0, len(pictures), _ACROSS):
        sheets.need(ROW_HEIGHT)
        for column, picture in enumerate(pictures[first : first + _ACROSS]):
            _draw(sheets, picture, column * (_SIDE + _GAP))
        sheets.top += ROW_HEIGHT


def _newest(store: Store, wanted: PartFilter) -> Iterator[Picture]:
    for row in store.log.find(wanted, 5 * MOST_PICTURES):
        part, paths = store.log.part(row.id), store.images.of(row.id)
        found = [
            (defect, paths[index])
            for index, shot in enumerate(part.shots)
            if index in paths and name_key(wanted.station or shot.station) == name_key(shot.station)
            for defect, rejects in zip(shot.detections, part.judgement.rejects[index], strict=True)
            if rejects and name_key(defect.label) == name_key(wanted.label or "")
        ]
        if found:
            defect, path = max(found, key=lambda pair: pair[0].score)
            try:
                yield Picture(row, defect, *crop_around(read_image(path), defect.box))
            except RingsightError:  # Retention has just removed it.
                continue


def _draw(sheets: Sheets, picture: Picture, left: float) -> None:
    axes, pixels, defect = sheets.axes(left, 0, _SIDE, _SIDE), picture.pixels, picture.defect
    x, y = picture.origin
    extent = (x, x + pixels.shape[1], y + pixels.shape[0], y)
    shown = pixels[..., ::-1] if pixels.ndim == 3 else pixels
    axes.imshow(shown, "gray", vmin=0, vmax=255, extent=extent)
    x1, y1, x2, y2 = defect.box
    outline = Rectangle((x1 - 2, y1 - 2), x2 - x1 + 4, y2 - y1 + 4, fill=False, color="#ff4d52")
    axes.add_artist(outline)
    axes.set_axis_off()
    size = (
        "" if defect.length_mm is None else f"{defect.length_mm:.2f} × {defect.width_mm:.2f} mm, "
    )
    time = f"{picture.part.time.astimezone():%m-%d %H:%M}"
    sheets.put(fitted(defect.label, _SIDE), left, _SIDE + 1)
    for down, text in (
        (4.6, f"{size}score {defect.score:.2f}"),
        (7.8, f"Part {picture.part.part_id}, {time}"),
    ):
        sheets.put(fitted(text, _SIDE, 7), left, _SIDE + down, 7, color=MUTED)
