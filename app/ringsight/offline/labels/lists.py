"""Files that list images: a `data.yaml`, split lists such as `val.txt`, and `truth.jsonl`."""

import json
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from ringsight.domain.errors import RingsightError
from ringsight.files.images import find_images
from ringsight.offline.labels.formats import read_yaml
from ringsight.offline.labels.layout import file_key, path_keys, split_named
from ringsight.offline.labels.text import read_text
from ringsight.offline.labels.values import Split


def images_of_yaml(path: Path) -> Iterator[tuple[Path, Split]]:
    """The images that `train`, `val` and `test` name. A `download` script is never run."""
    content = read_yaml(path)
    if not any(map(split_named, content)):
        raise RingsightError(f"{path} names no images; add a line such as train: images/train")
    base = path.parent / _native(content.get("path", ""))
    for key, entries in content.items():
        if (split := split_named(key)) is None or entries in ("", "null", "~"):
            continue
        for entry in entries if isinstance(entries, list) else [entries]:
            # Exports often keep the path of the computer that made them, or start with "../".
            given = _native(entry)
            tries = (base / given, path.parent / given, path.parent / given.removeprefix("../"))
            if (found := next((place for place in tries if place.exists()), None)) is None:
                raise RingsightError(f"{path}: {key} names {entry}, which does not exist")
            if found.is_dir():
                yield from ((image, split) for image in find_images(found))
            else:
                yield from ((found.parent / _native(line), split) for line in _lines(found))


def listed_names(path: Path) -> set[str]:
    """The file names in a split list. Pascal VOC's lists leave out the suffix."""
    return {path_keys(line)[-1] for line in _lines(path) if path_keys(line)}


def read_verdicts(path: Path) -> dict[str, bool]:
    """Whether each image of a `truth.jsonl` is bad, by the `file_key` of its path."""
    verdicts = {}
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            if line.strip():
                row = json.loads(line)
                bad = {"PASS": False, "FAIL": True}[row["verdict"].strip().upper()]
                verdicts[file_key(str(path.parent / _native(row["path"])))] = bad
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise RingsightError(
                f'{path}, line {number}: expected {{"path": "a.png", "verdict": "PASS" or "FAIL"}}'
            ) from error
    if not verdicts:  # Its bad parts would pass for unlabelled, and so for good.
        raise RingsightError(f"{path} is empty; write it again, or delete it")
    return verdicts


def _lines(path: Path) -> list[str]:
    return [line.strip() for line in read_text(path).splitlines() if line.strip()]


def _native(text: object) -> str:
    return PureWindowsPath(str(text)).as_posix()
