"""Small values for tests."""

import cv2
import numpy as np

from ringsight.domain.inspection import Detection, Shot


def detection(label="scratch", score=0.9, length_mm=None, width_mm=None, **others):
    if length_mm is not None:
        width_mm = length_mm if width_mm is None else width_mm
        others.setdefault("area_mm2", length_mm * width_mm)
    others.setdefault("box", (10.0, 10.0, 50.0, 30.0))
    return Detection(label, score, length_mm=length_mm, width_mm=width_mm, **others)


def shot(*detections, station="Top", **others):
    return Shot(station, tuple(detections), **others)


def steel_plate(seed=0, scratched=False):
    """A drawn 200×200 plate, which the shipped steel model passes unless it is scratched."""
    rng = np.random.default_rng(seed)
    plate = np.full((200, 200), 90.0, np.float32)
    if scratched:
        x = int(rng.integers(50, 150))
        cv2.line(plate, (x, 15), (x + 4, 185), 200, 5, cv2.LINE_AA)
    plate = cv2.GaussianBlur(plate + rng.normal(0, 4, plate.shape).astype(np.float32), (0, 0), 0.7)
    return plate.clip(0, 255).astype(np.uint8)
