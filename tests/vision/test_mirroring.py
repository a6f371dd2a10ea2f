import numpy as np
import pytest

from ringsight.vision.mirroring import MirroredEngine


class BrightSpots:
    """Boxes the bright pixels. It scores them higher in the left half, and sees a ghost there."""

    name = "spots"

    def detect(self, windows, floor):
        found = []
        for window in windows:
            y, x = np.nonzero(np.atleast_3d(window)[..., 0])
            rows = []
            if len(x):
                left = x.mean() < window.shape[1] / 2
                rows = [[x.min(), y.min(), x.max() + 1, y.max() + 1, 0.8 if left else 0.4, 1]]
                rows += [[0, 0, 5, 5, 0.2, 0]] * bool(left)
            found.append(np.array(rows, np.float32).reshape(-1, 6))
        return found


@pytest.mark.parametrize("shape", [(64, 96), (64, 96, 3)])
def test_a_box_comes_back_in_place_with_the_mean_of_its_scores(shape):
    window = np.zeros(shape, np.uint8)
    window[10:20, 5:35] = 255
    engine = MirroredEngine(BrightSpots())
    blank, found = engine.detect([window * 0, window], 0.1)
    assert blank.shape == (0, 6)
    assert found == pytest.approx(np.array([[5, 10, 35, 20, 0.6, 1]] * 4))
    (lower,) = engine.detect([window], 0.001)
    assert lower[lower[:, 5] == 0, 4] == pytest.approx([0.05, 0.05])
    assert (lower[lower[:, 4] >= 0.1] == found).all()
