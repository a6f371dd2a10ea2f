from functools import cache
from itertools import combinations

import cv2
import numpy as np
import pytest

from ringsight.devices.render import BEARING_CLASSES, GEAR_CLASSES, make_renderer
from ringsight.domain.errors import RingsightError

SCENES = [
    ("bearing", "face", 800, 720),
    ("bearing", "wall", 1280, 512),
    ("bearing", "bore", 720, 720),
    ("gear", "face", 640, 480),
]
renderer = cache(make_renderer)


def mask_of(defect, shape, shrink_px=0):
    mask = cv2.fillPoly(np.zeros(shape, np.uint8), [np.round(defect.outline).astype(np.int32)], 1)
    return cv2.erode(mask, None, iterations=shrink_px).astype(bool)


@pytest.mark.parametrize("scene", SCENES)
def test_a_seed_always_gives_the_same_frame_and_another_seed_another(scene):
    first, other = renderer(*scene).render(7), renderer(*scene).render(8)
    assert first.image.shape == (scene[3], scene[2])
    assert first.image.dtype == np.uint8
    assert np.array_equal(first.image, make_renderer(*scene).render(7).image)
    assert np.mean(first.image != other.image) > 0.7


@pytest.mark.parametrize("scene", SCENES)
def test_parts_are_as_good_or_bad_as_asked(scene):
    for seed in range(6):
        assert renderer(*scene).render(seed, bad=True).bad
        assert not renderer(*scene).render(seed, bad=False).bad


@pytest.mark.parametrize("part", ["bearing", "gear"])
def test_about_half_of_the_parts_are_bad(part):
    small = renderer(part, "face", 128, 128)
    assert 28 <= sum(small.render(seed).bad for seed in range(80)) <= 52


@pytest.mark.parametrize("scene", SCENES)
def test_crowded_frames_hold_every_class_and_no_defects_touch(scene):
    parts = [renderer(*scene).render(seed, defects=14) for seed in range(4)]
    assert [len(part.defects) for part in parts] == [14] * 4
    labels = {defect.label for part in parts for defect in part.defects}
    assert labels == set(GEAR_CLASSES if scene[0] == "gear" else BEARING_CLASSES)
    masks = [mask_of(defect, parts[0].image.shape) for defect in parts[0].defects]
    assert not any((one & other).any() for one, other in combinations(masks, 2))


@pytest.mark.parametrize("scene", [SCENES[0], SCENES[3]])
def test_the_annulus_holds_every_defect(scene):
    for seed in range(4):
        part = renderer(*scene).render(seed, defects=14)
        ring = part.geometry
        points = np.concatenate([defect.outline for defect in part.defects])
        radii = np.hypot(*(points - (ring.centre_x, ring.centre_y)).T)
        assert ring.inner_radius_px <= radii.min()
        assert radii.max() <= ring.outer_radius_px + 0.01


@pytest.mark.parametrize("scene", SCENES[1:3])
def test_the_band_is_metal_and_holds_every_defect(scene):
    for seed in range(4):
        part = renderer(*scene).render(seed, defects=14)
        band = part.geometry
        points = np.concatenate([defect.outline for defect in part.defects]) - (band.x, band.y)
        assert (points >= 0).all()
        assert (points < (band.width, band.height)).all()
        assert np.median(part.image[band.y : band.y + band.height], axis=1).min() > 65


def test_the_ring_is_drawn_where_and_as_large_as_stated():
    centres = set()
    for seed in range(3):
        part = renderer(*SCENES[0]).render(seed)
        outlines, _ = cv2.findContours(
            (part.image > 38).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE
        )
        (x, y), radius_px = cv2.minEnclosingCircle(max(outlines, key=cv2.contourArea))
        assert (x, y) == pytest.approx((part.geometry.centre_x, part.geometry.centre_y), abs=1)
        assert 2 * radius_px * part.mm_per_px == pytest.approx(47, abs=0.15)
        centres.add((part.geometry.centre_x, part.geometry.centre_y))
    assert len(centres) == 3


def test_a_letterbox_line_scan_has_the_scale_of_the_square_face():
    assert renderer(*SCENES[1]).mm_per_px == pytest.approx(47 / (0.88 * 1280))


def test_each_gear_defect_leaves_its_share_of_the_tooth():
    shares = {"missing_tooth": (0, 0.1), "broken_tooth": (0.35, 0.92), "abraded_tooth": (0.7, 1)}
    for seed in range(3):
        part = renderer(*SCENES[3]).render(seed, defects=14)
        for defect in part.defects:
            left = np.mean(part.image[mask_of(defect, part.image.shape, shrink_px=2)] > 32)
            low, high = shares[defect.label]
            assert low <= left <= high, defect.label


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("bolt",), "bearing or gear"),
        (("gear", "bore"), "no 'bore' surface"),
        (("bearing", "face", 64, 640), "between 128 and 8192"),
        (("bearing", "wall", 100_000, 640), "between 128 and 8192"),
    ],
)
def test_what_cannot_be_rendered_is_refused(arguments, message):
    with pytest.raises(RingsightError, match=message):
        make_renderer(*arguments)
