"""Whether a labelled image shows a bad part."""

import numpy as np

from ringsight.domain.inspection import Detection, Shot, Verdict
from ringsight.domain.judging import judge
from ringsight.domain.recipe import Station
from ringsight.domain.standard import Standard
from ringsight.offline.labels import Label, Sample
from ringsight.vision.measuring import size_of, zone_holds


def labelled_truth(sample: Sample, shot: Shot, station: Station, standard: Standard) -> bool | None:
    """True for a bad part, and None for an image that nobody labelled.

    A stated verdict stands. Otherwise the labels are judged as if a faultless detector had found
    them, so a part whose defects the standard tolerates is good. `standard` must be the released
    one: judged by a draft, a wider limit would turn its own escapes into good parts.
    """
    if sample.stated or not sample.bad or not sample.labels:
        return sample.bad
    found = tuple(_as_detection(label, shot, station) for label in sample.labels)
    return judge([Shot(station.name, found)], standard).verdict is Verdict.FAIL


def _as_detection(label: Label, shot: Shot, station: Station) -> Detection:
    left, top, right, bottom = label.box
    corners = np.array([[(left, top), (right, top)], [(left, bottom), (right, bottom)]], float)
    centre = corners.mean((0, 1))
    radius = float(np.hypot(*(centre - shot.ring[:2]))) / shot.ring[2] if shot.ring else None
    zone = next((zone.name for zone in station.zones if zone_holds(zone, centre, radius)), None)
    if (scale := station.scale) is None:
        return Detection(label.name, 1.0, label.box, zone=zone)
    # A box does not show the defect's shape, so it has the largest size that fits: doubt is bad.
    is_box = all(x in (left, right) and y in (top, bottom) for x, y in label.points)
    outline = None if is_box else np.array(label.points, float)
    length, width, area = size_of(outline, corners, (scale.x_mm_per_px, scale.y_mm_per_px))
    if not area:  # A point or a line marks a defect without measuring it.
        return Detection(label.name, 1.0, label.box, zone=zone)
    return Detection(label.name, 1.0, label.box, 0, 0, length, width, area, zone=zone)
