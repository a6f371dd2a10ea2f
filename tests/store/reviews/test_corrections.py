import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from ringsight.domain.correction import Correction, MarkedBox
from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Verdict
from ringsight.store.reviews import Corrections

NOW = datetime(2026, 3, 1, 8, 30, tzinfo=UTC)


def test_a_correction_opens_whole_after_a_restart():
    marks = (MarkedBox("划痕'; --", (1.25, 2.0, 30.5, 40.0)),)
    path = "/lot 7/\udcff.png"
    given = Correction(True, marks, NOW, "Zoë", path, Verdict.PASS, "No defect", "abc", 7, 4)
    with Corrections() as corrections:
        corrections.save("a", Correction(False, (), NOW))
        corrections.save("a", given)
        corrections.save("b", Correction(False, (), NOW))
        corrections.save("c", given)
        corrections.remove("c")
    with Corrections() as corrections:
        assert corrections.all() == {"a": given, "b": Correction(False, (), NOW)}


def test_a_logged_part_is_bad_by_one_frame_and_good_only_by_all():
    calls = {1: [False, True], 2: [False, False], 3: [False], 4: [True]}
    with Corrections() as corrections:
        corrections.save("a file", Correction(True, (), NOW))
        for part, frames in calls.items():
            for index, bad in enumerate(frames):
                corrections.save(f"{part} {index}", Correction(bad, (), NOW, part=part, frames=2))
        assert corrections.logged_truths() == {1: True, 2: False, 4: True}


def test_a_newer_format_is_refused_and_left_as_it_is(home):
    Corrections().close()
    with closing(sqlite3.connect(home / "reviews.db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = (home / "reviews.db").read_bytes()
    with pytest.raises(RingsightError, match="newer release"):
        Corrections()
    assert (home / "reviews.db").read_bytes() == before
