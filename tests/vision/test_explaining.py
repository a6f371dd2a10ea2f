import cv2
import numpy as np
import pytest

from builders import detection, steel_plate
from ringsight.domain.errors import RingsightError
from ringsight.domain.optics import RingView
from ringsight.domain.recipe import Station
from ringsight.vision.explaining import Explainer, overlay_heat
from ringsight.vision.inspector import Inspector
from ringsight.vision.models import open_model, recipe_for_model

STATION = Station(name="Top")


@pytest.fixture(scope="module")
def explainer():
    return Explainer(open_model("steel"))


def test_the_heat_lies_on_the_chosen_one_of_two_scratches(explainer):
    pixels = np.hstack([steel_plate(seed, scratched=seed != 1) for seed in range(3)])
    found = Inspector(recipe_for_model("steel")).inspect(pixels, STATION).detections
    for side in (slice(0, 200), slice(400, 600)):
        scratch = next(each for each in found if side.start < each.box[0] < side.stop)
        heat = explainer.heat_map(pixels, STATION, scratch)
        assert (heat.shape, heat.max()) == (pixels.shape, 1)
        assert scratch.box[0] - 24 < heat.sum(0).argmax() < scratch.box[2] + 24
        assert heat[:, side].sum() > 0.6 * heat.sum()
    picture = overlay_heat(pixels, heat)
    assert np.abs(picture.astype(int) - pixels[..., None])[heat < 0.01].max() <= 5
    assert picture[heat > 0.9].std(1).min() > 10


def test_heat_is_mapped_back_onto_a_ring_across_zero_degrees(explainer):
    pixels = np.full((400, 400), 10, np.uint8)
    cv2.circle(pixels, (200, 200), 155, 110, 50)
    cv2.line(pixels, (355, 170), (355, 230), 230, 3)
    station = Station(name="Face", view=RingView(inner=0.75))
    heat = explainer.heat_map(pixels, station, detection("scratches", box=(348, 168, 362, 232)))
    y, x = np.unravel_index(heat.argmax(), heat.shape)
    assert np.hypot(x - 355, y - 200) < 50


def test_feature_maps_differ_from_block_to_block(explainer):
    pixels = steel_plate(0, scratched=True)
    assert {"1 DSC", "16 DBB", "22 CMA"} <= set(explainer.blocks)
    early, late = (explainer.feature_maps(pixels, STATION, b) for b in ("1 DSC", "22 CMA"))
    assert early.shape == late.shape
    assert np.abs(early.astype(int) - late).mean() > 5
    with pytest.raises(RingsightError, match="1 DSC"):
        explainer.feature_maps(pixels, STATION, "DSC")
