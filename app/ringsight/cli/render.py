"""`ringsight render`: draw simulated parts with known defects."""

import argparse
import re
from collections import Counter
from pathlib import Path

from ringsight.cli.options import count, with_progress
from ringsight.domain.errors import RingsightError

MAX_PARTS = 100_000
MAX_DEFECTS = 100
MAX_SEED = 2**32 - 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--part", type=str.lower, choices=("bearing", "gear"), required=True)
    add(
        "--surface",
        type=str.lower,
        choices=("face", "wall", "bore"),
        default="face",
        help="a gear has only a face (default: face)",
    )
    add(
        "--size",
        metavar="WxH",
        type=_size,
        default=(1280, 1280),
        help="the frame in pixels (default: 1280x1280)",
    )
    add("--count", metavar="N", type=count, default=20, help="how many parts (default: 20)")
    add("--seed", metavar="S", type=int, default=0, help="chooses the parts (default: 0)")
    add(
        "--defects",
        metavar="N",
        type=count,
        help="crowd N defects onto every part, for training (default: half of the parts are bad)",
    )
    add("--out", metavar="DIR", type=Path, required=True, help="a new or empty folder")


def run(arguments: argparse.Namespace) -> int:
    from ringsight.devices.render import make_renderer
    from ringsight.devices.render.dataset import write_parts
    from ringsight.domain.inspection import Verdict

    if not 0 <= arguments.seed <= MAX_SEED:
        raise RingsightError(f"--seed must be between 0 and {MAX_SEED}")
    for option, limit in (("count", MAX_PARTS), ("defects", MAX_DEFECTS)):
        if (getattr(arguments, option) or 0) > limit:
            raise RingsightError(f"--{option} must be at most {limit}")
    renderer = make_renderer(arguments.part, arguments.surface, *arguments.size)
    parts = write_parts(arguments.out, renderer, arguments.count, arguments.seed, arguments.defects)
    verdicts = Counter(with_progress(parts, arguments.count, "Drawing"))
    print(
        f"Wrote {verdicts[Verdict.PASS]} good and {verdicts[Verdict.FAIL]} bad simulated parts "
        f"to {arguments.out}, with labels, truth.jsonl and recipe.toml"
    )
    return 0


def _size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\s*(\d+)\s*[xX×*]\s*(\d+)\s*", text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 2024x2020")
    return int(match[1]), int(match[2])
