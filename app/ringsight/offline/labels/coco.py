"""COCO files, which describe many images each."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ringsight.domain.errors import RingsightError
from ringsight.offline.labels.layout import file_key, path_keys, split_named
from ringsight.offline.labels.text import check_size, fitted, number, read_bytes, read_json
from ringsight.offline.labels.values import Label, Size

_TELLING_NAME = re.compile(r"coco|annotations|instances", re.IGNORECASE)


def is_coco(path: Path) -> bool:
    """A file that was cut short must be an error: passed over, its images would count as good."""
    content = read_bytes(path).replace(b"\0", b"")  # UTF-16 is then named, not passed over.
    for keys in ((b'"images"', b'"file_name"'), (b'"annotations"', b'"image_id"')):
        if all(key in content for key in keys):
            return True
    if _TELLING_NAME.search(path.stem) or split_named(path.stem):
        read_json(path)
    return False


class CocoFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._images: dict[str, list[dict[str, Any]]] = defaultdict(list)
        self._annotations: dict[str, list[tuple[int, dict[str, Any]]]] = defaultdict(list)
        content = read_json(path)
        try:
            self._names = {str(c["id"]): str(c["name"] or "") for c in content["categories"]}
            for image in content["images"]:
                self._images[path_keys(image["file_name"])[-1]].append(image)
            ids = {str(image["id"]) for image in content["images"]}
            for index, annotation in enumerate(content["annotations"], 1):
                self._annotations[str(annotation["image_id"])].append((index, annotation))
        except KeyError as error:
            raise RingsightError(f"{path} is not a whole COCO file: {error} is missing") from error
        except (TypeError, IndexError) as error:
            raise RingsightError(f"{path} is not laid out as a COCO file") from error
        if len(ids) < len(content["images"]):
            raise RingsightError(f"{path}: two images share an id; give each its own")
        if len(self._names) < len(content["categories"]):
            raise RingsightError(f"{path}: two categories share an id; give each its own")
        if strays := self._annotations.keys() - ids:
            index = self._annotations[min(strays)][0][0]
            raise RingsightError(f"{path}, annotation {index}: no image has the id {min(strays)}")

    def entry(self, image: Path) -> dict[str, Any] | None:
        """The image's entry. Among namesakes, it is the one whose folders match the furthest."""
        mine = path_keys(str(image))[::-1]

        def fit(entry: dict[str, Any]) -> tuple[int, bool]:
            pairs = list(zip(path_keys(entry["file_name"])[::-1], mine, strict=False))
            shared = next((n for n, (a, b) in enumerate(pairs) if a != b), len(pairs))
            return shared, shared == len(pairs)

        best = sorted(self._images.get(file_key(image.name), ()), key=fit, reverse=True)
        if len(best) > 1 and fit(best[0]) == fit(best[1]):
            raise RingsightError(
                f"{self.path}: the images with the ids {best[0]['id']} and {best[1]['id']} both "
                f"fit {image}; merge them, or give each file_name its folder"
            )
        return best[0] if best else None

    def labels(self, entry: dict[str, Any], size: Size) -> Iterator[Label]:
        place = f"{self.path}, image {entry['file_name']}"
        check_size(entry.get("width"), entry.get("height"), size, place)
        for index, annotation in self._annotations.get(str(entry["id"]), ()):
            place = f"{self.path}, annotation {index}"
            if (name := self._names.get(str(annotation.get("category_id")))) is None:
                raise RingsightError(f'{place}: its category_id is not among the "categories"')
            match annotation:
                case {"segmentation": [list(ring)]} if len(ring) >= 6 and len(ring) % 2 == 0:
                    values = [number(value, place) for value in ring]
                    label = Label(name, tuple(zip(values[::2], values[1::2], strict=True)))
                case {"bbox": [_, _, _, _] as box}:
                    x, y, width, height = (number(value, place) for value in box)
                    label = Label.of_box(name, (x, y, x + width, y + height))
                case _:
                    raise RingsightError(f'{place}: it needs a "bbox" of x, y, width and height')
            yield fitted(label, size, place)
