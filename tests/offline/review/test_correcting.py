from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from builders import detection, shot, steel_plate
from ringsight.domain.correction import MarkedBox
from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Inspection, Verdict
from ringsight.domain.judging import judge
from ringsight.domain.recipe import Recipe, Station
from ringsight.domain.records import PartFilter
from ringsight.domain.standard import Standard
from ringsight.files.images import write_image
from ringsight.offline.labels import read_labelled
from ringsight.offline.review.correcting import Corrector
from ringsight.offline.review.exporting import export_corrections
from ringsight.offline.review.folder import FolderReview
from ringsight.offline.review.logged import LogReview
from ringsight.offline.review.query import Truths
from ringsight.store.reviews import Corrections

DENT = MarkedBox("dent", (20.0, 30.0, 60.0, 90.0))


@pytest.fixture
def corrector(store):
    with closing(Corrector(store, lambda: "Ada")) as made:
        yield made


def saved():
    with Corrections() as corrections:
        return corrections.all()


def test_overruling_keeps_the_machines_verdict_and_only_the_tolerated_defects(corrector, judged):
    item = judged("a", detection("dent", 0.9, 2), detection("scratch", 0.9, 0.2))
    corrector.call(item, bad=False)
    correction = saved()["a"]
    assert (correction.bad, correction.machine, correction.author) == (False, Verdict.FAIL, "Ada")
    assert [mark.label for mark in correction.marks] == ["scratch"]

    corrector.add(replace(item, finding=None), DENT)  # Later, with no model chosen.
    assert (saved()["a"].bad, saved()["a"].machine) == (True, Verdict.FAIL)


def test_a_correction_starts_from_the_labels_unless_they_are_hidden(corrector, judged):
    item = judged("a", detection("dent", 0.9, 2), labels=["pit"])
    assert [mark.label for mark in corrector.marks(item)] == ["pit"]
    corrector.from_labels = False
    assert [mark.label for mark in corrector.marks(item)] == ["dent"]


def test_every_edit_is_saved_and_can_be_undone_and_redone(corrector, judged):
    item, states = judged("a", detection("dent", 0.9, 2)), [saved()]
    for edit in (
        lambda: corrector.add(item, DENT),
        lambda: corrector.change(item, 0, MarkedBox("pit", (1.0, 1.0, 5.0, 5.0))),
        lambda: corrector.delete(item, 1),
        lambda: corrector.delete(item, 0),
        lambda: corrector.withdraw(item),
    ):
        edit()
        states.append(saved())
    assert [(s["a"].bad, len(s["a"].marks)) for s in states[1:5]] == [
        (True, 2),
        (True, 2),
        (True, 1),
        (False, 0),
    ]
    for state in states[-2::-1]:
        assert corrector.undo() is item
        assert saved() == corrector.corrections == state
    assert corrector.undo() is None
    for state in states[1:]:
        corrector.redo()
        assert saved() == state


def test_a_change_that_cannot_be_saved_is_not_shown_as_made(corrector, judged):
    corrector.close()
    with pytest.raises(RingsightError):
        corrector.call(judged("a"), bad=True)
    assert not corrector.corrections
    assert not corrector.can_undo


@pytest.mark.parametrize("form", ["yolo", "voc", "coco"])
def test_an_export_reads_back_even_before_the_folder_is_worked_through(corrector, tmp_path, form):
    for seed, name in enumerate(("a/part.png", "b/part.png", "c/no box.png", "d/unseen.png")):
        write_image(tmp_path / "in" / name, steel_plate(seed))
    first = FolderReview(tmp_path / "in", None)
    list(first.steps())
    corrector.add(first.items[0], DENT)
    corrector.call(first.items[1], bad=False)
    corrector.call(first.items[2], bad=True)

    moved = FolderReview((tmp_path / "in").rename(tmp_path / "moved"), None)
    next(moved.steps())
    exported = export_corrections(moved, Truths(corrector.corrections), tmp_path / "out", form)
    assert (exported.images, exported.without_box) == (3, 1)
    samples = read_labelled(tmp_path / "out").usable()
    assert sorted((s.bad, len(s.labels)) for s in samples) == [(False, 0), (True, 0), (True, 1)]
    (label,) = (label for sample in samples for label in sample.labels)
    assert (label.name, label.box) == ("dent", pytest.approx(DENT.box, abs=0.01))


def test_the_logs_queue_holds_passes_too_and_an_overruled_part_is_audited(store, corrector):
    store.settings.change(store.settings.current.changed(pass_share=1))
    stations = [Station(name="Top"), Station(name="Bore")]
    version = store.recipes.adopt(
        Recipe(name="R", model="m", stations=stations, standard=Standard())
    )
    for part in range(24):
        shots = (shot(), shot(*[detection()] * (part == 0), station="Bore"))
        judgement = judge(shots, version.standard)
        inspection = Inspection(part, datetime.now(UTC), shots, judgement, version.id, False)
        store.log.record(inspection, [steel_plate(part)[:16, :16]] * 2)
        store.images.flush()

    review = LogReview(store, PartFilter(since=datetime.now(UTC) - timedelta(days=1)))
    list(review.steps())
    assert len({item.part for item in review.items}) == 21
    top, bore = review.items[-2:]
    assert (top.finding.verdict, bore.finding.verdict) == (Verdict.PASS, Verdict.FAIL)

    corrector.call(bore, bad=False)
    corrector.call(top, bad=False)
    overrides = [entry.detail for entry in store.audit.latest() if entry.action == "override"]
    assert overrides == ["#0 Bore: FAIL is overruled in review"]
    with Corrections() as corrections:
        assert corrections.logged_truths() == {bore.part: False}
