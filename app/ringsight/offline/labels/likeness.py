"""Finding images that show the same thing."""

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ringsight.domain.inspection import Pixels

_SIDE = 32
_LEVELS = (0.7, 0.8, 0.9, 0.95, 0.98, 0.995, 0.9995)
_LARGEST_GROUP = 0.34
_NEIGHBOURS = 8
_BLOCK = 512


def thumbnail(pixels: Pixels) -> Pixels:
    small = cv2.resize(pixels, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
    return np.atleast_3d(small).mean(2).round().astype(np.uint8)


def likeness(thumbnails: list[Pixels]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Each image's group of copies, and its wider group of near-duplicates.

    All the images of one camera look alike, so no fixed measure of "near" suits all data. The
    loosest one is taken that leaves no group with over a third of the images.
    """
    small = np.stack(thumbnails)
    rows, columns, correlation = _nearest(np.stack([_detail(image) for image in small]))
    copies = correlation > 0.9
    difference = np.abs(small[rows[copies]].astype(np.int16) - small[columns[copies]])
    copies[copies] = difference.max((1, 2), initial=0) <= 2

    def groups(links: NDArray[np.bool_]) -> NDArray[np.int32]:
        graph = coo_array((links[links], (rows[links], columns[links])), (len(small),) * 2)
        return connected_components(graph, directed=False)[1]

    for level in _LEVELS:
        near = groups(copies | (correlation >= level))
        if np.bincount(near).max() <= max(2, _LARGEST_GROUP * len(small)):
            break
    return groups(copies), near if near.any() else groups(copies)


def _detail(image: Pixels) -> NDArray[np.float32]:
    """What is left without the light and the shading, at unit length."""
    grey = image.astype(np.float32)
    detail = (grey - cv2.GaussianBlur(grey, (0, 0), 2)).ravel()
    return detail / (np.linalg.norm(detail) + 1e-3)


def _nearest(details: NDArray[np.float32]) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray]:
    count = min(_NEIGHBOURS, len(details))
    columns, correlation = [], []
    for start in range(0, len(details), _BLOCK):
        block = details[start : start + _BLOCK] @ details.T
        columns.append(np.argpartition(block, -count)[:, -count:].copy())
        correlation.append(np.take_along_axis(block, columns[-1], 1))
    rows = np.arange(len(details)).repeat(count)
    return rows, np.concatenate(columns).ravel(), np.concatenate(correlation).ravel()
