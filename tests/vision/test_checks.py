import cv2
import numpy as np
import pytest

from ringsight.devices.render import make_renderer
from ringsight.domain.errors import RingsightError
from ringsight.domain.optics import RingView
from ringsight.domain.recipe import Station
from ringsight.vision.calibration import scale_from_checkerboard, scale_from_points, scale_from_ring
from ringsight.vision.checks import check_sight, check_size, teach_checks
from ringsight.vision.models import open_model
from ringsight.vision.views import look

STATION = Station(name="Face", view=RingView())


@pytest.fixture(scope="module")
def renderer():
    return make_renderer("bearing", "face", 900, 800)


@pytest.fixture(scope="module")
def check(renderer):
    manifest = open_model("bearing").manifest
    checks = teach_checks((renderer.render(seed).image for seed in range(8)), STATION, manifest)

    def run(pixels):
        check_size(pixels, checks)
        sight = look(pixels, STATION, manifest)
        check_sight(sight, checks)
        return sight

    return run


def test_taught_limits_accept_new_frames_and_the_part_is_found(renderer, check):
    for seed in range(100, 110):
        part = renderer.render(seed)
        true = part.geometry.centre_x, part.geometry.centre_y, part.geometry.outer_radius_px
        assert check(part.image).ring == pytest.approx(true, abs=2.5)


def moved(image, zoom=1.0, shift=0.0):
    matrix = cv2.getRotationMatrix2D((450, 400), 0, zoom) + np.array([[0, 0, shift], [0, 0, 0]])
    return cv2.warpAffine(image, matrix, (900, 800), borderMode=cv2.BORDER_REPLICATE)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (np.zeros_like, "No part"),
        (lambda image: np.random.default_rng(0).integers(0, 255, image.shape, np.uint8), "part"),
        (lambda image: cv2.rectangle(image * 0, (99, 99), (700, 700), 150, -1), "No part"),
        (lambda image: moved(image, shift=200), "cut off"),
        (lambda image: moved(image, zoom=0.9), "Wrong part size"),
        (lambda image: image[:-8], "Wrong frame size"),
        (lambda image: image // 3, "Too dark"),
        (lambda image: cv2.multiply(image, 2), "Too bright"),
        (lambda image: np.hstack([image[:, :450], image[:, 450:] // 8]), "(?i)partly unlit"),
        (lambda image: np.hstack([image[:, :750], image[:, 750:] // 8]), "(?i)partly unlit"),
        (lambda image: cv2.GaussianBlur(image, (0, 0), 3), "Out of focus"),
    ],
)
def test_a_spoilt_frame_is_refused_with_its_reason(renderer, check, spoil, reason):
    with pytest.raises(RingsightError, match=reason):
        check(spoil(renderer.render(50).image))


def test_scale_from_a_ring_or_two_points(renderer):
    scale = scale_from_ring(renderer.render(1).image, 47)
    assert scale.x_mm_per_px == pytest.approx(renderer.mm_per_px, rel=0.005)
    assert scale_from_points((0, 0), (30, 40), 5).y_mm_per_px == pytest.approx(0.1)


def test_a_turned_checkerboard_gives_x_and_y_apart():
    board = np.kron(np.indices((7, 9)).sum(0) % 2 * 255, np.ones((40, 40))).astype(np.uint8)
    board = np.pad(board, 120, constant_values=255)
    board = cv2.warpAffine(
        board, cv2.getRotationMatrix2D((300, 260), 20, 1), (600, 520), borderValue=255
    )
    scale = scale_from_checkerboard(cv2.resize(board, None, fx=1.25, fy=1), (8, 6), 2)
    assert (scale.x_mm_per_px, scale.y_mm_per_px) == pytest.approx((0.04, 0.05), rel=0.005)
