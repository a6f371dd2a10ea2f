import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ringsight.domain.crops import crop_around
from ringsight.ui.image.scaling import shrink, to_qimage

SIDE = st.integers(1, 300)


@pytest.mark.parametrize("width", [300, 456, 900, 1500, 2800])
@pytest.mark.parametrize("contrast", [-60, 60])
def test_shrinking_a_whole_frame_hides_no_2_px_scratch(width, contrast):
    noise = np.random.default_rng(0).integers(-6, 7, (1200, 5472), dtype=np.int16)
    frame = noise + 128
    columns = np.arange(40, 5400, 107)  # A prime step meets the blocks in every phase.
    frame[:, columns] += contrast
    frame[:, columns + 1] += contrast
    small = shrink(frame.astype(np.uint8), width, 10_000).astype(float)
    profile = (small.mean(0) - 128) * np.sign(contrast)
    centres = ((columns + 1) * width / 5472).astype(int)
    faintest = min(profile[centre - 1 : centre + 2].max() for centre in centres)
    assert faintest > 6
    assert faintest > 4 * small[:, centres[0] + width // 110].std()


@given(SIDE, SIDE, SIDE, SIDE, st.booleans())
def test_any_image_shrinks_to_fit_and_keeps_its_grey(rows, columns, width, height, colour):
    small = shrink(np.full((rows, columns, 3)[: 2 + colour], 90, np.uint8), width, height)
    assert small.shape[0] <= height
    assert small.shape[1] <= width
    assert (small == 90).all()
    assert to_qimage(small).pixelColor(0, 0).red() == 90


@given(st.integers(0, 390), st.integers(0, 290), st.integers(1, 400), st.integers(1, 300))
def test_a_crop_holds_its_box(x, y, width, height):
    box = (x, y, min(x + width, 400), min(y + height, 300))
    crop, (left, top) = crop_around(np.zeros((300, 400), np.uint8), box)
    assert left <= box[0] < box[2] <= left + crop.shape[1]
    assert top <= box[1] < box[3] <= top + crop.shape[0]
