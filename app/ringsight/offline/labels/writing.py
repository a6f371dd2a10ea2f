"""Writing labelled images for other tools."""

import json
import shutil
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal
from xml.etree import ElementTree

import yaml

from ringsight.domain.errors import RingsightError
from ringsight.domain.settings import name_key
from ringsight.files.atomic import replacing, write_atomically
from ringsight.offline.labels.layout import file_key
from ringsight.offline.labels.reading import class_names
from ringsight.offline.labels.text import image_size
from ringsight.offline.labels.values import Progress, Sample, Size

Format = Literal["yolo", "voc", "coco"]
_Entry = tuple[str, Size, Sample]


def write_labelled(
    folder: Path,
    samples: Iterable[Sample],
    kind: Format,
    classes: Sequence[str] = (),
    progress: Progress | None = None,
) -> int:
    """Copies the labelled samples' images into an empty folder, with boxes. Returns how many.

    A bad part without boxes goes into `bad`, as other tools would take it for a good one in
    `images`. Every verdict is kept in `truth.jsonl`.
    """
    if folder.is_file() or any(not f.name.startswith(".") for f in folder.glob("*")):
        raise RingsightError(f"{folder} is not empty. Choose a new or empty folder")
    known = [sample for sample in samples if sample.bad is not None]
    spellings = {name_key(name): name for name in (*classes, *class_names(known))}
    numbers = {key: number for number, key in enumerate(spellings)}
    names = list(spellings.values())
    entries: list[_Entry] = []
    verdicts = []
    try:
        for name, sample in zip(_unique_names(known), known, strict=True):
            size = image_size(sample.path)
            place = "bad" if sample.bad and not sample.labels else "images"
            if place == "images" and kind == "yolo":
                file = folder / "labels" / f"{Path(name).stem}.txt"
                write_atomically(file, _yolo(sample, size, numbers))
            elif place == "images" and kind == "voc":
                file = folder / "annotations" / f"{Path(name).stem}.xml"
                write_atomically(file, _voc(name, size, sample))
            with replacing(folder / place / name) as copy:
                shutil.copyfile(sample.path, copy)
            entries += [(name, size, sample)] if place == "images" else []
            verdicts.append(
                {"path": f"{place}/{name}", "verdict": "FAIL" if sample.bad else "PASS"}
            )
            if progress:
                progress(len(verdicts), len(known))
    finally:  # Copies left without their labels would read as good parts.
        if verdicts and kind == "coco":
            write_atomically(folder / "annotations.json", _coco(entries, names, numbers))
        elif verdicts and kind == "yolo":
            content = {"train": "images", "val": "images", "names": dict(enumerate(names))}
            write_atomically(folder / "data.yaml", yaml.dump(content, allow_unicode=True).encode())
            write_atomically(folder / "classes.txt", "".join(f"{n}\n" for n in names).encode())
        if verdicts:
            lines = "".join(json.dumps(row) + "\n" for row in verdicts)
            write_atomically(folder / "truth.jsonl", lines.encode())
    return len(verdicts)


def _unique_names(samples: list[Sample]) -> Iterator[str]:
    taken = {"classes"}
    for number, sample in enumerate(samples):
        stem = sample.path.stem
        while file_key(stem) in taken:
            stem = f"{stem}-{number}"
        taken.add(file_key(stem))
        yield stem + sample.path.suffix


def _yolo(sample: Sample, size: Size, numbers: dict[str, int]) -> bytes:
    lines = []
    for label in sample.labels:
        x1, y1, x2, y2 = (value / side for value, side in zip(label.box, size * 2, strict=True))
        shares = ((x1 + x2) / 2, (y1 + y2) / 2, x2 - x1, y2 - y1)
        lines.append(f"{numbers[name_key(label.name)]} {' '.join(f'{s:.6f}' for s in shares)}\n")
    return "".join(lines).encode()


def _voc(name: str, size: Size, sample: Sample) -> bytes:
    def add(parent: ElementTree.Element, tag: str, **texts: object) -> ElementTree.Element:
        element = ElementTree.SubElement(parent, tag)
        for key, text in texts.items():
            ElementTree.SubElement(element, key).text = str(text)
        return element

    root = ElementTree.Element("annotation")
    ElementTree.SubElement(root, "filename").text = name
    add(root, "size", width=size[0], height=size[1], depth=3)
    for label in sample.labels:
        # Most readers take whole pixels only.
        x1, y1, x2, y2 = map(round, label.box)
        x1, y1 = min(x1, size[0] - 1), min(y1, size[1] - 1)
        item = add(root, "object", name=label.name, difficult=0)
        add(item, "bndbox", xmin=x1, ymin=y1, xmax=max(x2, x1 + 1), ymax=max(y2, y1 + 1))
    ElementTree.indent(root)
    return ElementTree.tostring(root, "utf-8")


def _coco(entries: list[_Entry], names: list[str], numbers: dict[str, int]) -> bytes:
    images: list[dict[str, Any]] = []
    annotations: list[dict[str, Any]] = []
    for image_id, (name, (width, height), sample) in enumerate(entries, 1):
        images.append({"id": image_id, "file_name": name, "width": width, "height": height})
        for label in sample.labels:
            x1, y1, x2, y2 = map(float, label.box)
            annotations.append(
                {
                    "id": len(annotations) + 1,
                    "image_id": image_id,
                    "category_id": numbers[name_key(label.name)] + 1,
                    "bbox": [x1, y1, x2 - x1, y2 - y1],
                    "area": (x2 - x1) * (y2 - y1),
                    "iscrowd": 0,
                }
            )
    categories = [{"id": number, "name": name} for number, name in enumerate(names, 1)]
    content = {"info": {}, "images": images, "annotations": annotations, "categories": categories}
    return json.dumps(content).encode()
