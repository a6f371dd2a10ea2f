import random

import numpy as np
import pytest

from ringsight.offline.training.canvases import load_canvases, save_canvases
from ringsight.offline.training.plan import Plan
from ringsight.offline.training.transplants import transplant
from ringsight.offline.training.windows import TrainingWindows

OUTLINE = np.array([[100, 120], [180, 120], [180, 170], [100, 170]], np.float32)


def part(*channels, marked=True):
    """A surface of 100, and a chequered patch within the outline."""
    pixels = np.full((400, 400, *channels), 100, np.uint8)
    if marked:
        pixels[120:170, 100:180] = 20
        pixels[120:145, 100:140] = pixels[145:170, 140:180] = 200
    return pixels


@pytest.mark.parametrize("source", [(), (3,)])
@pytest.mark.parametrize("channels", [1, 3])
def test_a_transplant_fills_its_box_and_leaves_the_rest(source, channels):
    random.seed(0)
    for _ in range(20):
        surface = np.full((160, 200, channels), 100, np.uint8)
        box = transplant(part(*source), OUTLINE, surface, np.array([120.0, 70.0]), 90)
        y, x = np.nonzero(np.abs(surface[..., 0].astype(int) - 100) > 20)
        assert [x.min(), y.min(), x.max() + 1, y.max() + 1] == pytest.approx(box, abs=4)
        assert (surface[:, :40] == 100).all()


def test_a_transplant_that_would_barely_show_is_not_drawn():
    surface = np.full((160, 160, 1), 100, np.uint8)
    assert transplant(part(), OUTLINE, surface, np.array([-9.0, -9.0]), 0) is None
    assert (surface == 100).all()


def test_a_lure_is_moved_only_from_a_good_part_so_that_no_defect_loses_its_label(tmp_path):
    random.seed(0)
    save_canvases(tmp_path, [(part(), [(0, OUTLINE)]), (part(marked=False), [])])
    windows = TrainingWindows(load_canvases(tmp_path), Plan(classes=("a",), window_px=160))
    windows.mosaic, windows.lures = False, [(0, 140.0, 180.0), (1, 140.0, 140.0)]
    samples = [windows[0] for _ in range(300)]
    marked = [s for s in samples if (s["img"][0].float() < s["img"][0].median() / 2).sum() > 600]
    assert len(marked) > 80
    assert all(len(sample["cls"]) for sample in marked)
