"""Where the user's data and the shipped files are."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """The data folder: log, images, recipe versions, reviews and the user's own models."""
    return Path(os.environ.get("RINGSIGHT_HOME") or platformdirs.user_data_dir("ringsight", False))


def bundled(*parts: str) -> Path:
    """A path under `resources` or `models`, in an installed wheel or in a checkout."""
    package = Path(__file__).parent
    root = package / "_bundled"
    return (root if root.is_dir() else package.parents[1]).joinpath(*parts)
