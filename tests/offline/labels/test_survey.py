import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from labelled import put, spotted_folder, texture, voc
from ringsight.offline.labels import Label, Sample, read_labelled
from ringsight.offline.labels.splitting import split
from ringsight.offline.labels.survey import survey


def test_it_counts_classes_and_names_a_damaged_image(tmp_path):
    put(spotted_folder(tmp_path, 15) / "cut.png", "not an image")
    found = survey(read_labelled(tmp_path))
    (spot,) = found.classes
    assert (spot.name, spot.images, spot.train_boxes, spot.val_boxes) == ("spot", 10, 8, 2)
    assert np.median(spot.sizes_px, 0).tolist() == [18, 18]
    assert (len(found.of("train")), len(found.of("val"))) == (12, 3)
    assert found.split_is_automatic
    assert "cut.png" in found.labelled.problems[0]
    assert found.labelled.unlabelled == 5


def test_a_copy_across_the_users_splits_is_reported(tmp_path):
    spotted_folder(tmp_path / "train", 6)
    put(tmp_path / "val" / "new.png", texture(50, (64, 64)))
    put(tmp_path / "val" / "again.jpg", texture(3, (64, 64)))
    found = survey(read_labelled(tmp_path))
    assert [(a.name, b.name) for a, b in found.copies] == [("3.png", "again.jpg")]
    assert not found.split_is_automatic


def test_an_automatic_split_keeps_shots_of_one_part_together(tmp_path):
    noise = np.random.default_rng(0)
    for part in range(10):
        for shot in range(4):
            pixels = np.roll(texture(part, (200, 160)), shot, 1) * (1 + 0.1 * shot)
            name = f"{noise.integers(10**9)}-{part}"
            put(tmp_path / f"{name}.png", noise.normal(pixels, 3).astype(np.uint8))
            put(tmp_path / f"{name}.xml", voc(("dent", 5, 5, 30, 30), size=(200, 160)))
    found = survey(read_labelled(tmp_path))
    train, val = ({s.path.stem[-1] for s in found.of(part)} for part in ("train", "val"))
    assert (len(train), len(val), found.near_copies) == (8, 2, 0)


@given(st.lists(st.tuples(st.sampled_from("abc "), st.integers(0, 12)), min_size=1, max_size=60))
def test_no_group_is_parted_and_no_class_leaves_training(rows):
    samples = [
        Sample(None, (Label.of_box(name, (0, 0, 9, 9)),) * (name != " "), name != " ")
        for name, _ in rows
    ]
    done = list(zip(rows, split(samples, [group for _, group in rows]), strict=True))
    assert len({(group, s.split) for (_, group), s in done}) == len({group for _, group in rows})
    assert {name for (name, _), s in done if s.split == "train"} == {name for name, _ in rows}


def test_frames_that_only_share_a_camera_are_split(tmp_path):
    for camera, size in enumerate([(100, 80), (90, 90), (120, 60)]):
        for part in range(10):
            marks = texture(10 + 10 * camera + part, size) // 10
            put(tmp_path / f"{camera}{part}.png", texture(camera, size) + marks)
    found = survey(read_labelled(tmp_path))
    assert {sample.path.stem[0] for sample in found.of("train")} == {"0", "1", "2"}
    assert (len(found.of("val")), found.copies) == (6, ())
