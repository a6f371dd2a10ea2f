import random

import numpy as np
import pytest
import torch
from torch import nn

from ringsight.offline.training.canvases import load_canvases, save_canvases
from ringsight.offline.training.mining import find_lures
from ringsight.offline.training.muon import Muon
from ringsight.offline.training.plan import Plan
from ringsight.offline.training.sheets import joined
from ringsight.offline.training.windows import TrainingWindows, ValidationWindows

PLAN = Plan(classes=("spot",), window_px=96, quarter_turns=True)


@pytest.fixture
def canvases(tmp_path):
    pixels = np.zeros((200, 300), np.uint8)
    pixels[60:80, 100:140] = 255
    outline = np.array([[100, 60], [140, 60], [140, 80], [100, 80]], np.float32)
    save_canvases(tmp_path, [(pixels, [(0, outline)])])
    return load_canvases(tmp_path)


@pytest.mark.parametrize("kind", [TrainingWindows, ValidationWindows])
def test_a_box_stays_on_its_defect_however_the_window_is_cut(canvases, kind):
    random.seed(0)
    windows, boxes = kind(canvases, PLAN), 0
    for _ in range(40):
        sample = windows[0]
        white = sample["img"][0].numpy() > 100
        for x, y, width, height in (sample["bboxes"] * 96).tolist():
            left, right = round(x - width / 2), round(x + width / 2)
            top, bottom = round(y - height / 2), round(y + height / 2)
            assert white[top:bottom, left:right].mean() > 0.75
            white[max(0, top - 1) : bottom + 1, max(0, left - 1) : right + 1] = False
            boxes += 1
        assert white.sum() < 0.25 * 800 * 1.7
    assert boxes >= 40


@pytest.mark.parametrize(("no_flips", "slopes"), [(True, {True}), (False, {True, False})])
def test_a_surface_keeps_its_direction_only_without_flips(tmp_path, no_flips, slopes):
    random.seed(0)
    save_canvases(tmp_path, [(np.tile(np.arange(200, dtype=np.uint8), (200, 1)), [])])
    windows = TrainingWindows(
        load_canvases(tmp_path), Plan(classes=("a",), window_px=96, no_flips=no_flips)
    )
    windows.mosaic = False
    rows = [windows[0]["img"][0, 48] for _ in range(20)]
    assert {bool(row[10] < row[80]) for row in rows} == slopes


def test_boxes_stay_on_their_defects_when_windows_are_joined(canvases):
    random.seed(0)
    windows = TrainingWindows(canvases, PLAN)
    batch = windows.collate_fn([windows[0] for _ in range(16)])
    sheets = joined(batch)
    assert sheets["img"].shape == (2, 3, 192, 384)

    def crops(batch):
        size = torch.tensor(batch["img"].shape[:1:-1])
        for index, box in zip(batch["batch_idx"], batch["bboxes"], strict=True):
            low, high = (((box[:2] + s * box[2:] / 2) * size + 0.501).int() for s in (-1, 1))
            yield batch["img"][int(index), :, low[1] : high[1], low[0] : high[0]].tolist()

    assert list(crops(sheets)) == list(crops(batch)) != []


class Proposals(nn.Module):
    """Scores the labelled defect, one strong stray with a neighbour, and one faint stray."""

    def __init__(self):
        super().__init__()
        rows = [
            [120, 70, 9, 9, 0.9],
            [250, 150, 9, 9, 0.5],
            [255, 150, 9, 9, 0.4],
            [9, 9, 9, 9, 0.01],
        ]
        self.rows = nn.Parameter(torch.tensor(rows).T[None])

    def fuse(self):
        return self

    def forward(self, image):
        return (self.rows.clone(),)


def test_only_strong_false_detections_become_lures(canvases):
    assert find_lures(Proposals(), canvases) == [(0, 250, 150)]


def test_a_mark_where_another_image_has_a_tiny_defect_is_no_lure(tmp_path):
    blank, pit = np.zeros((200, 300), np.uint8), np.array([[0, 0], [9, 0], [9, 9]], np.float32)
    save_canvases(tmp_path, [(blank, []), (blank, [(0, np.add(pit, (110, 60)))])])
    assert sorted(find_lures(Proposals(), load_canvases(tmp_path))) == [
        (0, 250, 150),
        (1, 250, 150),
    ]


def test_muon_fits_a_small_network():
    torch.manual_seed(0)
    network = nn.Sequential(nn.Conv2d(8, 16, 1, bias=False), nn.ReLU(), nn.Conv2d(16, 1, 1))
    inputs, optimizer, losses = torch.randn(64, 8, 1, 1), Muon(network, 0.03, 0), []
    for _ in range(60):
        optimizer.zero_grad()
        losses.append((network(inputs) - inputs[:, :1].abs()).square().mean())
        losses[-1].backward()
        optimizer.step()
    assert losses[-1] < losses[0] / 10
