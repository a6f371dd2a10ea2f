import time
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest

from builders import shot
from log_builders import inspection, scratched
from ringsight.domain.records import EVERYTHING
from ringsight.files.images import read_image
from ringsight.store import archive
from ringsight.store.retention import GB

FRAME = np.random.default_rng(0).integers(0, 256, (61, 83), np.uint8)
FRAME_GB = 5400 / GB
"""Somewhat more than one such file."""


@pytest.fixture
def keep(store, version):
    def record(*shots, days_ago=0, frame=FRAME, **others):
        when = datetime.now(UTC) - timedelta(days_ago)
        part = inspection(version, *shots, time=when, **others)
        return store.log.record(part, [frame] * len(part.shots))

    return record


def configure(store, **changes):
    store.settings.change(store.settings.current.changed(**changes))


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def kept(store):
    return sorted(row.id for row in store.log.rows(EVERYTHING) if store.images.of(row.id))


@pytest.mark.parametrize("hurry_bytes", [archive.HURRY_BYTES, 0])
@pytest.mark.parametrize("frame", [FRAME, np.dstack([FRAME, ~FRAME, FRAME])[:, ::2]])
def test_every_frame_of_a_reject_is_kept_losslessly(store, keep, monkeypatch, hurry_bytes, frame):
    monkeypatch.setattr(archive, "HURRY_BYTES", hurry_bytes)
    keys = [keep(scratched(), shot(), frame=frame), keep(shot(error="dark"), frame=frame)]
    store.images.flush()
    paths = [path for key in keys for path in store.images.of(key).values()]
    assert len(paths) == 3
    assert all(np.array_equal(read_image(path), frame) for path in paths)


@pytest.mark.parametrize(("share", "expected"), [(0, 0), (0.25, 5), (1, 20)])
def test_a_share_of_passes_is_kept(store, keep, share, expected):
    configure(store, pass_share=share)
    for _ in range(20):
        keep()
    store.images.flush()
    assert len(kept(store)) == len(store.log.with_images(EVERYTHING, 100)) == expected


def test_closing_writes_what_is_waiting(store, keep):
    for _ in range(10):
        keep(scratched())
    store.close()
    assert len(list(store.images.folder.rglob("*.png"))) == 10


def test_a_blocked_folder_is_reported_and_loses_no_frame(store, keep, monkeypatch):
    monkeypatch.setattr(archive, "RETRY_S", 0.02)
    store.images.folder.write_text("in the way")
    key = keep(scratched())
    store.images.flush()
    assert "Images cannot be saved" in store.images.problem
    store.images.folder.unlink()
    wait_until(lambda: store.images.problem is None)
    assert kept(store) == [key]


def test_passes_expire_before_rejects(store, keep):
    configure(store, pass_share=1)
    keys = [keep(days_ago=40), keep(scratched(), days_ago=400)]
    keys += [keep(days_ago=20), keep(scratched(), days_ago=40)]
    store.images.flush()
    wait_until(lambda: kept(store) == keys[2:])
    assert store.log.counts(EVERYTHING).total == 4


def test_space_is_taken_from_passes_then_simulated_then_real_rejects(store, keep):
    configure(store, pass_share=1, max_images_gb=3 * FRAME_GB)
    real, simulated, _ = keep(scratched(), days_ago=9), keep(scratched(), simulated=True), keep()
    newer = []
    for older in ([real, simulated], [real], []):
        newer.append(keep(scratched()))
        store.images.flush()
        wait_until(lambda older=older: kept(store) == older + newer)


def test_a_full_disk_spares_reviewed_images_and_other_files(store, keep):
    reviewed, replaced, plain = (keep(scratched()) for _ in range(3))
    store.images.flush()
    paths = {key: store.images.of(key)[0] for key in (reviewed, replaced, plain)}
    store.images.pin(paths[reviewed])
    paths[replaced].write_text("a note under our name")
    (stranger := paths[plain].with_name("120000-9-0-FAIL.png")).write_text("not ours")
    configure(store, min_free_gb=1e6)
    keep(scratched())
    store.images.flush()
    wait_until(lambda: kept(store) == [reviewed])
    assert set(store.images.folder.rglob("*.png")) == {paths[reviewed], paths[replaced], stranger}
    assert store.log.counts(EVERYTHING).total == 4
