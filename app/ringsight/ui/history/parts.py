"""The logged parts that a filter finds, beside the one that is open."""

from PySide6.QtWidgets import QAbstractItemView, QWidget

from ringsight.domain.inspection import Purpose, Verdict
from ringsight.domain.records import Counts, PartFilter, PartRow
from ringsight.ui.context import Context
from ringsight.ui.dialogs import show_message
from ringsight.ui.history.exports import Exports
from ringsight.ui.history.filters import FilterBar, kind_name
from ringsight.ui.history.part_view import PartView
from ringsight.ui.history.table import PAGE_ROWS, Column, RecordTable
from ringsight.ui.names import local_time, reason_text, verdict_text
from ringsight.ui.tasks import Tasks
from ringsight.ui.theme import colours
from ringsight.ui.widgets import EmptyState, Label, button, column, row, stack

MAX_REVIEWED_PARTS = 50_000


class PartsTab(QWidget):
    """The page places `tools`."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.tasks = Tasks(self)
        self.filters = FilterBar(context, mixing=True)
        self.filters.changed.connect(self._filtered)
        self.view = PartView(context)
        self.table = RecordTable(self._columns())
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.table.chosen.connect(lambda part: self.view.show_part(part.id))
        self.table.loaded.connect(self._loaded)
        self.table.selectionModel().selectionChanged.connect(self._name_review)
        self.summary = Label(tone="muted", elide=True)
        self.review_button = button(self.tr("Review all"), self._review, "review")
        self.exports = Exports(context, lambda: self.filters.filter)
        self.tools = QWidget()
        self.tools.setLayout(row(self.review_button, self.exports, spacing=8))
        found = QWidget()
        found.setLayout(row((column((self.table, 1), self.summary, spacing=6), 1), (self.view, 1)))
        for half in (self.table, self.view):
            half.setMinimumWidth(420)
        self.empty = EmptyState(
            self.tr("No part matches"),
            self.tr("Parts appear here as the line inspects them. Try a wider filter."),
            "history",
            button(self.tr("Clear the filter"), self.filters.clear),
        )
        self.stack = stack(self.empty, found)
        self.setLayout(column(self.filters, self.exports.progress, (self.stack, 1)))
        self._name_review()

    def refresh(self) -> None:
        self.filters.refresh()
        log, wanted = self._context.store.log, self.filters.filter
        self.table.load(lambda last: log.find(wanted, PAGE_ROWS, last))
        self.tasks.run(lambda _: log.counts(wanted), self._show_counts, key="counts")

    def show_parts(self, wanted: PartFilter) -> None:
        self.filters.set_filter(wanted)
        self._filtered()

    def show_part(self, key: int) -> None:
        """Opens it beside the parts of its kind that had its verdict."""

        def show(part: PartRow) -> None:
            like = PartFilter(verdict=part.verdict, simulated=part.simulated, purpose=part.purpose)
            self.filters.set_filter(like)
            self.view.show_part(key)
            self.refresh()

        self.tasks.run(lambda _: self._context.store.log.row(key), show, key="open")

    def _filtered(self) -> None:
        self.view.key = None
        self.refresh()

    def _columns(self) -> list[Column]:
        def colour(part: PartRow) -> str | None:
            return None if part.verdict is Verdict.PASS else colours().of_verdict(part.verdict)

        return [
            Column(self.tr("Time"), lambda part: local_time(part.time, date=True)),
            Column(self.tr("Part"), lambda part: str(part.part_id)),
            Column(self.tr("Verdict"), lambda part: verdict_text(part.verdict), colour),
            Column(self.tr("Reason"), self._reason),
        ]

    def _reason(self, part: PartRow) -> str:
        ordinary = not part.simulated and part.purpose is Purpose.PRODUCTION
        if ordinary or self.filters.kind.value == (part.simulated, part.purpose):
            return reason_text(part.reason)
        return f"[{kind_name(part.simulated, part.purpose)}] {reason_text(part.reason)}"

    def _loaded(self) -> None:
        keys = [part.id for part in self.table.records]
        self.stack.setCurrentIndex(int(bool(keys)))
        if self.view.key in keys:
            self.table.selectRow(keys.index(self.view.key))
        elif keys and self.view.key is None:
            self.table.selectRow(0)
        self._name_review()

    def _show_counts(self, counts: Counts) -> None:
        text = self.tr(
            "{total:,} parts: {passed:,} pass, {failed:,} fail, {errors:,} error"
        ).format(
            total=counts.total, passed=counts.passed, failed=counts.failed, errors=counts.errors
        )
        self.summary.setText(f"{self.filters.kind.currentText()} · {text}")
        self.exports.set_count(counts.total)

    def _name_review(self) -> None:
        count = len(self.table.selectionModel().selectedRows())
        text = self.tr("Review {count} chosen") if count > 1 else self.tr("Review all")
        self.review_button.setText(text.format(count=count))
        self.review_button.setVisible(bool(self.table.records))

    def _review(self) -> None:
        store, wanted = self._context.store, self.filters.filter
        chosen = [part.id for part in self.table.selected]

        def with_images() -> list[int]:
            if len(chosen) > 1:
                return [key for key in chosen if store.images.of(key)]
            return store.log.with_images(wanted, MAX_REVIEWED_PARTS)

        self.tasks.run(lambda _: with_images(), self._send, key="review")

    def _send(self, keys: list[int]) -> None:
        if not keys:
            text = self.tr("None of these parts has a stored image.")
            show_message(self, self.tr("Nothing to review"), text)
            return
        if len(keys) == MAX_REVIEWED_PARTS:
            text = self.tr("Review takes the newest {count:,} of these parts.")
            self._context.notify(text.format(count=len(keys)))
        self._context.navigate("review", parts=keys)
