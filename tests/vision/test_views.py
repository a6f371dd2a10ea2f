"""Views, merging and measuring together, behind an engine that boxes every dark blob."""

from unittest import mock

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ringsight.domain.architecture import Architecture
from ringsight.domain.manifest import Manifest
from ringsight.domain.optics import RingView, Scale, TileView, Zone
from ringsight.domain.recipe import Recipe, Station
from ringsight.domain.standard import Standard
from ringsight.vision.inspector import Inspector
from ringsight.vision.models import save_model
from ringsight.vision.views import look

MANIFEST = Manifest(
    name="blobs",
    architecture=Architecture(),
    classes=("mark",),
    window_px=192,
    mm_per_px=0.05,
    standard=Standard(),
)
SCALE = Scale(x_mm_per_px=0.05, y_mm_per_px=0.05)
RING = Station(name="Ring", view=RingView(inner=0.6), scale=SCALE)
TILES = Station(name="Tiles", scale=SCALE)
GRAIN = np.random.default_rng(0).integers(0, 6, (700, 700), dtype=np.uint8)


class BlobEngine:
    name = "blobs"

    def detect(self, windows, floor):
        found = []
        for window in windows:
            stats = cv2.connectedComponentsWithStats((window < 60).astype(np.uint8))[2][1:]
            rows = [(x, y, x + w, y + h, 0.9, 0) for x, y, w, h, _ in stats]
            found.append(np.array(rows, np.float32).reshape(-1, 6))
        return found


@pytest.fixture(scope="module")
def inspect(tmp_path_factory):
    model = save_model(tmp_path_factory.mktemp("blobs"), MANIFEST, b"")
    recipe = Recipe(name="Blobs", model=str(model.folder), stations=(RING,))
    return Inspector(recipe, engine_for=lambda _: BlobEngine()).inspect


def disc(centre=(350, 350), radii=(300, 300)):
    return cv2.ellipse(GRAIN + 80, centre, radii, 0, 0, 360, 190, -1) + GRAIN


def scratch(image, centre, length, width, degrees):
    """Drawn at four times the size, so that its edges are true to a fraction of a pixel."""
    corners = cv2.boxPoints((centre, (length, width), degrees)) * 4 - 0.5
    cover = cv2.fillPoly(np.zeros((2800, 2800), np.uint8), [corners.round().astype(np.int32)], 255)
    cover = cv2.resize(cover, (700, 700), interpolation=cv2.INTER_AREA) / 255
    return (image * (1 - 0.9 * cover)).astype(np.uint8)


@given(st.floats(0, 360), st.floats(0.6, 1), st.sampled_from([0.02, 0.05, 0.08]), st.booleans())
def test_a_point_comes_back_from_the_canvas(degrees, radius, mm_per_px, ring):
    scale = Scale(x_mm_per_px=mm_per_px, y_mm_per_px=mm_per_px)
    station = RING if ring else TILES.changed(view=TileView(rectangle=(30, 20, 690, 670)))
    sight = look(disc(), station.changed(scale=scale), MANIFEST)
    point = 350 + 299 * radius * np.array(
        [np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]
    )
    x, y = on_canvas = sight.to_canvas(point)
    assert sight.to_frame(on_canvas) == pytest.approx(point)
    assert any(a <= x <= a + w and b <= y <= b + h for a, b, w, h in sight.windows)


@settings(max_examples=40)
@given(
    st.sampled_from([0, 1, 359]) | st.floats(0, 360),
    st.floats(20, 100),
    st.floats(0, 180),
    st.integers(-30, 30),
)
def test_a_scratch_on_a_ring_comes_out_once_and_whole(inspect, degrees, length, tilt, offset):
    centre = (
        350 + offset + 240 * np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    )
    image = scratch(disc((350 + offset,) * 2), tuple(centre), length, 5, tilt)
    (found,) = inspect(image, RING).detections
    assert found.length_mm == pytest.approx(length * 0.05, abs=0.08)
    assert found.width_mm == pytest.approx(0.25, abs=0.05)
    assert np.reshape(found.box, (2, 2)).mean(0) == pytest.approx(centre, abs=1.5)
    assert found.radius == pytest.approx(0.8, abs=0.02)


@settings(max_examples=40)
@given(st.floats(250, 450), st.floats(250, 450), st.floats(20, 450), st.floats(0, 180))
def test_a_scratch_over_any_tiles_comes_out_once_and_whole(inspect, x, y, length, tilt):
    (found,) = inspect(scratch(GRAIN + 190, (x, y), length, 5, tilt), TILES).detections
    assert found.length_px == pytest.approx(length, abs=1.6)
    assert found.width_px == pytest.approx(5, abs=1)


def test_a_groove_all_round_is_one_defect_of_the_whole_length(inspect):
    (found,) = inspect(cv2.circle(disc(), (350, 350), 240, 20, 5), RING).detections
    assert found.length_px >= 2 * np.pi * 240 * 0.99


def test_two_defects_on_one_seam_stay_two(inspect):
    image = scratch(scratch(GRAIN + 190, (165, 60), 90, 5, 0), (165, 75), 90, 5, 0)
    assert len(inspect(image, TILES).detections) == 2


def test_pixels_that_are_not_square(inspect):
    station = RING.changed(scale=Scale(x_mm_per_px=0.05, y_mm_per_px=0.075))
    shot = inspect(scratch(disc(radii=(300, 200)), (590, 350), 40, 6, 90), station)
    assert shot.ring == pytest.approx((350.5, 350.5, 300.5), abs=1.5)
    assert shot.detections[0].length_mm == pytest.approx(3, abs=0.1)


def test_regions_masks_and_zones(inspect):
    image = GRAIN + 190
    for centre in ((100, 100), (300, 100), (100, 300), (600, 600)):
        image = scratch(image, centre, 30, 6, 0)
    view = TileView(
        polygon=((0, 0), (700, 0), (0, 700)),
        ignore=(((250, 50), (350, 50), (350, 150), (250, 150)),),
    )
    zone = Zone(name="Corner", polygon=((0, 0), (300, 0), (0, 300)))
    found = inspect(image, TILES.changed(view=view, zones=(zone,))).detections
    assert sorted((round(d.box[1], -2), d.zone) for d in found) == [(100, "Corner"), (300, None)]


def test_without_an_outline_the_size_is_the_most_that_the_box_could_hold(inspect, monkeypatch):
    box = np.array([[10, 10, 50, 40, 0.9, 0]], np.float32)
    monkeypatch.setattr(BlobEngine, "detect", lambda self, windows, floor: [box])
    (found,) = inspect((GRAIN + 190)[:150, :150], TILES).detections
    assert (found.length_mm, found.width_mm) == pytest.approx((2.5, 1.5))


def test_an_engine_that_throws_gives_an_error(inspect, monkeypatch):
    monkeypatch.setattr(BlobEngine, "detect", lambda *_: 1 / 0)
    assert "ZeroDivisionError" in inspect(disc(), RING).error


def test_a_mirrored_model_looks_four_times(tmp_path):
    model, engine = save_model(tmp_path, MANIFEST.changed(mirrored=True), b""), BlobEngine()
    recipe = Recipe(name="Blobs", model=str(model.folder), stations=(TILES,))
    with mock.patch.object(engine, "detect", wraps=engine.detect) as detect:
        Inspector(recipe, engine_for=lambda _: engine).inspect(GRAIN[:64, :64] + 150, TILES)
    assert len(detect.call_args.args[0]) == 4
