"""The Statistics page."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from ringsight.domain.inspection import Purpose
from ringsight.domain.records import PartFilter, percent
from ringsight.domain.shifts import Grain
from ringsight.domain.statistics import Statistics
from ringsight.ui.choice import Choice
from ringsight.ui.context import Context
from ringsight.ui.history.exports import Exports
from ringsight.ui.history.filters import FilterBar, kind_name
from ringsight.ui.statistics.views import CycleView, DefectsView, View, YieldView, whole
from ringsight.ui.tasks import Tasks
from ringsight.ui.widgets import (
    Banner,
    Chip,
    EmptyState,
    Figure,
    Segments,
    button,
    column,
    row,
    stack,
)

REFRESH_MS = 5000


class StatisticsPage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.figures: Statistics | None = None
        self.tasks = Tasks(self)
        self.filters = FilterBar(context)
        self.filters.changed.connect(self.refresh)
        self.exports = Exports(context, lambda: self.filters.filter)
        self.views: dict[str, View] = {
            "yield": YieldView(),
            "defects": DefectsView(),
            "cycle": CycleView(),
        }
        self.chooser = Segments(
            {
                "yield": self.tr("Yield"),
                "defects": self.tr("Defects"),
                "cycle": self.tr("Cycle time"),
            }
        )
        self.chooser.changed.connect(self.refresh)
        self.grain = self._grain_choice()
        self.caution, self.banner = Chip(tone="simulated"), Banner()
        self.caution.hide()
        self.numbers = {
            "parts": Figure(self.tr("Parts")),
            "pass": Figure(self.tr("Pass")),
            "fail": Figure(self.tr("Fail")),
            "error": Figure(self.tr("Error")),
            "yield": Figure(self.tr("Yield")),
            "rate": Figure(self.tr("Parts an hour")),
        }
        self.empty = EmptyState(
            self.tr("No part matches"),
            self.tr("Figures appear here as the line inspects parts. Try a wider filter."),
            "statistics",
            button(self.tr("Clear the filter"), self.filters.clear),
        )
        self.stack = stack(self.empty, *self.views.values())
        for view in self.views.values():
            view.opened.connect(lambda wanted: context.navigate("history", filter=wanted))
        top = row(self.chooser, self.grain, None, self.caution, self.exports, spacing=8)
        numbers = row(*((figure, 1) for figure in self.numbers.values()))
        numbers.setContentsMargins(14, 0, 0, 0)
        self.setLayout(
            column(top, self.filters, self.exports.progress, self.banner, numbers, (self.stack, 1))
        )
        self._timer = QTimer(self, interval=REFRESH_MS)
        self._timer.timeout.connect(self._follow_line)

    def open(self, filter: PartFilter) -> None:
        self.filters.set_filter(filter)
        self.refresh()

    def refresh(self) -> None:
        view = self.views[self.chooser.current]
        grain = self.grain.value if isinstance(view, YieldView) else None
        defects = isinstance(view, DefectsView)
        gather = partial(self._context.store.statistics, self.filters.filter, grain, defects)
        failed = self.banner.show_message
        self.tasks.run(lambda _: gather(), partial(self._show, view), failed, key="figures")

    def unfinished(self) -> str | None:
        return self.exports.unfinished()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
        self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def _grain_choice(self) -> Choice:
        choice = Choice(self.tr("Group by"), 13)
        choice.fill(
            {
                None: self.tr("Grouped to fit"),
                Grain.MINUTES: self.tr("By five minutes"),
                Grain.HOUR: self.tr("By hour"),
                Grain.SHIFT: self.tr("By shift"),
                Grain.DAY: self.tr("By day"),
            }
        )
        choice.activated.connect(self.refresh)
        return choice

    def _follow_line(self) -> None:
        if not self.tasks.busy:
            self.filters.refresh()
            self.refresh()

    def _show(self, view: View, figures: Statistics) -> None:
        before, self.figures = self.figures, figures
        wanted, total = figures.wanted, figures.total
        self.banner.hide()
        self.grain.setVisible(isinstance(view, YieldView))
        if isinstance(view, YieldView) and self.grain.value not in (None, figures.grain):
            text = self.tr("This period is too long for groups so small, so they are larger.")
            self.banner.show_message(text, "accent")
        kind = kind_name(wanted.simulated, wanted.purpose)
        self.caution.setText(self.tr("{kind}: not production figures").format(kind=kind))
        self.caution.setVisible(bool(wanted.simulated) or wanted.purpose is not Purpose.PRODUCTION)
        self.numbers["parts"].set(whole(total.total))
        self.numbers["pass"].set(whole(total.passed))
        self.numbers["fail"].set(whole(total.failed), "fail" if total.failed else None)
        self.numbers["error"].set(whole(total.errors), "error" if total.errors else None)
        self.numbers["yield"].set(percent(figures.yield_share()))
        self.numbers["rate"].set(whole(figures.per_hour()))
        narrowed = self.tr("Yield, counting only these rejects")
        self.numbers["yield"].caption.setText(narrowed if figures.narrowed else self.tr("Yield"))
        self.exports.set_count(total.total)
        # Drawing what has not changed would only disturb a reader's place in the table.
        same = before and (before.wanted, before.periods, before.total) == (
            wanted,
            figures.periods,
            total,
        )
        if not figures.inspected.any():
            self.stack.setCurrentWidget(self.empty)
        elif not same or self.stack.currentWidget() is not view:
            self.stack.setCurrentWidget(view)
            view.draw(figures)
