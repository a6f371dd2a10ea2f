"""Pairing images with their labels."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeVar

from ringsight.domain.errors import RingsightError
from ringsight.domain.settings import name_key
from ringsight.files.images import IMAGE_SUFFIXES, find_images
from ringsight.offline.labels import formats, lists
from ringsight.offline.labels.coco import CocoFile, is_coco
from ringsight.offline.labels.layout import Layout, bad_named, file_key, holds_masks, split_named
from ringsight.offline.labels.text import image_size
from ringsight.offline.labels.values import Label, LabelOptions, Progress, Sample, Split

T = TypeVar("T")

_PROBLEMS_SHOWN = 10
_MAX_COCO_FILES = 12
"""A folder with more JSON files than this holds one for each image."""
_CLASS_FILES = ("classes.txt", "data.yaml", "data.yml", "dataset.yaml", "obj.names")


@dataclass(frozen=True)
class _Folder:
    """What holds for every image in one folder, since paths are slow to take apart."""

    path: Path
    split: Split | None
    bad: bool | None
    label_files: list[tuple[Path, dict[str, Path]]]
    coco_files: list[Path]
    split_lists: list[tuple[Split | None, set[str]]]
    verdicts: dict[str, bool]


class LabelReader:
    """Reads one image's labels at a time, and remembers the folders and shared files it met.

    Names of folders say good, bad, train or val from `root` down, or without one, only the
    image's own folder does.
    """

    def __init__(self, options: LabelOptions | None = None, root: Path | None = None) -> None:
        self._options = options or LabelOptions()
        self.root = root and _absolute(root)
        self._layout = Layout()
        self._known: dict[tuple[Any, Path], Any] = {}
        self._folders: dict[tuple[str, Path | None], _Folder] = {}
        self._spellings: dict[str, str] = {}

    def sample(self, image: Path) -> Sample:
        """Never raises: what is wrong with the label is the sample's `problem`."""
        split = None
        try:
            folder = self._folder(image)
            split = folder.split
            source, found = self._labels(image, folder)
            labels = tuple(self._named(found))
        except RingsightError as error:
            return Sample(image, split=split, problem=str(error))
        split = split or _listed_split(image, folder) or _split_of(source, image)
        stated = folder.bad
        if folder.verdicts:
            stated = folder.verdicts.get(file_key(str(folder.path / image.name)), stated)
        bad = bool(labels) if stated is None and source else stated
        return Sample(image, labels, bad, split, source, stated=stated is not None)

    def _once(self, read: Callable[[Path], T], path: Path) -> T:
        if (read, path) not in self._known:
            try:
                self._known[read, path] = read(path)
            except RingsightError as error:
                self._known[read, path] = error
        if isinstance(known := self._known[read, path], RingsightError):
            raise RingsightError(str(known))
        return known

    def _folder(self, image: Path) -> _Folder:
        key = str(image).removesuffix(image.name), self.root
        if key not in self._folders:
            path = _absolute(image).parent
            names = [path.name]
            if self.root and path.is_relative_to(self.root):
                names = [*path.relative_to(self.root).parts[::-1], self.root.name]
            places = list(dict.fromkeys(self._layout.label_folders(path)))
            self._folders[key] = _Folder(
                path,
                next(filter(None, map(split_named, names)), None),
                next((bad for bad in map(bad_named, names) if bad is not None), None),
                [(place, self._layout.listing(place).files) for place in places],
                self._coco_files(places + self._layout.above(path)[:3]),
                self._split_lists(path),
                self._verdicts(path),
            )
        return self._folders[key]

    def _labels(self, image: Path, folder: _Folder) -> tuple[Path | None, Iterable[Label]]:
        names = file_key(image.stem), file_key(image.name)
        keys = [name + suffix for name in names for suffix in (".json", ".xml", ".txt")]
        for place, files in folder.label_files:
            if file := next((files[key] for key in keys if key in files), None):
                if file.suffix.lower() == ".txt":
                    classes = partial(self._once, self._class_names, place)
                    return file, formats.read_yolo(file, image_size(image), classes)
                read = formats.read_voc if file.suffix.lower() == ".xml" else formats.read_labelme
                return file, read(file, image_size(image))
        for file in folder.coco_files:
            fits = folder.split is None or split_named(file.stem) in (None, folder.split)
            if fits and self._once(is_coco, file):
                coco = self._once(CocoFile, file)
                if entry := coco.entry(folder.path / image.name):
                    return file, coco.labels(entry, image_size(image))
        return None, ()

    def _coco_files(self, places: list[Path]) -> list[Path]:
        """The files that may be COCO's. They are opened only for an image without its own."""
        found = []
        for place in dict.fromkeys(places):
            files = [f for k, f in self._layout.listing(place).files.items() if k.endswith(".json")]
            found += files if len(files) <= _MAX_COCO_FILES else []
        return found

    def _class_names(self, folder: Path) -> dict[int, str]:
        for place in self._layout.above(folder):
            files = self._layout.listing(place).files
            others = [key for key in files if key.endswith((".yaml", ".yml", ".names"))]
            for key in (*_CLASS_FILES, *others):
                if key in files and (names := formats.read_class_names(files[key])):
                    return names
        raise RingsightError(
            f"The YOLO labels in {folder} have no class names. "
            "Put a classes.txt, one name a line, or a data.yaml beside them"
        )

    def _named(self, labels: Iterable[Label]) -> Iterator[Label]:
        for label in labels:
            if name := self._options.defect_name(label.name):
                yield replace(label, name=self._spellings.setdefault(name_key(name), name))

    def _verdicts(self, folder: Path) -> dict[str, bool]:
        for place in self._layout.above(folder):
            if file := self._layout.listing(place).files.get("truth.jsonl"):
                return self._once(lists.read_verdicts, file)
        return {}

    def _split_lists(self, folder: Path) -> list[tuple[Split | None, set[str]]]:
        return [
            (split_named(file.stem), self._once(lists.listed_names, file))
            for place in (folder.parent / "ImageSets" / "Main", folder.parent, folder)
            for key, file in self._layout.listing(place).files.items()
            if key in ("train.txt", "val.txt", "valid.txt", "test.txt")
        ]


def _absolute(path: Path) -> Path:
    """Links stay as they are: a linked image's label lies beside the link."""
    return Path(os.path.normpath(path.absolute()))


def _listed_split(image: Path, folder: _Folder) -> Split | None:
    for split, names in folder.split_lists:
        if file_key(image.name) in names or file_key(image.stem) in names:
            return split
    return None


def _split_of(source: Path | None, image: Path) -> Split | None:
    return None if source is None or _is_own(source, image) else split_named(source.stem)


def _is_own(source: Path, image: Path) -> bool:
    return file_key(source.stem) in (file_key(image.stem), file_key(image.name))


@dataclass(frozen=True)
class Labelled:
    samples: tuple[Sample, ...]
    options: LabelOptions

    @cached_property
    def classes(self) -> tuple[str, ...]:
        return class_names(self.samples)

    @cached_property
    def problems(self) -> list[str]:
        return list(dict.fromkeys(s.problem for s in self.samples if s.problem))

    @property
    def unlabelled(self) -> int:
        return sum(s.bad is None and s.problem is None for s in self.samples)

    @property
    def note(self) -> str:
        fate = "counted as good" if self.options.unlabelled == "good" else "left out"
        return f"Images with no label file: {self.unlabelled}, {fate}." if self.unlabelled else ""

    def usable(self) -> tuple[Sample, ...]:
        """The samples that count, each good or bad. Broken labels are an error."""
        if self.problems:
            more = len(self.problems) - _PROBLEMS_SHOWN
            lines = self.problems[:_PROBLEMS_SHOWN] + [f"and {more} more"] * (more > 0)
            raise RingsightError("\n".join(lines))
        kept = [s for s in self.samples if s.bad is not None or self.options.unlabelled == "good"]
        return tuple(replace(sample, bad=bool(sample.bad)) for sample in kept)


def class_names(samples: Iterable[Sample]) -> tuple[str, ...]:
    return tuple(sorted({label.name for s in samples for label in s.labels}, key=name_key))


def read_labelled(
    paths: Path | Sequence[Path],
    options: LabelOptions | None = None,
    progress: Progress | None = None,
) -> Labelled:
    """Every image in the folders, image files and `data.yaml` files given, with its labels."""
    options = options or LabelOptions()
    reader = LabelReader(options)
    images: dict[Path, tuple[Path, Path, Split | None]] = {}
    for path in [paths] if isinstance(paths, Path) else paths:
        found = list(_images(path))
        if not found:
            raise RingsightError(f"There are no JPEG, PNG, BMP or TIFF images in {path}")
        root = _absolute(path if path.is_dir() else path.parent)
        for image, split in found:
            images.setdefault(_absolute(image), (image, root, split))
    samples = []
    for image, root, split in images.values():
        reader.root = root
        sample = reader.sample(image)
        samples.append(replace(sample, split=split or sample.split))
        if progress:
            progress(len(samples), len(images))
    return Labelled(tuple(_unshared(samples)), options)


def _images(path: Path) -> Iterable[tuple[Path, Split | None]]:
    if not path.exists():
        raise RingsightError(f"There is no folder or file {path}")
    if path.is_dir():
        return (
            (image, None)
            for image in find_images(path)
            if not any(map(holds_masks, image.relative_to(path).parts[:-1]))
        )
    if path.suffix.lower() in (".yaml", ".yml"):
        return lists.images_of_yaml(path)
    return [(path, None)] if path.suffix.lower() in IMAGE_SUFFIXES else _images(path.parent)


def _unshared(samples: list[Sample]) -> Iterator[Sample]:
    """Two images of one name, in different folders, cannot both own one label file."""
    keys = [s.source if s.source and _is_own(s.source, s.path) else None for s in samples]
    owners = Counter(keys)
    for sample, key in zip(samples, keys, strict=True):
        if key and owners[key] > 1:
            problem = f"{sample.source} fits {owners[key]} images; give each image its own name"
            sample = Sample(sample.path, split=sample.split, problem=problem)
        yield sample
