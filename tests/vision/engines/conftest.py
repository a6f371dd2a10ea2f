import cv2
import numpy as np
import pytest

from builders import steel_plate
from ringsight.vision.engines.reference import ReferenceEngine
from ringsight.vision.models import open_model


@pytest.fixture(scope="package")
def steel():
    return open_model("steel")


@pytest.fixture(scope="package")
def reference(steel):
    return ReferenceEngine(steel)


@pytest.fixture(scope="package")
def plates():
    """Windows of one shape: scratched, clean, scratched and so on."""

    def make(count=3, width=224, height=224, colour=False):
        drawn = [steel_plate(seed, scratched=seed % 2 == 0) for seed in range(count)]
        windows = [cv2.resize(plate, (width, height)) for plate in drawn]
        if colour:
            return [(window[..., None] * [0.7, 1, 1.2]).astype(np.uint8) for window in windows]
        return windows

    return make
