"""From each window's raw candidates to one box a defect."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ringsight.domain.inspection import SCORE_FLOOR
from ringsight.vision.engines.engine import Candidates
from ringsight.vision.views import Window

_VOTE_IOU = 0.6
_EDGE_PX = 6

Piece = tuple[int, int]
"""A window's index, and a row of its boxes."""


def overlaps(a: NDArray[Any], b: NDArray[Any]) -> NDArray[Any]:
    """The IoU of every box in `a` with every box in `b`."""
    common = _common_areas(a, b)
    return common / np.maximum(_areas(a)[:, None] + _areas(b) - common, 1e-9)


def suppress(found: Candidates, iou: float) -> Candidates:
    """Non-maximum suppression by class, with no cap on count or time, and then the vote."""
    if not len(found):
        return found
    rectangles = np.column_stack([found[:, :2], found[:, 2:4] - found[:, :2]]).astype(float)
    labels = found[:, 5].astype(np.int32)
    chosen = cv2.dnn.NMSBoxesBatched(rectangles, found[:, 4], labels, 0, iou)  # type: ignore[arg-type]
    return vote(found[list(chosen)], found)


def vote(kept: Candidates, found: Candidates) -> Candidates:
    """Moves each box that survived suppression, in place, to the mean of those that agree with it.

    Only boxes over the score floor vote, so that looking lower never changes a box above it.
    """
    if not len(kept):
        return kept
    voters = found[found[:, 4] >= SCORE_FLOOR]
    votes = (overlaps(kept, voters) > _VOTE_IOU) * (kept[:, 5:] == voters[:, 5]) * voters[:, 4]
    voted = (kept[:, 4] >= SCORE_FLOOR) & votes.any(1)
    kept[voted, :4] = votes[voted] @ voters[:, :4] / votes[voted].sum(1, keepdims=True)
    return kept


def merge(found: Sequence[Candidates], windows: Sequence[Window], period: int | None) -> Candidates:
    """Each window's suppressed boxes on the canvas, with the pieces of one defect joined.

    On a ring's strip, `period` columns are one turn, and a box across 0° runs on past them.
    The best score comes first.
    """
    frames = np.array([(x, y, x + w, y + h) for x, y, w, h in windows], np.float32).reshape(-1, 4)
    boxes = [rows.copy() for rows in found]
    for rows, frame in zip(boxes, frames, strict=True):
        low, high = np.tile(frame[:2], 2), np.tile(frame[2:], 2)
        rows[:, :4] = (rows[:, :4] + low).clip(low, high)
    links: dict[Piece, list[tuple[Piece, int]]] = defaultdict(list)
    busy = [index for index, rows in enumerate(boxes) if len(rows)]
    for a, b in combinations_with_replacement(busy, 2):
        for shift in ([0] if a != b else []) + ([-period] if period else []):
            move = np.array([shift, 0, shift, 0, 0, 0], np.float32)
            for i, j in _matches(boxes[a], frames[a], boxes[b] + move, frames[b] + move[:4]):
                links[a, i].append(((b, j), shift))
                links[b, j].append(((a, i), -shift))
    merged, seen = [], set[Piece]()
    for start in ((index, row) for index in busy for row in range(len(boxes[index]))):
        if start not in seen:
            shifts = _connected(start, links)
            seen.update(shifts)
            pieces = np.array([boxes[w][i] + [s, 0, s, 0, 0, 0] for (w, i), s in shifts.items()])
            merged.append(_joined(pieces, period))
    rows = np.array(merged, np.float32).reshape(-1, 6)
    return rows[np.argsort(-rows[:, 4], kind="stable")]


def _matches(
    a: Candidates, a_frame: NDArray[Any], b: Candidates, b_frame: NDArray[Any]
) -> Iterator[tuple[int, int]]:
    """The pairs that show one defect where two windows overlap. A box is in one pair at most."""
    low, high = np.maximum(a_frame[:2], b_frame[:2]), np.minimum(a_frame[2:], b_frame[2:])
    if (high <= low).any():
        return
    a_seen, b_seen = (rows[:, :4].clip(np.tile(low, 2), np.tile(high, 2)) for rows in (a, b))
    iou = overlaps(a_seen, b_seen)
    a_cut, b_cut = _is_cut(a, a_frame, b_frame)[:, None], _is_cut(b, b_frame, a_frame)
    smaller = np.minimum(_areas(a_seen)[:, None], _areas(b_seen))
    inside = _common_areas(a_seen, b_seen) > 0.6 * smaller
    # The two halves of a long diagonal scratch share only a corner of their boxes.
    same = (iou > 0.4) | (inside & (a_cut | b_cut)) | ((iou > 0) & a_cut & b_cut)
    same &= (a[:, 5:] == b[:, 5]) & ((a[:, 4:5] >= SCORE_FLOOR) == (b[:, 4] >= SCORE_FLOOR))
    affinity = np.where(same, iou * np.sqrt(a[:, 4:5] * b[:, 4]), 0)
    while affinity.any():
        i, j = divmod(int(affinity.argmax()), len(b))
        affinity[i], affinity[:, j] = 0, 0
        yield i, j


def _is_cut(rows: Candidates, frame: NDArray[Any], other: NDArray[Any]) -> NDArray[np.bool_]:
    """Which boxes end at an edge of their window that the other window sees past."""
    sees_past = np.concatenate([other[:2] < frame[:2], other[2:] > frame[2:]])
    return ((np.abs(rows[:, :4] - frame) < _EDGE_PX) & sees_past).any(1)


def _connected(start: Piece, links: dict[Piece, list[tuple[Piece, int]]]) -> dict[Piece, int]:
    """The pieces linked to `start`, each with the shift that lays it beside `start`."""
    shifts, waiting = {start: 0}, [start]
    while waiting:
        piece = waiting.pop()
        for other, shift in links.get(piece, ()):
            if other not in shifts:
                shifts[other] = shifts[piece] + shift
                waiting.append(other)
    return shifts


def _joined(pieces: NDArray[Any], period: int | None) -> list[float]:
    (left, top), (right, bottom) = pieces[:, :2].min(0), pieces[:, 2:4].max(0)
    if period:
        left, right = left % period, left % period + min(right - left, period)
    return [left, top, right, bottom, pieces[:, 4].max(), pieces[0, 5]]


def _areas(boxes: NDArray[Any]) -> NDArray[Any]:
    return (boxes[:, 2] - boxes[:, 0]) * (boxes[:, 3] - boxes[:, 1])


def _common_areas(a: NDArray[Any], b: NDArray[Any]) -> NDArray[Any]:
    sides = np.minimum(a[:, None, 2:4], b[:, 2:4]) - np.maximum(a[:, None, :2], b[:, :2])
    return sides.clip(0).prod(2)
