"""The right half of the page: what the draft does to the evidence."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from ringsight.domain.standard import Standard
from ringsight.offline.tuning import editing
from ringsight.offline.tuning.curves import trade_off, with_score
from ringsight.ui.tasks import Tasks
from ringsight.ui.tune.charts import SizeChart, TradeOffChart
from ringsight.ui.tune.figures import Figures
from ringsight.ui.tune.limits import LimitsCard
from ringsight.ui.tune.session import FolderSource, Session
from ringsight.ui.tune.strip import PartStrip
from ringsight.ui.tune.wording import Wording
from ringsight.ui.widgets import Card, Chip, Label, column, row


class EvidencePanel(QWidget):
    def __init__(self, session: Session, limits: LimitsCard) -> None:
        super().__init__()
        self._session, self._limits, self._words = session, limits, Wording(self)
        self._curve_of: tuple[str, Standard] | None = None
        self.tasks = Tasks(self)
        self.figures = Figures()
        self.notes = Label(role="caption", wrap=True)
        self.simulated = Chip(self.tr("SIMULATED"), "simulated")
        self.unlabelled_good = QCheckBox(self.tr("Unlabelled are good"))
        self.unlabelled_good.clicked.connect(lambda good: self._reopen(unlabelled_good=good))
        self.station = QComboBox()
        self.station.setAccessibleName(self.tr("Station"))
        self.station.setFixedWidth(150)
        self.station.textActivated.connect(lambda station: self._reopen(station=station))
        summary = Card()
        summary.body.addWidget(self.figures)
        choices = (self.unlabelled_good, self.station)
        summary.body.addLayout(row(self.simulated, (self.notes, 1), *choices))
        self.trade_off, self.sizes = TradeOffChart(), SizeChart()
        self.trade_off.score_dragged.connect(self._set_class_score)
        self.sizes.limit_dragged.connect(limits.set_limit)
        self.strip = PartStrip(session)
        charts = row((self.trade_off, 1), (self.sizes, 1))
        self.setLayout(column(summary, (charts, 5), (self.strip, 2)))
        session.trial_changed.connect(self._show_trial)
        session.draft_changed.connect(self._show_draft)
        session.compared.connect(self._show_comparison)
        limits.place_changed.connect(self._show_place)

    def _reopen(self, **choices: Any) -> None:
        if isinstance(source := self._session.source, FolderSource):
            self._session.open(replace(source, **choices))

    def _set_class_score(self, score: float) -> None:
        if place := self._limits.place:
            self._session.set_standard(with_score(self._session.standard, place[0], score))

    def _show_trial(self) -> None:
        self.tasks.cancel()
        self._curve_of = None
        session, source = self._session, self._session.source
        if not (session.trial and session.version):
            return
        notes, stations = session.trial.after.notes, session.version.recipe.stations
        self.notes.setText(self._words.notes(session.trial.after))
        self.notes.set_tone("error" if notes.first_error or notes.flattered else None)
        self.simulated.setVisible(notes.simulated)
        self.unlabelled_good.setVisible(isinstance(source, FolderSource) and notes.unlabelled > 0)
        self.unlabelled_good.setChecked(notes.unlabelled_good)
        self.station.setVisible(bool(notes.station))
        self.station.clear()
        self.station.addItems([station.name for station in stations])
        self.station.setCurrentText(notes.station)
        self._show_place()

    def _show_place(self) -> None:
        if (trial := self._session.trial) and (place := self._limits.place):
            rule = editing.rule_at(self._session.standard, place)
            self.sizes.show_detections(trial.after, place, rule)
            self._show_draft()

    def _show_draft(self) -> None:
        if not ((trial := self._session.trial) and (place := self._limits.place)):
            return
        standard, evidence, label = self._session.standard, trial.after.evidence, place[0]
        self.sizes.show_rule(editing.rule_at(standard, place))
        self.trade_off.line.show_value(standard.base_rule(label).score)
        # The curve spans every score of this class, so moving that one leaves it as it is.
        if (wanted := (label, with_score(standard, label, 1))) != self._curve_of:
            self._curve_of = wanted
            self.tasks.run(
                lambda _: trade_off(evidence, standard, label),
                lambda curve: self.trade_off.show_curve(curve, evidence, label),
                key="curve",
            )

    def _show_comparison(self) -> None:
        if comparison := self._session.comparison:
            self.figures.show_outcome(comparison.after, comparison.before)
