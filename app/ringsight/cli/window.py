"""`ringsight` without a command: the console."""

import argparse
import gc
import os
import threading
from pathlib import Path

from ringsight.cli.options import opened_recipe


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--recipe",
        metavar="FILE",
        type=Path,
        help="the line to open (default: the last real one, else a simulated one)",
    )
    parser.add_argument(
        "--kiosk", action="store_true", help="fill the screen; only an engineer can leave"
    )


def run(arguments: argparse.Namespace) -> int:
    gc.disable()  # Importing leaves no garbage, and looking for some takes a sixth of its time.
    try:
        recipe = opened_recipe(arguments.recipe) if arguments.recipe else None

        from ringsight.ui.application import run_console
    finally:
        gc.freeze()
        gc.enable()
    status = run_console(recipe, arguments.kiosk)
    if threading.active_count() > 1:
        # The log is closed. A thread still in a model's native code would abort a normal exit.
        os._exit(status)
    return status
