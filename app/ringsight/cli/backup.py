"""`ringsight backup`: copy the log, also while the line runs."""

import argparse
from pathlib import Path

from ringsight.paths import home


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out",
        metavar="DIR|FILE.db",
        type=Path,
        help="a folder takes the log, the reviews and your models; a file takes the log alone "
        "(default: backups, in the data folder)",
    )
    parser.add_argument("--images", action="store_true", help="copy the stored images too")


def run(arguments: argparse.Namespace) -> int:
    from ringsight.store.backup import back_up

    print(f"Backed up to {back_up(home(), arguments.out, arguments.images)}")
    return 0
