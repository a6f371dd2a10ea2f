"""Logs as each released format left them. They are never rewritten, and must always open whole.

After adding a migration, run this file as a script to add the new format's sample.
"""

import shutil
import sys
import tempfile
from datetime import time, timedelta
from pathlib import Path

import pytest

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parents[1]))

from builders import detection, shot
from log_builders import NOON, STANDARD, inspection, ring_recipe, scratched
from ringsight.domain.inspection import Purpose
from ringsight.domain.plant import Shift
from ringsight.domain.records import EVERYTHING, Counts, PartFilter
from ringsight.domain.standard import Rule
from ringsight.store import Store
from ringsight.store.backup import back_up
from ringsight.store.store import MIGRATIONS

SAMPLES = Path(__file__).with_name("formats")
NEWEST = SAMPLES / f"{max(script.name[1:5] for script in MIGRATIONS.glob('v*.py'))}.db"
STRICTER = STANDARD.with_rule("dent", Rule(score=0.3))
SHIFTS = (Shift(name="白班", start=time(8)), Shift(name="夜班", start=time(20)))


def sample_parts(first, second):
    dent = shot(detection("dent", 0.4, 0.6, 0.5), station="Bore", model_hash="5f3a", engine="CPU")
    return [
        inspection(first, scratched(angle_deg=100, radius=0.91), dent, lot="批次 1", cycle_ms=80),
        inspection(first, scratched(0.5), part_id=2, lot="批次 1", cycle_ms=90),
        inspection(second, dent, part_id=3, time=NOON + timedelta(days=1), cycle_ms=100),
        inspection(second, shot(error="The frame is too dark"), part_id=4),
        inspection(second, part_id=5, simulated=True),
        inspection(second, scratched(), part_id=6, purpose=Purpose.CHALLENGE),
    ]


def write_sample(path):
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder)) as store:
        first = store.recipes.adopt(ring_recipe())
        store.accounts.create("Engineer", "sample password")
        second = store.recipes.release(ring_recipe(standard=STRICTER), "Catch fainter dents")
        store.settings.change(store.settings.current.changed(shifts=SHIFTS))
        for part in sample_parts(first, second):
            store.log.record(part)
        store.alarms.acknowledge(store.alarms.add("camera", "Station 2 camera lost"))
        store.checks.add(False, "The bad master passed", simulated=False)
        back_up(store.folder, path)


def test_the_current_format_has_a_sample():
    assert NEWEST.is_file()


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.db")), ids=lambda path: path.stem)
def test_a_released_format_opens_whole(sample, home):
    shutil.copy(sample, home / "log.db")
    with Store(home, writable=False) as reader:
        assert reader.log.counts(EVERYTHING).total == 6
    with Store(home) as store:
        second, first = store.recipes.versions("6204 ring")
        assert (first.standard, second.standard, second.author) == (STANDARD, STRICTER, "Engineer")
        parts = sample_parts(first, second)
        assert [store.log.part(key) for key in range(1, 7)] == parts
        assert store.settings.current.shifts == SHIFTS
        assert store.alarms.latest()[0].acknowledged_by == "Engineer"
        assert not store.checks.latest()[0].good
        assert len(store.audit.latest()) == 6
        store.accounts.login("Engineer", "sample password")

        figures = store.statistics(PartFilter())
        assert figures.total == Counts(1, 2, 1)
        assert figures.cycle_ms.percentile(50) == pytest.approx(90, rel=0.012)
        scratches = next(found for found in figures.classes if found.label == "scratch")
        assert scratches.sizes["length_mm"].percentile(100) == pytest.approx(2, rel=0.06)
        assert scratches.places[6, 45] == 1
        store.log.record(parts[0])
        assert store.log.counts(EVERYTHING).total == 7


if __name__ == "__main__":
    write_sample(NEWEST)
