"""Where the user's data, the shipped files and the program itself are."""

import os
import sys
from pathlib import Path

import platformdirs


def home() -> Path:
    """The data folder: log, images, recipe versions, reviews and the user's own models."""
    return Path(os.environ.get("RINGSIGHT_HOME") or platformdirs.user_data_dir("ringsight", False))


def bundled(*parts: str) -> Path:
    """A path under `resources` or `models`, in a wheel, a frozen bundle or a checkout."""
    package = Path(__file__).parent
    root = package / "_bundled"
    return (root if root.is_dir() else package.parents[1]).joinpath(*parts)


def program() -> list[str]:
    """The words that start Ringsight anew, from any folder."""
    return [sys.executable] + ([] if getattr(sys, "frozen", False) else ["-P", "-m", "ringsight"])
