"""What `ringsight train` prints."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from rich.console import Console
from rich.table import Table

from ringsight.offline.labels.survey import Survey
from ringsight.offline.training.plan import Plan
from ringsight.offline.training.runs import Epoch, Run, seconds_left
from ringsight.vision.models import Model

_STAGES = {
    "survey": "Reading the images",
    "prepare": "Cutting out the views",
    "train": "Training",
    "measure": "Measuring the model and choosing its standard",
    "qualify": "Trying the model at 8 bits",
}
_COPIES_SHOWN = 5


def print_table(headings: list[str], rows: list[list[str]]) -> None:
    table = Table(box=None, pad_edge=False)
    for index, heading in enumerate(headings):
        table.add_column(heading, justify="right" if index else "left", overflow="fold")
    for row in rows:
        table.add_row(*row)
    Console(markup=False, emoji=False, highlight=False).print(table)


def print_survey(found: Survey) -> None:
    bad = sum(bool(sample.bad) for sample in found.samples)
    print(f"{len(found.samples)} images: {bad} bad and {len(found.samples) - bad} good.")
    rows = []
    for each in found.classes:
        sizes = np.percentile(each.sizes_px, (0, 50, 100), axis=0)
        counts = (each.images, each.train_boxes, each.val_boxes)
        rows.append([each.name, *map(str, counts), *(f"{w:.0f}×{h:.0f}" for w, h in sizes)])
    print_table(["Class", "Images", "Train boxes", "Val boxes", "Least px", "Median", "Most"], rows)
    how = "chosen automatically" if found.split_is_automatic else "as given"
    print(f"Split, {how}: {len(found.of('train'))} train and {len(found.of('val'))} val.")
    if found.labelled.note:
        print(found.labelled.note, "Change that with --unlabelled.")
    if found.unboxed:
        print(f"Bad images without a box: {found.unboxed}, judged but not learnt from.")
    print(f"Duplicates across the splits: {len(found.copies)}.", end=" ")
    print(f"Held-out images that look much like a training image: {found.near_copies}.", flush=True)
    for trained, held in found.copies[:_COPIES_SHOWN]:
        print(f"  {held} repeats {trained}")


def print_plan(plan: Plan) -> None:
    budget = f" or {plan.minutes:g} minutes, whichever ends first" if plan.minutes else ""
    title = plan.architecture.title
    print(
        f"{title} on windows of {plan.window_px} px, for {plan.epochs} epochs{budget}.", flush=True
    )


def print_model(model: Model, max_escape: float) -> None:
    manifest = model.manifest
    print(f"Measured on {manifest.measured_on}:")
    print_table(["Figure", "Value"], [[k, f"{v:,.10g}"] for k, v in manifest.figures.items()])
    if (escapes := manifest.figures.get("escape_rate", 0)) > max_escape:
        print(f"It passes {escapes:.0%} of the bad images. Train longer, or on more images.")
    if manifest.int8:
        print(manifest.int8.summary)
    print(f"The model {manifest.name!r} is in {model.folder}")


@contextmanager
def following(run: Run) -> Iterator[None]:
    """Prints stages and epochs as the run's folder shows them, whichever process writes there."""
    ended = threading.Event()

    def follow() -> None:
        stage, shown, last = "", len(run.epochs), False
        while not last:
            last = ended.wait(0.5)
            epochs = run.epochs
            for number in range(shown, len(epochs)):
                print(_epoch_line(epochs[: number + 1]), flush=True)
            shown = len(epochs)
            if not last and (now := run.status.stage) != stage and (stage := now) in _STAGES:
                print(f"{_STAGES[stage]}…", flush=True)

    thread = threading.Thread(target=follow, name="follow-training")
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()


def _epoch_line(epochs: list[Epoch]) -> str:
    row = epochs[-1]
    losses = "  ".join(f"{key[:-5]} {row[key]:.3f}" for key in row if key.endswith("_loss"))
    line = f"Epoch {row['epoch']:3}  {row['done']:4.0%}  loss: {losses}"
    line += f"  {(seconds_left(epochs) or 0) / 60:.0f} min left"
    return line + (f"  mAP@0.5 {100 * row['map50']:.1f}" if "map50" in row else "")
