import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ringsight.devices.render import BEARING_CLASSES, TrueDefect
from ringsight.devices.render.flaws import LENGTH_GUARD, LIMITS_MM, WIDTH_GUARD_MM, choose_flaws
from ringsight.devices.render.paint import paint_defect
from ringsight.devices.render.patch import Patch, placed

MM_PER_PX = 47 / (0.88 * 1600)
STEEL = 140
ZOOM = 4


@pytest.fixture(scope="module")
def defects():
    """Each sits at a random angle and sub-pixel offset, a little way in from the origin."""
    rng = np.random.default_rng(1)
    made = []
    for flaw in choose_flaws(rng, MM_PER_PX, None, 400):
        outline = placed(flaw.outline_mm / MM_PER_PX, 0, 0, rng.uniform(0, 2 * np.pi))
        outline += 12 + rng.random(2) - outline.min(axis=0)
        made.append(TrueDefect.measured(flaw.label, outline, MM_PER_PX, flaw.rejects))
    return made


def half_contrast_size_px(image):
    contrast = cv2.resize(image - STEEL, None, fx=ZOOM, fy=ZOOM, interpolation=cv2.INTER_CUBIC)
    contrast *= np.sign(contrast.flat[np.abs(contrast).argmax()])
    full = np.percentile(contrast[contrast > 0.4 * contrast.max()], 70)
    outlines, _ = cv2.findContours(
        (contrast > full / 2).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE
    )
    sides = cv2.minAreaRect(max(outlines, key=cv2.contourArea))[1]
    return np.array(sorted(sides, reverse=True)) / ZOOM


def test_sizes_fall_on_both_sides_of_the_limits_but_outside_the_guard_band(defects):
    for defect in defects:
        length_mm, width_mm = LIMITS_MM[defect.label]
        assert defect.rejects == (defect.length_mm > length_mm and defect.width_mm > width_mm)
        assert abs(defect.length_mm - length_mm) >= LENGTH_GUARD * length_mm
        assert abs(defect.width_mm - width_mm) >= WIDTH_GUARD_MM
    tolerated = [defect for defect in defects if not defect.rejects]
    assert {defect.label for defect in tolerated} == set(BEARING_CLASSES) - {"groove"}
    assert any(defect.length_mm > 2 for defect in tolerated), "no long, thin scratch"


@pytest.mark.parametrize("label", BEARING_CLASSES)
def test_the_drawn_pixels_have_the_stated_size(defects, label):
    errors_px = []
    for seed, defect in enumerate(d for d in defects if d.label == label):
        image = np.full(defect.outline.max(axis=0)[::-1].astype(int) + 12, STEEL, np.float32)
        paint_defect(image, defect, np.random.default_rng(seed), MM_PER_PX)
        stated_px = np.array([defect.length_mm, defect.width_mm]) / MM_PER_PX
        errors_px.append(half_contrast_size_px(image) - stated_px)
    assert (np.abs(np.median(errors_px, axis=0)) < 0.5).all()
    assert (np.percentile(np.abs(errors_px), 90, axis=0) < 1).all()


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.floats(0, 7), st.floats(-5, 45), st.floats(-5, 45))
def test_a_patch_knows_the_distance_to_its_outline_even_off_the_frame(angle, x, y):
    arrow = np.array([[-9, -6], [9, 0], [-9, 6], [-3, 0]], np.float32)
    outline = placed(arrow, x, y, angle)
    patch = Patch(np.zeros((40, 40), np.float32), outline, reach_px=3)
    rows, columns = (range(span.start, span.stop) for span in patch.window)
    expected = [[cv2.pointPolygonTest(outline, (c, r), True) for c in columns] for r in rows]
    assert patch.depth == pytest.approx(np.clip(expected, -3, 3), abs=0.01)
