"""Where labelling tools put an image's label file, and what a folder's name says."""

import os
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from ringsight.domain.settings import name_key
from ringsight.files.images import IMAGE_SUFFIXES
from ringsight.offline.labels.values import Split

_LEVELS = 4
_GOOD = re.compile(r"good|ok|pass(ed)?|良品|合格品?")
_BAD = re.compile(r"bad|ng|nok|not_ok|fail(ed)?|rejects?|rejected|defective|不良品?|不合格品?")
_KIND = r"(images?|imgs?|labels?|annotations?|instances|set)"
_SPLIT = re.compile(rf"({_KIND}_?)?(?P<word>train|val|test)(ing|id|idation)?\d*(_?{_KIND})?")
_LABELS = re.compile(r"(?<!un)label|anno|^(xmls?|jsons?|txts?|voc|yolo|coco|gt)$|标注|标签")
_IMAGES = re.compile(r"image|^(imgs?|data|pics?|pictures|photos)$|图")
_MASKS = re.compile(r"masks?|ground_truth|segmentation(class|object)")
_SPLITS: dict[str, Split] = {"train": "train", "val": "val", "test": "test"}


def file_key(name: str) -> str:
    """File names are compared as Windows and macOS compare them."""
    return unicodedata.normalize("NFC", name).casefold()


def path_keys(text: str) -> list[str]:
    return [file_key(part) for part in PureWindowsPath(text).parts]


def split_named(name: str) -> Split | None:
    match = _SPLIT.fullmatch(name_key(name))
    return _SPLITS[match["word"]] if match else None


def bad_named(name: str) -> bool | None:
    key = name_key(name)
    return True if _BAD.fullmatch(key) else False if _GOOD.fullmatch(key) else None


def holds_masks(name: str) -> bool:
    return bool(_MASKS.fullmatch(name_key(name)))


@dataclass(frozen=True)
class Listing:
    """A folder's entries, by `file_key`."""

    files: dict[str, Path]
    folders: dict[str, Path]
    has_images: bool


class Layout:
    """Lists each folder once."""

    def __init__(self) -> None:
        self._listings: dict[Path, Listing] = {}

    def listing(self, folder: Path) -> Listing:
        if folder not in self._listings:
            try:
                with os.scandir(folder) as entries:
                    found = sorted((e.name, e.is_dir()) for e in entries if e.name[0] != ".")
            except OSError:  # Folders above the data may well be closed to this user.
                found = []
            names = [name for name, is_folder in found if not is_folder]
            others = [name for name in names if not name.lower().endswith(IMAGE_SUFFIXES)]
            self._listings[folder] = Listing(
                {file_key(name): folder / name for name in others},
                {file_key(name): folder / name for name, is_folder in found if is_folder},
                len(others) < len(names),
            )
        return self._listings[folder]

    @staticmethod
    def above(folder: Path) -> list[Path]:
        """The folder, and those above it that may still belong to the same data."""
        return [folder, *folder.parents][:_LEVELS]

    def label_folders(self, folder: Path) -> Iterator[Path]:
        """Where the labels of the images in `folder` may be, the likeliest first."""
        yield folder
        chain = self.above(folder)
        split = next(filter(None, (split_named(f.name) for f in chain)), None)
        for level, parent in enumerate(chain):
            if level > 1 and not _structural(chain[level - 1].name):
                continue
            for key, labels in self.listing(parent).folders.items():
                fits = _LABELS.search(key) and split_named(key) in (None, split or split_named(key))
                if fits and labels not in chain and not self.listing(labels).has_images:
                    for depth in (level - 1, level) if level else (0,):
                        if mirror := self._below(labels, [f.name for f in chain[:depth]][::-1]):
                            yield mirror
                    yield labels

    def _below(self, folder: Path, names: list[str]) -> Path | None:
        for name in names:
            if (below := self.listing(folder).folders.get(file_key(name))) is None:
                return None
            folder = below
        return folder


def _structural(name: str) -> bool:
    return bool(_IMAGES.search(name_key(name)) or split_named(name)) or bad_named(name) is not None
