"""Training and validation windows, cut from canvases."""

import random
from typing import Any

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch.utils.data import Dataset
from ultralytics.data import YOLODataset

from ringsight.offline.training.canvases import LEAST_SEEN, Canvas, extent_px
from ringsight.offline.training.grafts import LONGEST_PX, lift_grafts
from ringsight.offline.training.plan import Plan
from ringsight.offline.training.transplants import is_stout, transplant

MAX_WINDOWS_AN_EPOCH = 2048
"""Keeps checkpoints and curve points minutes apart, however large the data is."""
_MAX_VALIDATION_WINDOWS = 512
_THINNEST_BOX_PX = 12
_FILL = (114, 114, 114)
_OCTAGON = np.exp(np.arange(8) * np.pi / 4 * 1j).view(float).reshape(8, 2)

Spot = tuple[int, float, float]
"""A canvas's index and a point on it."""
Patch = tuple[NDArray[Any], list[list[float]]]
"""Pixels, and a row of class, x1, y1, x2, y2 for each defect in them."""


class Windows(Dataset[dict[str, Any]]):
    """What both kinds of window share: the cutting, and Ultralytics' sample format."""

    collate_fn = staticmethod(YOLODataset.collate_fn)

    def __init__(self, canvases: list[Canvas], plan: Plan) -> None:
        self.canvases, self.plan = canvases, plan
        self.side_px = plan.window_px
        self.sizes = [np.array(canvas.pixels().shape[1::-1]) for canvas in canvases]
        self.defects: list[Spot] = [
            _spot_at(index, polygon.mean(0))
            for index, canvas in enumerate(canvases)
            for _, polygon in canvas.outlines
        ]
        self.cover = sum(max(1, round(size.prod() / plan.window_px**2)) for size in self.sizes)

    def _shift(
        self, spot: Spot, to: NDArray[Any], size: NDArray[Any], turn: NDArray[Any]
    ) -> NDArray[Any]:
        """What brings `spot` as near `to` as the canvas allows without a border."""
        far = turn @ self.sizes[spot[0]]
        flush = -np.minimum(far, 0), size - np.maximum(far, 0)
        return np.clip(to - turn @ spot[1:], np.minimum(*flush), np.maximum(*flush))

    def _cut(self, spot: Spot, to: NDArray[Any], size: NDArray[Any], turn: NDArray[Any]) -> Patch:
        canvas, shift = self.canvases[spot[0]], self._shift(spot, to, size, turn)
        # warpAffine counts from pixel centres, and labels from pixel corners.
        matrix = np.column_stack([turn, shift + turn @ [0.5, 0.5] - 0.5])
        width, height = map(int, size)
        # Bilinear would blur what the line shows sharp, and fine textures would then be missed.
        pixels = cv2.warpAffine(
            canvas.pixels(), matrix, (width, height), flags=cv2.INTER_CUBIC, borderValue=_FILL
        )
        frame = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
        boxes = []
        for label, polygon in canvas.outlines:
            moved = (polygon @ turn.T + shift).astype(np.float32)
            area, seen = cv2.intersectConvexConvex(moved, frame)
            if area > LEAST_SEEN * cv2.contourArea(moved):
                low, high = seen.reshape(-1, 2).min(0), seen.reshape(-1, 2).max(0)
                if (high - low).min() >= 2:
                    # A hair's shift ruins a thin box's IoU, and the score that is learnt from it.
                    least = min(_THINNEST_BOX_PX, (high - low).max() / 5)
                    grow = np.maximum(least - (high - low), 0) / 2
                    boxes.append([label, *(low - grow).clip(0), *np.minimum(high + grow, size)])
        return np.atleast_3d(pixels), boxes

    @staticmethod
    def _sample(pixels: NDArray[Any], boxes: list[list[float]]) -> dict[str, Any]:
        side = len(pixels)
        rows = torch.tensor(boxes, dtype=torch.float32).reshape(-1, 5)
        low, high = rows[:, 1:3] / side, rows[:, 3:] / side
        return {
            "img": torch.from_numpy(pixels).expand(-1, -1, 3).flip(2).permute(2, 0, 1),
            "cls": rows[:, :1],
            "bboxes": torch.cat([(low + high) / 2, high - low], 1),
            "batch_idx": torch.zeros(len(rows)),
            "im_file": "",
            "ori_shape": (side, side),
            "ratio_pad": ((1.0, 1.0), (0, 0)),
        }


class TrainingWindows(Windows):
    """Random windows, most of them on a defect or on a spot that once fooled the network."""

    def __init__(self, canvases: list[Canvas], plan: Plan) -> None:
        super().__init__(canvases, plan)
        self.mosaic = True
        self.lures: list[Spot] = []
        # Each octave of length is drawn about as often, however rare its defects are.
        lengths = [extent_px(shape) for c in canvases for _, shape in c.outlines]
        octaves = np.log2(np.clip(lengths, 8, plan.window_px)).astype(int)
        self._odds = np.cumsum(1 / (np.bincount(octaves)[octaves] + len(octaves) / 20))
        self.large = self.cover > 2 * len(canvases)
        self._grafts = lift_grafts(canvases) if self.large else []
        self._large_defects = [
            (canvas, label, polygon)
            for canvas in canvases
            for label, polygon in canvas.outlines
            if extent_px(polygon) > LONGEST_PX and is_stout(polygon)
        ]
        self._good: dict[tuple[int, ...], list[int]] = {}
        for index, canvas in enumerate(canvases):
            if not canvas.outlines:
                self._good.setdefault(tuple(self.sizes[index]), []).append(index)

    def __len__(self) -> int:
        return -(-min(self.cover, MAX_WINDOWS_AN_EPOCH) // self.plan.batch) * self.plan.batch

    def __getitem__(self, index: int) -> dict[str, Any]:
        side = self.side_px
        zoom = side / self.plan.window_px
        zoom *= (1 + self.plan.scale_jitter) ** random.uniform(-1, 1)
        cuts = [[0, side], [0, side]]
        if self.mosaic and random.random() < 0.5:
            cuts = [[0, random.randint(side // 4, side * 3 // 4), side] for _ in "xy"]
        pixels = np.empty((side, side, 3), np.uint8)
        boxes = []
        for left, right in zip(cuts[0], cuts[0][1:], strict=False):
            for top, bottom in zip(cuts[1], cuts[1][1:], strict=False):
                size = np.array([right - left, bottom - top])
                to = size * [random.uniform(0.05, 0.95), random.uniform(0.05, 0.95)]
                patch, found = self._patch(to, size, self._turn(zoom))
                pixels[top:bottom, left:right] = _relit(patch)
                boxes += [[c, a + left, b + top, x + left, y + top] for c, a, b, x, y in found]
        return self._sample(pixels, boxes)

    def _patch(self, to: NDArray[Any], size: NDArray[Any], turn: NDArray[Any]) -> Patch:
        draw = random.random() if self.large and self.defects else 1
        if draw < 0.25:
            spot = self.defects[np.searchsorted(self._odds, random.random() * self._odds[-1])]
        elif draw < 0.55:
            return self._on_a_good_part(to, size, turn)
        elif draw < 0.8 and self.lures:
            return self._on_a_lure(to, size, turn)
        else:
            index = random.randrange(len(self.canvases))
            spot = _spot_at(index, self.sizes[index] * [random.random(), random.random()])
        return self._cut(spot, to, size, turn)

    def _on_a_good_part(self, to: NDArray[Any], size: NDArray[Any], turn: NDArray[Any]) -> Patch:
        """The place of a defect, seen on a good part. Mostly, some defect is laid there."""
        place = random.choice(self.defects)
        if not (spot := self._near(place, 12, 6)):
            return self._cut(place, to, size, turn)
        pixels, at = self._surface(spot, to, size, turn)
        draw = random.random()
        degrees = 90 if self.plan.quarter_turns or len(self.plan.classes) == 1 else 30
        row = None
        if draw < 0.25 and self._large_defects:
            canvas, label, polygon = random.choice(self._large_defects)
            box = transplant(canvas.pixels(), polygon, pixels, at, degrees)
            row = box and [label, *box]
        elif draw < 0.7 and self._grafts:
            row = random.choice(self._grafts).lay(pixels, at, degrees)
        return pixels, [row] if row else []

    def _on_a_lure(self, to: NDArray[Any], size: NDArray[Any], turn: NDArray[Any]) -> Patch:
        """Where it lies, or moved to another good part."""
        lure = random.choice(self.lures)
        canvas = self.canvases[lure[0]]
        if canvas.outlines or random.random() > 0.35 or not (spot := self._near(lure, 60, 20)):
            return self._cut(lure, to, size, turn)
        pixels, at = self._surface(spot, to, size, turn)
        transplant(canvas.pixels(), _OCTAGON * random.uniform(14, 36) + lure[1:], pixels, at, 90)
        return pixels, []

    def _surface(
        self, spot: Spot, to: NDArray[Any], size: NDArray[Any], turn: NDArray[Any]
    ) -> tuple[NDArray[Any], NDArray[Any]]:
        """The pixels round a spot of a good part, and where in them it lies."""
        pixels, _ = self._cut(spot, to, size, turn)
        return pixels, turn @ spot[1:] + self._shift(spot, to, size, turn)

    def _near(self, spot: Spot, across_px: float, down_px: float) -> Spot | None:
        """About the same place on any good part of the same camera."""
        index, x, y = spot
        if not (good := self._good.get(tuple(self.sizes[index]))):
            return None
        return random.choice(good), random.gauss(x, across_px), random.gauss(y, down_px)

    def _turn(self, zoom: float) -> NDArray[np.float64]:
        stretch = (1 + self.plan.scale_jitter / 3) ** random.uniform(-1, 1)
        signs = (1,) if self.plan.no_flips else (-1, 1)
        turn = np.diag([random.choice(signs) * zoom * s for s in (stretch, 1 / stretch)])
        return turn[::-1] if self.plan.quarter_turns and random.random() < 0.5 else turn


class ValidationWindows(Windows):
    """The same windows each time, for the curves. A model's figures come from whole images."""

    def __init__(self, canvases: list[Canvas], plan: Plan) -> None:
        super().__init__(canvases, plan)
        chance = random.Random(0)
        self.spots = [
            _spot_at(
                index, canvas.outlines[0][1].mean(0) if canvas.outlines else size * chance.random()
            )
            for index, (canvas, size) in enumerate(zip(canvases, self.sizes, strict=True))
        ]
        self.spots = chance.sample(self.spots, min(len(self.spots), _MAX_VALIDATION_WINDOWS))

    def __len__(self) -> int:
        return len(self.spots)

    def __getitem__(self, index: int) -> dict[str, Any]:
        size, turn = np.full(2, self.side_px), np.eye(2) * self.side_px / self.plan.window_px
        return self._sample(*self._cut(self.spots[index], size / 2, size, turn))


def _spot_at(index: int, point: NDArray[Any]) -> Spot:
    return index, point[0], point[1]


def _relit(patch: NDArray[Any]) -> NDArray[Any]:
    """Under another focus, exposure and tint."""
    sharper = random.uniform(-0.7, 0.5)
    patch = cv2.addWeighted(patch, 1 + sharper, cv2.GaussianBlur(patch, (3, 3), 0.7), -sharper, 0)
    tint = np.array([1.06 ** random.uniform(-1, 1) for _ in np.atleast_3d(patch)[0, 0]])
    levels = np.linspace(0, 1, 256)[:, None, None] ** (1.25 ** random.uniform(-1, 1)) * tint
    levels = levels * 1.3 ** random.uniform(-1, 1) + random.uniform(-0.05, 0.05)
    return np.atleast_3d(cv2.LUT(patch, (levels.clip(0, 1) * 255).round().astype(np.uint8)))
