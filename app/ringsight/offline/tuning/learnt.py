"""Which images a model was trained on. It does too well on those to be tuned on them."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ringsight.domain.errors import RingsightError
from ringsight.files.atomic import write_atomically
from ringsight.offline.review.results import content_key
from ringsight.vision.models import open_model

_FILE = "learnt.txt"
"""In the model's folder: one content hash a line, so that moved and copied images are known."""


def note_learnt(folder: Path, images: Iterable[Path], start_model: str | None = None) -> None:
    """A fine-tuned model has also learnt what the one that it started from had."""
    keys = learnt_keys(start_model) if start_model else set()
    for image in images:
        with suppress(OSError):
            keys.add(content_key(image.read_bytes()))
    write_atomically(folder / _FILE, "\n".join(sorted(keys)).encode())


def learnt_keys(model: str) -> set[str]:
    """None are known of a model that was imported, or that is gone."""
    try:
        return set((open_model(model).folder / _FILE).read_text("ascii", "replace").split())
    except (OSError, RingsightError):
        return set()
