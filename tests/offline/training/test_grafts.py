import random

import numpy as np
import pytest

from ringsight.offline.training.canvases import load_canvases, save_canvases
from ringsight.offline.training.grafts import lift_grafts


def grafts_of(folder, *defects):
    """Each defect is a class, a width, a height and a grey level, on a surface of 200."""
    images = []
    for label, width, height, level in defects:
        pixels = np.full((300, 300), 200, np.uint8)
        pixels[40 : 40 + height, 30 : 30 + width] = level
        outline = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
        images.append((pixels, [(label, np.add(outline, (30, 40)))]))
    save_canvases(folder, images)
    return lift_grafts(load_canvases(folder))


def test_a_graft_darkens_another_surface_in_its_box_and_leaves_the_rest(tmp_path):
    random.seed(0)
    (graft,) = grafts_of(tmp_path, (3, 20, 10, 100))
    for _ in range(40):
        surface = np.full((80, 90, 3), 100, np.uint8)
        label, *box = graft.lay(surface, np.array([60.0, 25.0]), 90)
        y, x = np.nonzero(surface[..., 0] < 100 - (100 - surface.min()) / 3)
        assert label == 3
        assert [x.min(), y.min(), x.max() + 1, y.max() + 1] == pytest.approx(box, abs=2.5)
        assert 40 <= surface.min() < 85
        assert (surface[:, :30] == 100).all()
    assert graft.lay(surface, np.array([1.0, 1.0]), 90) is None


def test_a_large_defect_is_laid_as_small_and_faint_as_the_small_ones_of_its_class(tmp_path):
    random.seed(0)
    _, _, large = grafts_of(tmp_path, (0, 12, 12, 180), (0, 150, 90, 20))
    lengths = []
    for _ in range(40):
        surface = np.full((80, 80, 1), 100, np.uint8)
        _, left, top, right, bottom = large.lay(surface, np.array([40.0, 40.0]), 0)
        lengths.append(max(right - left, bottom - top))
        assert 45 < surface.min() < 100
    assert 11.9 < min(lengths) < 15
    assert 30 < max(lengths) < 40.1


def test_no_graft_comes_of_a_class_that_is_never_small_or_of_a_label_on_nothing(tmp_path):
    grafts = grafts_of(tmp_path, (0, 150, 90, 20), (1, 12, 12, 200), (2, 12, 12, 100))
    assert [graft.label for graft in grafts] == [2]
