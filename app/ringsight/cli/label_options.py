"""Arguments that say how labels are read."""

import argparse
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ringsight.offline.labels import LabelOptions


def add_label_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("labels").add_argument
    add(
        "--good-class",
        metavar="NAME",
        type=_name,
        action="append",
        default=[],
        help="a class that marks a good part, not a defect; may be repeated",
    )
    add(
        "--rename",
        metavar="OLD=NEW",
        type=_rename,
        action="append",
        default=[],
        help="rename a class, or merge it into another; may be repeated",
    )
    add(
        "--unlabelled",
        type=str.lower,
        choices=("good", "skip"),
        default="good",
        help="what an image without a label file is (default: good)",
    )


def label_options(arguments: argparse.Namespace) -> "LabelOptions":
    from ringsight.offline.labels import LabelOptions

    return LabelOptions(
        good_classes=arguments.good_class,
        renames=dict(arguments.rename),
        unlabelled=arguments.unlabelled,
    )


def _name(text: str) -> str:
    if not 0 < len(text.strip()) <= 200:
        raise argparse.ArgumentTypeError("a class name has 1 to 200 characters")
    return text.strip()


def _rename(text: str) -> tuple[str, str]:
    if "=" not in text:
        raise argparse.ArgumentTypeError(f"write {text!r} as OLD=NEW")
    old, _, new = text.partition("=")
    return _name(old), _name(new)
