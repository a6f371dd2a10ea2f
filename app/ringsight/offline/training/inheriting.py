"""A model's weights as the start of another, whose classes may differ."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from ringsight.domain.settings import name_key
from ringsight.vision.models import Model

_CLASS_LAYER = re.compile(r"cv3\.\d+\.2\.(weight|bias)$")


def inherit(start: Model, classes: Sequence[str], file: Path) -> None:
    """A class that `start` knows keeps what it learnt. A new one starts as the mean of them all."""
    known = [name_key(name) for name in start.manifest.classes]
    weights = load_file(start.weights)
    for layer in filter(_CLASS_LAYER.search, weights):
        rows = dict(zip(known, weights[layer], strict=True))
        usual = weights[layer].mean(0)
        weights[layer] = np.stack([rows.get(name_key(name), usual) for name in classes])
    save_file(weights, file)
