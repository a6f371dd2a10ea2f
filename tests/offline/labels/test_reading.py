import pytest
from PIL import Image

from labelled import put, texture, voc
from ringsight.domain.errors import RingsightError
from ringsight.offline.labels import (
    Label,
    LabelOptions,
    LabelReader,
    Sample,
    read_labelled,
    write_labelled,
)

BOX = (10, 20, 50, 60)
VOC = voc(("dent", *BOX))
YOLO = "1 0.3 0.5 0.4 0.5\n"
NAMES = "scratch\ndent\n"


def labelme(points, kind):
    return {"shapes": [{"label": "dent", "points": points, "shape_type": kind}]}


def coco(file_name="a.png", **annotation):
    annotation = {"image_id": 7, "category_id": 3, "bbox": [10, 20, 40, 40]} | annotation
    return {
        "images": [{"id": 7, "file_name": file_name, "width": 100, "height": 80}],
        "annotations": [annotation],
        "categories": [{"id": 3, "name": "dent"}],
    }


def folder_of(root, files):
    for name, content in files.items():
        put(root / name, content)
    return root


LAYOUTS = {
    "voc beside": {"a.png": None, "a.xml": VOC},
    "voc in capitals": {"IMAGES/A.PNG": None, "ANNOTATIONS/a.XML": VOC},
    "voc with folders by class": {"images/dent/a.png": None, "annotations/a.xml": VOC},
    "voc with a mark": {"轴承/划痕.png": None, "标注/划痕.xml": "\ufeff" + VOC},
    "yolo beside": {"a.png": None, "a.txt": YOLO, "classes.txt": NAMES},
    "yolo mirrored": {
        "images/val/a.png": None,
        "labels/val/a.txt": YOLO,
        "labels/train/a.txt": "0 .5 .5 .1 .1",
        "data.yaml": "names:\n  0: scratch\n  1: dent\n",
    },
    "yolo by split": {
        "valid/images/a.png": None,
        "valid/labels/a.txt": "\ufeff\r\n1\t0,3\t0,5\t0,4\t0,5\r\n\r\n",
        "data.yaml": "names: [no, dent]",
    },
    "yolo polygon": {"a.png": None, "a.txt": "1 .1 .25 .5 .25 .3 .75", "classes.txt": NAMES},
    "labelme rectangle": {"a.png": None, "a.json": labelme([[50, 60], [10, 20]], "rectangle")},
    "labelme circle": {"data/a.png": None, "label/a.json": labelme([[30, 40], [30, 60]], "circle")},
    "labelme polygon": {"a.png": None, "a.json": labelme([[10, 20], [50, 30], [20, 60]], None)},
    "coco beside": {"a.png": None, "_annotations.coco.json": coco("C:\\shots\\A.png")},
    "coco with namesakes": {
        "a.png": None,
        "all.json": coco()
        | {"images": [{"id": 6, "file_name": "old/a.png"}, {"id": 7, "file_name": "a.png"}]},
    },
    "yolo with pasted names": {"a.png": None, "a.txt": YOLO, "data.yaml": "names:\xa0[a,\xa0dent]"},
    "truth with old line ends": {
        "a.png": None,
        "a.xml": VOC,
        "truth.jsonl": '{"path": "b.png", "verdict": "PASS"}\r{"path": "a.png", "verdict": "FAIL"}',
    },
    "coco by split": {
        "val2017/a.png": None,
        "annotations/instances_train2017.json": coco(bbox=[1, 1, 5, 5]),
        "annotations/instances_val2017.json": coco(segmentation=[[10, 20, 50, 30, 20, 60]]),
    },
}


@pytest.mark.parametrize("files", LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_gives_the_same_label(tmp_path, files):
    (sample,) = read_labelled(folder_of(tmp_path, files)).usable()
    (label,) = sample.labels
    assert (label.name, label.box, sample.bad) == ("dent", pytest.approx(BOX), True)
    assert LabelReader().sample(sample.path).labels == sample.labels


BROKEN = [
    ({"a.txt": YOLO + "0 0.5 0.5 0.1", "classes.txt": NAMES}, "a.txt, line 2: expected"),
    ({"a.txt": "\n0 0.5 half 0.1 0.1", "classes.txt": NAMES}, "a.txt, line 2: 'half'"),
    ({"a.txt": "0 0.5 nan 0.1 0.1", "classes.txt": NAMES}, "a.txt, line 1: 'nan'"),
    ({"a.txt": "2 0.5 0.5 0.1 0.1", "classes.txt": NAMES}, "line 1: there is no class 2"),
    ({"a.txt": "0 30 40 10 10", "classes.txt": NAMES}, "line 1: 40 is not a share"),
    ({"a.txt": "0 0.95 0.5 0.5 0.1", "classes.txt": NAMES}, "line 1: the point"),
    ({"a.txt": YOLO}, "classes.txt"),
    ({"a.txt": YOLO, "classes.txt": "scratch\n\ndent"}, "classes.txt, line 2"),
    ({"a.txt": YOLO, "data.yaml": "nc: 2\nnames: [a, b"}, "data.yaml, line 2"),
    ({"a.xml": voc(("dent", *BOX), ("dent", 5, 5, 5, 9))}, "a.xml, line 4: .* no area"),
    ({"a.xml": VOC[:-5]}, "a.xml, line 4: broken XML"),
    ({"a.xml": voc(size=(80, 100))}, "drawn on 80×100"),
    ({"a.json": '{"shapes":\n[}'}, "a.json, line 2"),
    ({"a.json": {"shapes": [{"label": "dent"}]}}, "a.json, shape 1"),
    ({"all.json": coco(category_id=4)}, "all.json, annotation 1"),
    ({"all.json": coco(image_id=8)}, "all.json, annotation 1"),
    ({"truth.jsonl": '\n{"path": "a.png", "verdict": "maybe"}'}, "truth.jsonl, line 2"),
    ({"truth.jsonl": ""}, "truth.jsonl is empty"),
    ({"_annotations.coco.json": ""}, "coco.json, line 1: broken JSON"),
    ({"all.json": '{"annotations": [{"image_id": 7, "bb'}, "all.json, line 1: broken JSON"),
    ({"all.json": coco() | {"categories": [{"id": 3, "name": None}]}}, "needs a name"),
    ({"all.json": coco() | {"categories": [{"id": 3, "name": n} for n in "ab"]}}, "share an id"),
    (
        {"all.json": coco() | {"images": [{"id": n, "file_name": "a.png"} for n in (6, 7)]}},
        "ids 6 and 7 both fit",
    ),
    ({"a.xml": voc(("dent", "1,050", 20, 50, 60))}, "line 3: '1,050' may be thousands"),
    ({"a.txt": YOLO, "classes.txt": "# classes\n" + NAMES}, "classes.txt, line 1"),
    ({"a.txt": YOLO, "data.yaml": "nc: 3\nnames: [dent, wear]"}, "nc is 3, but it lists 2"),
    ({"a.txt": YOLO, "data.yaml": "names:\n 0: a\n 1:"}, "data.yaml: class 1 has no name"),
    ({"a.jpg": None, "a.xml": VOC}, "fits 2 images"),
]


@pytest.mark.parametrize(("files", "message"), BROKEN)
def test_a_broken_label_is_named_and_never_counts_as_good(tmp_path, files, message):
    labelled = read_labelled(folder_of(tmp_path, {"a.png": None} | files))
    assert {sample.bad for sample in labelled.samples} == {None}
    assert labelled.unlabelled == 0
    with pytest.raises(RingsightError, match=message):
        labelled.usable()


def test_a_small_overshoot_is_clamped(tmp_path):
    folder_of(tmp_path, {"a.png": None, "a.txt": "0 0.5 0.5 1.0004 1", "classes.txt": NAMES})
    assert read_labelled(tmp_path).usable()[0].labels[0].box == (0, 0, 100, 80)


def test_yolo_shares_are_of_the_upright_image(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(texture(0, (80, 100))).save(tmp_path / "a.jpg", exif=exif)
    folder_of(tmp_path, {"a.txt": YOLO, "classes.txt": NAMES})
    assert read_labelled(tmp_path).usable()[0].labels[0].box == pytest.approx(BOX)


def test_the_user_chooses_what_an_unlabelled_image_is(tmp_path):
    folder_of(tmp_path, {"a.png": None, "a.xml": VOC, "b.png": None, "c.png": None, "c.txt": ""})
    labelled = read_labelled(tmp_path)
    assert [sample.bad for sample in labelled.samples] == [True, None, False]
    assert [sample.bad for sample in labelled.usable()] == [True, False, False]
    assert labelled.note == "Images with no label file: 1, counted as good."
    skipping = read_labelled(tmp_path, LabelOptions(unlabelled="skip"))
    assert [sample.path.name for sample in skipping.usable()] == ["a.png", "c.png"]


def test_folders_and_the_truth_file_state_verdicts(tmp_path):
    root = tmp_path / "good" / "data"
    truth = '{"path": "a.png", "verdict": "PASS"}'
    files = {"a.png": None, "a.xml": VOC, "truth.jsonl": truth, "b.png": None}
    folder_of(root, files | {"NG/x/a.png": None, "OK/a.png": None, "masks/a.png": None})
    found = [(s.bad, s.stated, len(s.labels)) for s in read_labelled(root).samples]
    assert found == [(False, True, 1), (None, False, 0), (True, True, 0), (False, True, 0)]


def test_one_splits_labels_are_not_lent_to_another(tmp_path):
    files = {"train/images/a.png": None, "train/labels/a.xml": VOC, "val/images/a.png": None}
    samples = read_labelled(folder_of(tmp_path, files)).samples
    assert [(s.split, s.bad) for s in samples] == [("train", True), ("val", None)]


def test_classes_are_renamed_merged_and_declared_good(tmp_path):
    names = ("Black spot", "black_spot", "Kratzer", "fine", "good_product")
    for number, name in enumerate(names):
        folder_of(tmp_path, {f"{number}.png": None, f"{number}.xml": voc((name, *BOX))})
    options = LabelOptions(renames={"kratzer": "scratch"}, good_classes=("FINE",))
    labelled = read_labelled(tmp_path, options)
    assert labelled.classes == ("Black spot", "scratch")
    assert [sample.bad for sample in labelled.samples] == [True, True, True, False, False]


def test_a_data_yaml_gives_the_splits_and_its_script_is_not_run(tmp_path):
    script = f"open({str(tmp_path / 'ran')!r}, 'w')"
    content = f"path: D:\\gone\ntrain: ../one\nval: held.txt\nnames: [a]\ndownload: |\n  {script}"
    files = {"one/a.png": None, "two/b.png": None, "held.txt": "./two/b.png", "data.yaml": content}
    samples = read_labelled(folder_of(tmp_path / "set", files) / "data.yaml").samples
    assert [(s.path.name, s.split) for s in samples] == [("a.png", "train"), ("b.png", "val")]
    assert not (tmp_path / "ran").exists()


def test_a_data_yaml_without_splits_says_so(tmp_path):
    with pytest.raises(RingsightError, match="names no images"):
        read_labelled(put(tmp_path / "data.yaml", ""))


@pytest.mark.parametrize("kind", ["yolo", "voc", "coco"])
def test_what_is_written_reads_back(tmp_path, kind):
    label = Label.of_box("凹坑 <&>", BOX)
    samples = [
        Sample(put(tmp_path / "1" / "a.png"), (label,), True),
        Sample(put(tmp_path / "2" / "a.png"), (), False),
        Sample(put(tmp_path / "3" / "b.png"), (), True),
        Sample(put(tmp_path / "4" / "c.png")),
    ]
    assert write_labelled(tmp_path / "out", samples, kind, classes=("scratch",)) == 3
    back = sorted(read_labelled(tmp_path / "out").samples, key=lambda sample: sample.path.stem)
    assert [(sample.bad, len(sample.labels)) for sample in back] == [
        (True, 1),
        (False, 0),
        (True, 0),
    ]
    assert (back[0].labels[0].name, back[0].labels[0].box) == (label.name, pytest.approx(BOX))
    with pytest.raises(RingsightError, match="not empty"):
        write_labelled(tmp_path / "out", samples, kind)


@pytest.mark.parametrize(
    ("name", "bad", "good", "classes"),
    [("neu-det", 360, 0, 6), ("ball-screw", 81, 135, 1), ("gear-teeth", 60, 30, 2)],
)
def test_the_public_sets_read_as_they_lie(real_data, name, bad, good, classes):
    labelled = read_labelled(real_data / name / "val")
    verdicts = [sample.bad for sample in labelled.usable()]
    assert (verdicts.count(True), verdicts.count(False)) == (bad, good)
    assert len(labelled.classes) == classes
