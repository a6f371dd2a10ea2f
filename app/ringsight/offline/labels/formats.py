"""The label files that describe one image each: Pascal VOC, LabelMe and YOLO."""

import math
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

import yaml

from ringsight.domain.errors import RingsightError
from ringsight.domain.settings import name_key
from ringsight.offline.labels.text import (
    check_size,
    fitted,
    number,
    read_bytes,
    read_json,
    read_text,
)
from ringsight.offline.labels.values import Label, Size


def read_voc(path: Path, size: Size) -> Iterator[Label]:
    root = _xml(path)
    if root.tag != "annotation":
        raise RingsightError(f"{path} is not a Pascal VOC file: it has no <annotation>")
    sides = (root.findtext(f"size/{side}", "").strip() for side in ("width", "height"))
    check_size(next(sides), next(sides), size, str(path))
    for item in root.iter("object"):
        place = f"{path}, line {item.get('line')}"
        corners = []
        for tag in ("xmin", "ymin", "xmax", "ymax"):
            if (corner := item.find(f"bndbox/{tag}")) is None:
                raise RingsightError(f"{place}: the object has no <bndbox> with <{tag}>")
            corners.append(number(corner.text or "", f"{path}, line {corner.get('line')}"))
        x1, y1, x2, y2 = corners
        yield fitted(Label.of_box(item.findtext("name", ""), (x1, y1, x2, y2)), size, place)


def _xml(path: Path) -> Element:
    """The tree, with each element's line as an attribute."""
    parser, tree = expat.ParserCreate(), TreeBuilder()
    parser.StartElementHandler = lambda tag, _: tree.start(
        tag.lower(), {"line": str(parser.CurrentLineNumber)}
    )
    parser.EndElementHandler = lambda tag: tree.end(tag.lower())
    parser.CharacterDataHandler = tree.data
    try:
        parser.Parse(read_bytes(path), True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise RingsightError(f"{path}, line {error.lineno}: broken XML ({cause})") from error
    except (LookupError, ValueError) as error:
        raise RingsightError(f"{path} is not UTF-8 text; save it again as UTF-8") from error
    return tree.close()


def read_labelme(path: Path, size: Size) -> Iterator[Label]:
    content = read_json(path)
    if not isinstance(content, dict) or not isinstance(content.get("shapes"), list):
        raise RingsightError(f'{path} is not a LabelMe file: it has no list of "shapes"')
    check_size(content.get("imageWidth"), content.get("imageHeight"), size, str(path))
    for index, shape in enumerate(content["shapes"], 1):
        place = f"{path}, shape {index}"
        try:
            name, kind = str(shape["label"] or ""), name_key(str(shape.get("shape_type")))
            points = [(number(x, place), number(y, place)) for x, y in shape["points"]]
        except (KeyError, TypeError, ValueError) as error:
            raise RingsightError(f'{place}: it needs a "label" and pairs of "points"') from error
        if kind in ("rectangle", "mask") and len(points) == 2:
            points = list(Label.of_box(name, (*points[0], *points[1])).points)
        elif kind == "circle" and len(points) == 2:
            points = _inside(_circle(points[0], math.dist(*points)), size)
        elif kind in ("line", "linestrip"):
            points = _inside([p for point in points for p in _circle(point, 1)], size)
        elif len(points) < 3:
            raise RingsightError(f"{place}: a {kind!r} of {len(points)} points outlines nothing")
        yield fitted(Label(name, tuple(points)), size, place)


def _circle(centre: tuple[float, float], radius: float) -> list[tuple[float, float]]:
    turns = (math.tau * step / 16 for step in range(16))
    return [(centre[0] + radius * math.cos(t), centre[1] + radius * math.sin(t)) for t in turns]


def _inside(points: list[tuple[float, float]], size: Size) -> list[tuple[float, float]]:
    return [(min(max(x, 0), size[0]), min(max(y, 0), size[1])) for x, y in points]


def read_yolo(path: Path, size: Size, names: Callable[[], dict[int, str]]) -> Iterator[Label]:
    for line_number, line in enumerate(read_text(path).splitlines(), 1):
        place, line = f"{path}, line {line_number}", line.partition("#")[0]
        # A comma is a decimal sign only where the line has no points.
        words = re.findall(r"[^\s;,]+" if "." in line else r"[^\s;]+", line)
        if not words:
            continue
        index, *values = (number(word.replace(",", "."), place) for word in words)
        if len(values) < 4 or len(values) % 2:
            raise RingsightError(
                f"{place}: expected a class number and then x, y, width and height, "
                f"or a polygon's x and y pairs, but the line has {len(words)} values"
            )
        if max(values) > 1.5:
            raise RingsightError(f"{place}: {max(values):g} is not a share of the image, 0 to 1")
        if not index.is_integer() or int(index) not in names():
            known = ", ".join(f"{i} {name}" for i, name in names().items())
            raise RingsightError(f"{place}: there is no class {index:g}; the classes are {known}")
        name = names()[int(index)]
        pairs = [(x * size[0], y * size[1]) for x, y in zip(values[::2], values[1::2], strict=True)]
        label = Label(name, tuple(pairs))
        if len(pairs) == 2:
            (x, y), (width, height) = pairs
            if min(width, height) < 0:
                raise RingsightError(f"{place}: the width or the height is negative")
            label = Label.of_box(
                name, (x - width / 2, y - height / 2, x + width / 2, y + height / 2)
            )
        yield fitted(label, size, place)


def read_yaml(path: Path) -> dict[str, Any]:
    """Every value stays text, so that a class called `no` or `010` keeps its name."""
    try:
        content = yaml.load(read_text(path).replace("\xa0", " "), yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise RingsightError(f"{path}, line {line}: broken YAML ({error.problem})") from error
    except (yaml.YAMLError, RecursionError) as error:
        raise RingsightError(f"{path} is not valid YAML") from error
    return {key.lower(): v for key, v in content.items()} if isinstance(content, dict) else {}


def read_class_names(path: Path) -> dict[int, str]:
    """From a `data.yaml` or a `classes.txt`. Empty if the file names none."""
    if path.suffix.lower() not in (".yaml", ".yml"):
        lines = [line.strip() for line in read_text(path).strip().splitlines()]
        for line_number, line in enumerate(lines, 1):
            if not line or line.startswith("# "):
                raise RingsightError(
                    f"{path}, line {line_number} is empty or a comment, so the classes' numbers "
                    "are unclear; delete it or give it a name"
                )
        return dict(enumerate(lines))
    content = read_yaml(path)
    names = content.get("names", {})
    pairs = list(names.items() if isinstance(names, dict) else enumerate(names))
    if isinstance(names, str) or not all(str(i).isdecimal() and type(n) is str for i, n in pairs):
        raise RingsightError(f"{path}: write the classes as names: [scratch, dent]")
    if blank := [index for index, name in pairs if not name.strip()]:
        raise RingsightError(f"{path}: class {blank[0]} has no name; give it one")
    # A name that is missing from a list would shift all those after it.
    count = str(content.get("nc"))
    if isinstance(names, list) and count.isdecimal() and int(count) != len(names):
        raise RingsightError(f"{path}: nc is {count}, but it lists {len(names)}; correct one")
    return {int(index): name for index, name in pairs}
