"""`ringsight inspect`: a verdict for each image file."""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ringsight.cli.options import add_model_or_recipe, chosen_station, share
from ringsight.domain.errors import RingsightError

if TYPE_CHECKING:
    from ringsight.domain.inspection import Detection

_STYLES = {"PASS": "green", "FAIL": "bold red", "ERROR": "bold yellow"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 if all pass, 1 if any fails, 2 on any ERROR or a wrong call."
    parser.add_argument(
        "paths", metavar="PATH", nargs="+", type=Path, help="images, or folders to search"
    )
    add_model_or_recipe(parser)
    parser.add_argument(
        "--min-score",
        metavar="S",
        type=share,
        help="list detections from this score (default: 0.05); it never changes a verdict",
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON an image")
    parser.add_argument(
        "--save-overlays", metavar="DIR", type=Path, help="write each image with its boxes drawn"
    )


def run(arguments: argparse.Namespace) -> int:
    from rich.console import Console
    from rich.progress import track

    recipe, station = chosen_station(arguments)
    paths = _images(arguments.paths, arguments.save_overlays)

    from ringsight.domain.inspection import SCORE_FLOOR
    from ringsight.domain.judging import judge
    from ringsight.offline.overlays import OverlayWriter
    from ringsight.vision.inspector import Inspector

    assert recipe.standard is not None
    standard = recipe.standard
    floor = SCORE_FLOOR if arguments.min_score is None else arguments.min_score
    overlays = arguments.save_overlays and OverlayWriter(arguments.save_overlays, paths)
    inspector = Inspector(recipe.model_copy(update={"stations": (station,)}), floor)

    def records() -> Iterator[dict[str, Any]]:
        for path, pixels, shot in inspector.inspect_files(paths, station):
            judgement = judge([shot], standard)
            pairs = list(zip(shot.detections, judgement.rejects[0], strict=True))
            if overlays and pixels is not None:
                shown = floor if arguments.min_score is not None else 0.25
                overlays.write(path, pixels, [p for p in pairs if p[1] or p[0].score >= shown])
            yield {
                "path": str(path),
                "verdict": judgement.verdict,
                "reason": judgement.reason,
                "detections": [_listed(*pair) for pair in pairs if pair[0].score >= floor],
            }

    rows = []
    errors = Console(stderr=True)
    quiet = not errors.is_terminal or arguments.json
    for record in track(records(), "Inspecting", len(paths), console=errors, disable=quiet):
        rows.append((record["verdict"], record["path"], record["reason"]))
        if arguments.json:
            print(json.dumps(record), flush=True)
    counts = Counter(verdict for verdict, _, _ in rows)
    if not arguments.json:
        _print_table(rows)
        print(", ".join(f"{counts[verdict]} {verdict}" for verdict in _STYLES), end="")
        print(f" ({inspector.engine_name})")
    return 2 if counts["ERROR"] else 1 if counts["FAIL"] else 0


def _images(given: list[Path], overlays: Path | None) -> list[Path]:
    """A named file is always inspected, so that one that is missing or no image shows as ERROR."""
    from ringsight.files.images import find_images

    paths = []
    for path in given:
        found = list(find_images(path)) if path.is_dir() else [path]
        if overlays and path.resolve() in overlays.resolve().parents:
            found = [image for image in found if overlays.resolve() not in image.resolve().parents]
        if not found:
            raise RingsightError(f"{path} holds no JPEG, PNG, BMP or TIFF image")
        paths += found
    return paths


def _listed(found: "Detection", rejects: bool) -> dict[str, Any]:
    return {
        "class": found.label,
        "score": found.score,
        "box": found.box,
        "length_mm": found.length_mm,
        "width_mm": found.width_mm,
        "rejects": rejects,
    }


def _print_table(rows: list[tuple[str, str, str]]) -> None:
    """Plain padded lines: a boxed table would cut long paths, and takes seconds on a big folder."""
    from rich.cells import cell_len
    from rich.console import Console
    from rich.text import Text

    width = max(cell_len(path) for _, path, _ in rows)
    text = Text()
    for verdict, path, reason in [("Verdict", "Image", "Reason"), *rows]:
        text.append(f"{verdict:9}", _STYLES.get(verdict, "bold"))
        text.append(f"{path}{' ' * (width - cell_len(path))}  {reason}\n")
    Console().print(text, soft_wrap=True, end="")
