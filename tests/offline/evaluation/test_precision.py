from pathlib import Path

import numpy as np
import pytest
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from builders import detection, shot
from ringsight.domain.recipe import Station
from ringsight.domain.standard import Rule, Standard
from ringsight.offline.evaluation.mistakes import Kind, Result, confusion, worst_mistakes
from ringsight.offline.evaluation.precision import score_class
from ringsight.offline.labels import Label, Sample

NAMES = ("dent", "pit", "scratch")
STANDARD = Standard(classes={name: Rule(score=0.5) for name in NAMES})
HERE, THERE = (0, 0, 20, 20), (50, 50, 70, 70)


def random_images(seed):
    rng = np.random.default_rng(seed)

    def box():
        corner = rng.uniform(0, 60, 2)
        return np.array([*corner, *(corner + rng.uniform(20, 60, 2))])

    for number in range(25):
        labels = [Label.of_box(rng.choice(NAMES), tuple(box())) for _ in range(rng.integers(5))]
        near = [(t.name, t.box + rng.normal(0, 2.5, 4), 1) for t in labels * rng.integers(3)]
        stray = [(rng.choice(NAMES), box(), 0.6) for _ in range(400 if number == 0 else 3)]
        scored = [(n, round(rng.uniform(0.01, top), 2), b) for n, b, top in near + stray]
        yield labels, [detection(name, score, box=tuple(b)) for name, score, b in scored]


def coco_row(image, name, box, **more):
    x1, y1, x2, y2 = box
    row = {"image_id": image, "category_id": NAMES.index(name), "bbox": [x1, y1, x2 - x1, y2 - y1]}
    return row | {"area": (x2 - x1) * (y2 - y1), "iscrowd": 0} | more


@pytest.mark.parametrize("seed", range(3))
def test_average_precision_is_pycocotools(seed):
    images = list(random_images(seed))
    labels = [(i, label) for i, image in enumerate(images) for label in image[0]]
    truth = COCO()
    truth.dataset = {
        "info": {},
        "images": [{"id": i} for i in range(len(images))],
        "categories": [{"id": i} for i in range(len(NAMES))],
        "annotations": [coco_row(i, t.name, t.box, id=n) for n, (i, t) in enumerate(labels, 1)],
    }
    truth.createIndex()
    rows = [
        coco_row(i, d.label, d.box, score=d.score) for i, im in enumerate(images) for d in im[1]
    ]
    theirs = COCOeval(truth, truth.loadRes(rows), "bbox")
    theirs.evaluate()
    theirs.accumulate()
    for index, name in enumerate(NAMES):
        ours, curves = score_class(name, images, 0.5), theirs.eval["precision"][:, :, index, 0, -1]
        assert 0.05 < ours.ap50 < 0.95
        assert (ours.ap50, ours.ap) == pytest.approx((curves[0].mean(), curves.mean()), abs=1e-9)


def test_precision_and_recall_are_at_the_standards_score():
    labels = [Label.of_box("Dent", HERE), Label.of_box("Dent", THERE)]
    found = [detection("dent", s, box=b) for s, b in ((0.9, HERE), (0.8, HERE), (0.3, THERE))]
    score = score_class("dent", [(labels, found)], 0.5)
    assert (score.precision, score.recall, score.f1) == (0.5, 0.5, 0.5)
    assert (score.best_f1, score.best_f1_score) == (0.8, 0.3)
    assert score_class("dent", [(labels, [])], 0.5).ap50 == 0


def result(labels, found, **others):
    sample = Sample(Path(), tuple(Label.of_box(*label) for label in labels), bool(labels))
    detections = (detection(name, score, box=box) for name, score, box in found)
    return Result(sample, Station(name="Top"), shot(*detections, **others))


def test_mistakes_come_gravest_first_and_fill_the_confusion_matrix():
    results = [
        result([("dent", HERE)], [("dent", 0.6, HERE), ("pit", 0.9, HERE)]),
        result([("dent", HERE)], [("dent", 0.9, HERE)]),
        result([("dent", HERE)], [("pit", 0.9, HERE)]),
        result([], [("scratch", 0.7, THERE)]),
        result([("pit", HERE)], [("pit", 0.4, HERE)]),
        result([("pit", HERE)], [], error="The frame is dark"),
    ]
    mistakes = worst_mistakes(results, [r.sample.bad for r in results], STANDARD)
    kinds = [Kind.ESCAPE, Kind.FALSE_REJECT, Kind.ERROR, Kind.WRONG_CLASS, Kind.EXTRA]
    assert [mistake.kind for mistake in mistakes] == kinds
    expected = [[2, 1, 0, 0], [0, 0, 0, 2], [0, 0, 0, 0], [0, 1, 1, 0]]
    assert confusion(results, STANDARD, NAMES).tolist() == expected
