import shutil
from datetime import UTC, datetime

from builders import steel_plate
from ringsight.domain.correction import Correction
from ringsight.domain.inspection import Verdict
from ringsight.domain.judging import judge
from ringsight.files.images import write_image
from ringsight.offline.labels import LabelOptions, read_labelled
from ringsight.offline.review.results import content_key
from ringsight.offline.tuning.curves import with_score
from ringsight.offline.tuning.evidence import what_if
from ringsight.offline.tuning.learnt import learnt_keys, note_learnt
from ringsight.offline.tuning.studies import folder_study
from ringsight.store.reviews import Corrections
from ringsight.vision.inspector import Inspector
from ringsight.vision.models import open_model, recipe_for_model


def study_of(folder, model="steel"):
    recipe = recipe_for_model(model)
    labelled = read_labelled(folder, LabelOptions(unlabelled="skip"))
    return folder_study(labelled, recipe, recipe.stations[0])


def test_a_review_wins_over_the_folder_name(tmp_path):
    paths = [tmp_path / "OK" / "a.png", tmp_path / "OK" / "b.png", tmp_path / "c.png"]
    for seed, path in enumerate(paths):
        write_image(path, steel_plate(seed))
    with Corrections() as corrections:
        overruled = Correction(True, (), datetime.now(UTC))
        corrections.save(content_key(paths[0].read_bytes()), overruled)
    study = study_of(tmp_path)
    truths = {study.part(n).name: truth for n, truth in enumerate(study.truths)}
    assert truths == {"a.png": True, "b.png": False, "c.png": None}
    assert (study.notes.reviewed, study.notes.unlabelled) == (1, 1)


def test_images_that_the_model_learnt_are_left_out_wherever_they_lie(tmp_path):
    first, tuned = (shutil.copytree(open_model("steel").folder, tmp_path / n) for n in "ab")
    paths = [tmp_path / "week" / "NG" / f"{seed}.png" for seed in range(3)]
    for seed, path in enumerate(paths):
        write_image(path, steel_plate(seed, scratched=True))
    note_learnt(first, [shutil.copyfile(paths[0], tmp_path / "copy.png")])
    note_learnt(tuned, [paths[1]], str(first))
    study = study_of(tmp_path / "week", tuned)
    assert (len(study.evidence), study.part(0).name, study.notes.learnt) == (1, "2.png", 2)

    paths[2].unlink()
    study = study_of(tmp_path / "week", tuned)
    assert (len(study.evidence), study.notes.learnt, study.notes.flattered) == (2, 0, 2)
    assert learnt_keys("gone") == set()


def test_a_what_if_on_cached_results_equals_inspecting_again(tmp_path):
    paths = [tmp_path / f"{seed}.png" for seed in range(3)]
    for seed, path in enumerate(paths):
        write_image(path, steel_plate(seed, scratched=True))
    study_of(tmp_path)
    cached, recipe = study_of(tmp_path).evidence, recipe_for_model("steel")
    standard = recipe.standard
    for label in standard.classes:
        standard = with_score(standard, label, cached.table.score.max())
    inspector = Inspector(recipe.changed(standard=standard))
    again = [judge([inspector.inspect_file(p, recipe.stations[0])], standard) for p in paths]
    fails = what_if(cached, standard).fails.tolist()
    assert fails == [judgement.verdict is Verdict.FAIL for judgement in again]
    assert fails.count(True) == 1
