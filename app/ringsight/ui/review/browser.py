"""The left of the page: filters, thumbnails and counts, kept up as results fill in."""

import time
from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from ringsight.domain.correction import Correction
from ringsight.domain.inspection import Verdict
from ringsight.offline.review.items import Item, Review
from ringsight.offline.review.query import Tally, Truths, select, tally
from ringsight.ui.names import verdict_text
from ringsight.ui.review.filters import Filters
from ringsight.ui.review.grid import Grid
from ringsight.ui.review.thumbnails import Thumbnails
from ringsight.ui.tasks import Task, Tasks
from ringsight.ui.widgets import Label, column

_REST_S_AN_ITEM = 4e-5
"""Counting again takes time in step with the folder, so a large one is counted less often."""


class Browser(QWidget):
    counted = Signal(object)

    def __init__(
        self, corrections: Mapping[str, Correction], line_is_running: Callable[[], bool]
    ) -> None:
        super().__init__()
        self.review: Review | None = None
        self.tasks = Tasks(self)
        self.thumbnails = Thumbnails(self, line_is_running)
        self.filters = Filters()
        self.grid = Grid(self.thumbnails, corrections)
        self.counts = Label(role="caption", wrap=True)
        self.unlabelled_good = QCheckBox()
        self.unlabelled_good.hide()
        self._corrections = corrections
        self._corrected: set[Item] = set()  # They stay in sight until the filters are changed.
        self._filters_changed = False
        self._return_to: Path | None = None
        self._seen = (-1, -1)
        self._next_count = 0.0
        parts = (self.filters, (self.grid, 1), self.counts, self.unlabelled_good)
        self.setLayout(column(*parts, spacing=6))
        self.setMinimumWidth(360)
        self.filters.changed.connect(self._filter)
        self.unlabelled_good.toggled.connect(self.refresh)

    @property
    def truths(self) -> Truths:
        return Truths(self._corrections, self.unlabelled_good.isChecked())

    def set_review(self, review: Review, same_images: bool = False) -> None:
        """With `same_images`, the user keeps their place and their filters."""
        self.tasks.cancel()
        self._return_to = self.grid.current.path if same_images and self.grid.current else None
        self.review = review
        self.grid.set_items([])
        self.thumbnails.clear()
        if not same_images:
            self.filters.reset()
            self.unlabelled_good.setChecked(False)
        self.counts.setText("")
        self.unlabelled_good.hide()
        self._corrected.clear()
        self._seen, self._next_count = (-1, -1), 0.0

    def catch_up(self) -> None:
        """Cheap enough to call often while the review runs."""
        if self.review and (seen := (len(self.review.items), self.review.done)) != self._seen:
            self.grid.viewport().update()
            if not self.tasks.busy and time.monotonic() >= self._next_count:
                self._seen = seen
                self.refresh()

    def corrected(self, item: Item) -> None:
        self._corrected.add(item)
        self.grid.viewport().update()
        self.refresh()

    def reveal(self, item: Item) -> None:
        if item not in self.grid.items:
            self.grid.set_items([*self.grid.items, item])
        self.grid.go_to(self.grid.items.index(item))

    def go_to_unreviewed(self) -> None:
        items, start = self.grid.items, self.grid.position + 1
        places = (*range(start, len(items)), *range(start))
        waiting = (place for place in places if items[place].key not in self._corrections)
        self.grid.go_to(next(waiting, self.grid.position))

    def refresh(self) -> None:
        if self.review is None:
            return
        items, query, truths = list(self.review.items), self.filters.query, self.truths
        keep = set(self._corrected)
        if self.grid.current and not self._filters_changed:
            keep.add(self.grid.current)

        def work(task: Task) -> tuple[list[Item], Tally, int]:
            return select(items, query, truths, keep), tally(items, truths), len(items)

        self.tasks.run(work, lambda result: self._show(*result), key="select")

    def _filter(self) -> None:
        self._corrected.clear()
        self._filters_changed, self._return_to = True, None
        self.refresh()

    def _return(self, path: Path) -> None:
        place = next((i for i, item in enumerate(self.grid.items) if item.path == path), None)
        if place is not None or self.grid.position > 0:  # Found, or the user has gone on.
            self._return_to = None
        if place is not None and self.grid.position == 0:
            self.grid.go_to(place)

    def _show(self, shown: list[Item], counts: Tally, total: int) -> None:
        self._next_count = time.monotonic() + total * _REST_S_AN_ITEM
        self.grid.set_items(shown, from_start=self._filters_changed)
        self._filters_changed = False
        if self._return_to is not None:
            self._return(self._return_to)
        if self.review and self.review.items:
            self.filters.set_calibrated(self.review.items[0].scale is not None)
        words = [self.tr("{shown:,} of {total:,} shown").format(shown=len(shown), total=total)]
        words += [
            f"{verdict_text(v)} {counts.verdicts[v]:,}" for v in Verdict if v in counts.verdicts
        ]
        truth = [self.tr("Reviewed {count:,}").format(count=counts.reviewed)]
        if counts.verdicts and (counts.reviewed or counts.labelled):
            truth.append(self.tr("Escapes {count:,}").format(count=counts.escapes))
            truth.append(self.tr("False rejects {count:,}").format(count=counts.false_rejects))
        self.counts.setText("\n".join("  ·  ".join(line) for line in (words, truth)))
        text = self.tr("Count the {count:,} with no label file as good")
        self.unlabelled_good.setText(text.format(count=counts.unlabelled))
        self.unlabelled_good.setVisible(bool(counts.labelled and counts.unlabelled))
        self.counted.emit(counts)
