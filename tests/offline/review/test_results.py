import os
import shutil

import pytest

from builders import steel_plate
from ringsight.domain.inspection import Verdict
from ringsight.domain.judging import judge
from ringsight.domain.optics import Scale
from ringsight.domain.standard import Rule, Standard
from ringsight.files.images import write_image
from ringsight.offline.review import results
from ringsight.offline.review.findings import findings
from ringsight.offline.review.folder import FolderReview
from ringsight.offline.review.results import file_results
from ringsight.vision.inspector import Inspector
from ringsight.vision.models import recipe_for_model


@pytest.fixture(scope="module")
def recipe():
    return recipe_for_model("steel")


@pytest.fixture
def inferences(monkeypatch):
    """Grows by one for each image that reaches the network."""
    calls, inspect = [], Inspector.inspect
    monkeypatch.setattr(Inspector, "inspect", lambda *given: calls.append(1) or inspect(*given))
    return calls


@pytest.fixture
def paths(tmp_path):
    write_image(tmp_path / "clean.png", steel_plate(1))
    write_image(tmp_path / "划痕.PNG", steel_plate(2, scratched=True))
    return [tmp_path / "clean.png", tmp_path / "划痕.PNG"]


def verdicts(found, recipe):
    return [judge([result.shot], recipe.standard).verdict for result in found]


def test_the_same_content_is_inferred_once_wherever_it_lies(recipe, paths, inferences, monkeypatch):
    first = list(file_results(paths, recipe, recipe.stations[0]))
    assert verdicts(first, recipe) == [Verdict.PASS, Verdict.FAIL]

    monkeypatch.setattr(results, "Inspector", None)  # The model is not even loaded.
    moved = [path.rename(path.with_stem(f"moved {path.stem}")) for path in paths]
    station = recipe.stations[0].changed(name="Renamed")
    again = list(
        file_results(moved, recipe.changed(stations=[station], standard=Standard()), station)
    )
    assert len(inferences) == 2
    assert [(r.key, r.shot.detections) for r in again] == [
        (r.key, r.shot.detections) for r in first
    ]
    assert {result.shot.station for result in again} == {"Renamed"}


def test_a_reopened_folder_is_judged_in_batches_as_image_by_image(recipe, tmp_path, inferences):
    for number in range(12):
        write_image(tmp_path / f"{number:02}.png", steel_plate(number % 4, scratched=number % 3))
    (tmp_path / "05.png").write_bytes(b"torn")
    station = recipe.stations[0].changed(name="Renamed")
    alone = list(file_results(sorted(tmp_path.glob("*.png")), recipe, recipe.stations[0]))
    inferences.clear()
    review = FolderReview(tmp_path, (recipe.changed(stations=[station]), station))
    assert len(list(review.steps())) < 12
    assert not inferences
    for item, result in zip(review.items, alone, strict=True):
        judgement, found = judge([result.shot], recipe.standard), item.finding
        (expected,) = findings([result.shot], recipe.standard, judgement)
        assert (found.verdict, found.reason) == (judgement.verdict, judgement.reason)
        assert (found.spots, found.near_limit) == (expected.spots, expected.near_limit)


def test_another_scale_is_inspected_anew(recipe, paths):
    station = recipe.stations[0]
    (plain,) = file_results(paths[1:], recipe, station)
    scaled = station.changed(scale=Scale(x_mm_per_px=0.1, y_mm_per_px=0.1))
    (measured,) = file_results(paths[1:], recipe.changed(stations=[scaled]), scaled)
    assert plain.shot.detections[0].length_mm is None
    assert measured.shot.detections[0].length_mm > 0


def test_a_file_replaced_under_its_old_size_and_date_is_not_passed(recipe, tmp_path, monkeypatch):
    monkeypatch.setattr(results, "_SETTLED_S", -1)
    write_image(path := tmp_path / "part.bmp", steel_plate(1))
    write_image(other := tmp_path / "other.bmp", steel_plate(2, scratched=True))
    assert verdicts(file_results([path], recipe, recipe.stations[0]), recipe) == [Verdict.PASS]
    before = path.stat()
    shutil.copyfile(other, path)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert verdicts(file_results([path], recipe, recipe.stations[0]), recipe) == [Verdict.FAIL]


def test_bad_files_are_errors_and_the_rest_go_on(recipe, paths, tmp_path):
    (tmp_path / "cut.png").write_bytes(paths[0].read_bytes()[:300])
    write_image(tmp_path / "black.png", steel_plate(1) * 0)
    bad = [tmp_path / name for name in ("cut.png", "gone.png", "black.png")]
    found = list(file_results([*bad, paths[0]], recipe, recipe.stations[0]))
    assert verdicts(found, recipe) == [Verdict.ERROR] * 3 + [Verdict.PASS]


def test_a_folder_goes_on_where_it_stopped_and_serves_the_image_on_show_first(
    recipe, paths, inferences
):
    review = FolderReview(paths[0].parent, (recipe, recipe.stations[0]))
    steps = review.steps()
    next(steps)
    assert (review.listed, review.total, inferences) == (True, 2, [])
    review.wanted = review.items[1]
    next(steps)
    steps.close()
    assert [item.done for item in review.items] == [False, True]
    list(review.steps())
    assert [item.finding.verdict for item in review.items] == [Verdict.PASS, Verdict.FAIL]
    assert (review.done, len(inferences)) == (2, 2)

    shutil.copyfile(paths[1], paths[0])
    review.picture(review.items[0])
    assert (review.items[0].finding, review.done) == (None, 1)


@pytest.mark.parametrize(("limit_mm", "bad"), [(1, True), (50, False)])
def test_a_labelled_defect_within_the_standard_leaves_the_part_good(recipe, paths, limit_mm, bad):
    (paths[0].parent / "classes.txt").write_text("scratches\n")
    paths[0].with_suffix(".txt").write_text("0 0.5 0.5 0.1 0.2\n")
    station = recipe.stations[0].changed(scale=Scale(x_mm_per_px=0.1, y_mm_per_px=0.1))
    standard = recipe.standard.with_rule("scratches", Rule(length_mm=limit_mm))
    review = FolderReview(paths[0].parent, (recipe.changed(standard=standard), station))
    list(review.steps())
    assert (review.items[0].sample.bad, review.items[0].contradicts_label) == (bad, bad)
