from pathlib import Path

import pytest

from builders import shot
from ringsight.domain.optics import Scale, Zone
from ringsight.domain.recipe import Station
from ringsight.domain.standard import Override, Rule, Standard
from ringsight.offline.labels import Label, Sample
from ringsight.offline.tuning.truths import labelled_truth

SCALE = Scale(x_mm_per_px=0.01, y_mm_per_px=0.01)
STANDARD = Standard(
    classes={"dent": Rule(length_mm=0.5), "scratch": Rule(length_mm=1, width_mm=0.1)},
    overrides=(Override(label="dent", zone="Rim", length_mm=0.1),),
)


def diamond(name, size_px, x=500):
    r = size_px / 2**0.5
    return Label(name, ((x - r, 500), (x, 500 - r), (x + r, 500), (x, 500 + r)))


@pytest.mark.parametrize(
    ("label", "bad"),
    [
        (diamond("Dent", 45), False),
        (diamond("dent", 55), True),
        (diamond("dent", 45, x=950), True),
        (diamond("crack", 5), True),
        (Label("scratch", ((0, 0), (300, 300), (303, 297), (3, -3))), False),
        (Label.of_box("scratch", (0, 0, 300, 300)), True),
        (Label.of_box("dent", (0, 0, 30, 30)), False),
        (Label.of_box("dent", (0, 0, 40, 40)), True),
        (Label("scratch", ((0, 0), (300, 0))), True),
    ],
)
def test_labels_are_judged_in_millimetres(label, bad):
    station = Station(name="Top", scale=SCALE, zones=(Zone(name="Rim", radii=(0.85, 1)),))
    sample = Sample(Path("a.png"), (label,), True)
    assert labelled_truth(sample, shot(ring=(500, 500, 500)), station, STANDARD) is bad


def test_without_a_scale_every_labelled_defect_is_bad():
    sample = Sample(Path("a.png"), (diamond("dent", 5),), True)
    assert labelled_truth(sample, shot(), Station(name="Top"), STANDARD) is True


def test_a_stated_verdict_stands_and_no_label_is_no_truth():
    station = Station(name="Top", scale=SCALE)
    stated = Sample(Path("a.png"), (diamond("dent", 5),), True, stated=True)
    assert labelled_truth(stated, shot(), station, STANDARD) is True
    assert labelled_truth(Sample(Path("a.png")), shot(), station, STANDARD) is None
