from types import SimpleNamespace

import pytest
import torch
from ultralytics.utils.tal import make_anchors

from ringsight.domain.architecture import Architecture
from ringsight.offline.training import precision
from ringsight.offline.training.assigning import Assigner
from ringsight.offline.training.losses import Loss

STRIDES = (8, 16, 32)
COLUMNS = 16
"""Of the finest level, on a sheet of two windows of 64 px."""
PIT = [[24.0, 24, 20, 20]]


def network_of(classes):
    network = precision.Learner(Architecture(), classes)
    network.args = SimpleNamespace(box=7.5, cls=0.5, dfl=1.5)
    return network


def sheet_with(boxes):
    rows = torch.tensor(boxes).reshape(-1, 4)
    return {
        "img": torch.rand(1, 3, 64, 128),
        "batch_idx": torch.zeros(len(rows)),
        "cls": torch.zeros(len(rows), 1),
        "bboxes": rows / torch.tensor([128, 64] * 2),
    }


def pulls(scores, boxes, classes=1):
    """How the verdict term alone would move each logit of the finest level, by y and x."""
    network, batch = network_of(classes), sheet_with(boxes)
    feats = [torch.zeros(1, 1, 64 // stride, 128 // stride) for stride in STRIDES]
    logits = torch.full((1, classes, 168), -20.0)
    for (y, x), logit in scores.items():
        logits[0, 0, y * COLUMNS + x] = logit
    preds = {"scores": logits.requires_grad_(), "boxes": torch.zeros(1, 64, 168), "feats": feats}
    added = Loss(network, 64)(preds, batch)[0] - Loss(network, None)(preds, batch)[0]
    return -torch.autograd.grad(added.sum(), logits)[0][0, 0, :128].view(-1, COLUMNS)


def test_only_the_best_cell_of_a_defect_is_raised():
    moves = pulls({(2, 2): -3.0, (2, 3): -4.0}, PIT)
    assert (moves.abs() > 0.01).nonzero().tolist() == [[2, 2]]
    assert moves[2, 2] > 0


@pytest.mark.parametrize("boxes", [[], PIT])
def test_each_window_lowers_its_strongest_stray_most(boxes):
    moves = pulls({(6, 6): 3.0, (7, 0): -1.0, (4, 12): -1.0}, boxes)
    assert moves[6, 6] < moves[4, 12] < 10 * moves[7, 0] < 0


def test_several_classes_learn_without_the_verdict_term():
    assert pulls({(2, 2): -3.0, (6, 6): 3.0}, PIT, classes=2).abs().max() < 1e-4


def test_the_loss_stays_whole_and_much_the_same_in_mixed_precision(monkeypatch):
    torch.manual_seed(0)
    network, batch, losses = network_of(1).eval(), sheet_with(PIT), []
    network.model[-1].training = True  # Raw outputs, with no chance in the attention.
    for quick in (False, True):
        monkeypatch.setattr(precision, "quick_cpu", lambda _, quick=quick: quick)
        losses.append(network(batch)[0].detach())
    assert losses[1].dtype == torch.float32
    assert losses[1].tolist() == pytest.approx(losses[0].tolist(), rel=0.1)
    assert not torch.equal(*losses)


@pytest.mark.parametrize(
    ("width", "height", "stride", "score"),
    [(20, 20, 8, 0.9), (30, 200, 8, 0.81), (60, 100, 16, 0.81), (200, 200, 32, 0.81)],
)
def test_large_boxes_go_to_silent_coarse_levels_and_small_ones_score_higher(
    width, height, stride, score
):
    cells, strides = make_anchors([torch.zeros(1, 1, n, n) for n in (28, 14, 7)], [8, 16, 32])
    box = torch.tensor([[[10.0, 10, 10 + width, 10 + height]]])
    middle = box.view(2, 2).mean(0).repeat(2)
    found = (middle + 0.9 * (box - middle)).expand(1, len(cells), 4)
    scores = 0.5 * (strides == 8)[None]
    inputs = scores, found, cells * strides, torch.zeros(1, 1, 1), box, torch.ones(1, 1, 1)
    taught = Assigner(1, [8, 16, 32])(*inputs)[2][0]
    assert strides[taught > 0].min() == stride
    assert taught.max() == pytest.approx(score, abs=0.01)
