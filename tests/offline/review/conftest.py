from pathlib import Path

import pytest

from builders import shot
from ringsight.domain.judging import judge
from ringsight.domain.standard import Rule, Standard
from ringsight.offline.labels import Label, Sample
from ringsight.offline.review.findings import findings
from ringsight.offline.review.items import Item
from ringsight.store import Store

STANDARD = Standard(classes={"scratch": Rule(score=0.5, length_mm=1), "dent": Rule(score=0.5)})


@pytest.fixture
def judged():
    """Builds an item under STANDARD. `labels` are class names; None means no label file."""

    def build(name, *detections, labels=None, error=None):
        shots = [shot(*detections, error=error)]
        (finding,) = findings(shots, STANDARD, judge(shots, STANDARD))
        boxes = tuple(Label.of_box(label, (1, 2, 8, 9)) for label in labels or ())
        sample = Sample(Path(name), boxes, None if labels is None else bool(labels))
        return Item(Path(name), name, name, finding, sample, done=True)

    return build


@pytest.fixture
def store(home):
    with Store(home) as opened:
        yield opened
