"""Finding images that show the same thing."""

from collections import Counter
from collections.abc import Hashable, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from ringsight.domain.inspection import Pixels

_SIDE = 32
_LEVELS = (0.995, 0.98, 0.95, 0.9, 0.8, 0.7)
_LARGEST_SHARE = 0.34
_SMALL_GROUP = 6
_NEIGHBOURS = 8
_BLOCK = 512


def thumbnail(pixels: Pixels) -> Pixels:
    small = cv2.resize(pixels, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
    return np.atleast_3d(small).mean(2).round().astype(np.uint8)


def likeness(
    thumbnails: Sequence[Pixels], cameras: Sequence[Hashable]
) -> tuple[list[int], list[int]]:
    """Each image's group of copies, and its wider group of near-duplicates.

    All the images of one camera look alike, so no fixed measure of "near" suits all data. Each
    group is as loose as it can be while it holds no more than a third of its camera's images.
    """
    # At the top, these would stall the window as the Models page opens.
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    small = np.stack(thumbnails)
    rows, columns, correlation = _nearest(np.stack([_detail(image) for image in small]))
    others = columns.reshape(len(small), -1)
    difference = np.concatenate(
        [
            np.abs(small[o].astype(np.int16) - one).max((1, 2))
            for one, o in zip(small, others, strict=True)
        ]
    )
    counts = Counter(cameras)
    room = np.array([max(_SMALL_GROUP, _LARGEST_SHARE * counts[camera]) for camera in cameras])
    room = room.clip(max=len(small) / 2)

    def groups(links: NDArray[np.bool_]) -> NDArray[np.int64]:
        graph = coo_array((links[links], (rows[links], columns[links])), (len(small),) * 2)
        return connected_components(graph, directed=False)[1].astype(np.int64)

    links = difference == 0
    found = [groups(links)]
    for looser in ((difference <= 2) & (correlation > 0.9), *(correlation >= n for n in _LEVELS)):
        wider = groups(links := links | looser)
        fits = ~np.isin(wider, wider[np.bincount(wider)[wider] > room])
        found.append(np.where(fits, wider + len(found) * len(small), found[-1]))
    return found[1].tolist(), found[-1].tolist()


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
