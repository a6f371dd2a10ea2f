"""The row of filters over History and Statistics."""

import unicodedata
from typing import Any

from PySide6.QtCore import QCoreApplication, QRegularExpression, Qt, Signal
from PySide6.QtGui import QRegularExpressionValidator, QShowEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from ringsight.domain.inspection import Purpose, Verdict
from ringsight.domain.records import PartFilter
from ringsight.line import rig
from ringsight.ui.choice import Choice
from ringsight.ui.context import Context
from ringsight.ui.history.periods import PeriodChooser
from ringsight.ui.names import class_name, verdict_text
from ringsight.ui.widgets import column, row


def kind_name(simulated: bool | None, purpose: Purpose | None) -> str:
    words = {
        None: QCoreApplication.translate("Parts", "All kinds"),
        Purpose.PRODUCTION: QCoreApplication.translate("Parts", "Production"),
        Purpose.CHALLENGE: QCoreApplication.translate("Parts", "Challenge"),
        Purpose.MANUAL: QCoreApplication.translate("Parts", "Manual"),
    }[purpose]
    if not simulated:
        return words
    if purpose is Purpose.PRODUCTION:
        return QCoreApplication.translate("Parts", "Simulated")
    return QCoreApplication.translate("Parts", "{kind}, simulated").format(kind=words)


class FilterBar(QWidget):
    """Only with `mixing` can parts of several kinds be chosen at once."""

    changed = Signal()

    def __init__(self, context: Context, mixing: bool = False) -> None:
        super().__init__()
        self._context = context
        self._mixing = mixing
        self._kind_chosen = False
        self.period = PeriodChooser(self, context.store.settings.calendar)
        self.period.changed.connect(self.changed)
        self.kind = Choice(self.tr("Kind of parts"))
        self.kind.activated.connect(lambda: setattr(self, "_kind_chosen", True))
        self.choices = {
            "shift": Choice(self.tr("Shift")),
            "recipe": Choice(self.tr("Recipe")),
            "verdict": Choice(self.tr("Verdict")),
            "station": Choice(self.tr("Rejected at station")),
            "label": Choice(self.tr("Rejected for class")),
        }
        self.lot, self.part_id = self._field(self.tr("Lot")), self._field(self.tr("Part ID"))
        number = QRegularExpression(r"\s*#?[0-9０-９]{0,18}\s*")
        self.part_id.setValidator(QRegularExpressionValidator(number, self))
        boxes = (self.kind, self.period.choice, *self.choices.values())
        for box in (self.kind, *self.choices.values()):
            box.activated.connect(self.changed)
        fields = row(*((box, 4) for box in boxes), (self.lot, 3), (self.part_id, 3), spacing=6)
        self.setLayout(column(fields, self.period.fixed, spacing=6))
        self.refresh()

    @property
    def filter(self) -> PartFilter:
        """A period such as "this shift" is the one at the time of asking."""
        digits = unicodedata.normalize("NFKC", self.part_id.text()).strip().lstrip("#")
        simulated, purpose = self.kind.value
        return PartFilter(
            *self.period.times,
            **{name: box.value for name, box in self.choices.items()},
            lot=self.lot.text().strip() or None,
            part_id=int(digits) if digits.isdecimal() else None,
            simulated=simulated,
            purpose=purpose,
        )

    def set_filter(self, wanted: PartFilter) -> None:
        """It does not emit `changed`."""
        self.refresh()
        self.period.set_times(wanted.since, wanted.until)
        for name, box in self.choices.items():
            box.value = getattr(wanted, name)
        kind = (wanted.simulated, wanted.purpose)
        self.kind.add(kind, kind_name(*kind))
        self.kind.value, self._kind_chosen = kind, True
        self.lot.setText(wanted.lot or "")
        self.part_id.setText("" if wanted.part_id is None else str(wanted.part_id))

    def clear(self) -> None:
        """Keeps the kind of parts."""
        self.set_filter(PartFilter(simulated=self.kind.value[0], purpose=self.kind.value[1]))
        self.changed.emit()

    def refresh(self) -> None:
        """Offers what the log holds now. These lists are short, so the UI thread may read them."""
        store, version = self._context.store, self._context.version
        self.period.calendar = calendar = store.settings.calendar
        shift = self.tr("Shift {name}")
        offers: dict[str, tuple[str, dict[Any, str]]] = {
            "shift": (
                self.tr("All shifts"),
                {s.name: shift.format(name=s.name) for s in calendar.shifts},
            ),
            "recipe": (self.tr("All recipes"), {name: name for name in store.log.recipe_names()}),
            "verdict": (self.tr("All verdicts"), {each: verdict_text(each) for each in Verdict}),
            "station": (self.tr("All stations"), {name: name for name in store.log.stations()}),
            "label": (
                self.tr("All classes"),
                {name: class_name(name) for name in store.log.labels()},
            ),
        }
        for name, (every, choices) in offers.items():
            box, chosen = self.choices[name], self.choices[name].value
            box.fill({None: every, **choices})
            if name != "shift":  # A shift may have been removed; the log forgets nothing.
                box.value = chosen
        demo = store.log.only_simulated()
        if version is not None and all(station.camera for station in version.recipe.stations):
            demo = rig.simulated(version.recipe)
        kinds: list[tuple[bool | None, Purpose | None]] = [(False, Purpose.PRODUCTION)]
        kinds += [(True, Purpose.PRODUCTION), (demo, Purpose.CHALLENGE), (demo, Purpose.MANUAL)]
        for kind in kinds + ([(None, None)] if self._mixing else []):
            self.kind.add(kind, kind_name(*kind))
        if not self._kind_chosen:
            self.kind.value = (demo, Purpose.PRODUCTION)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
        lots = QCompleter(self._context.store.log.lots(), self)
        lots.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        lots.setFilterMode(Qt.MatchFlag.MatchContains)
        if old := self.lot.completer():
            old.deleteLater()
        self.lot.setCompleter(lots)
        lots.activated.connect(self.changed)

    def _field(self, name: str) -> QLineEdit:
        field = QLineEdit(placeholderText=name, maxLength=200, clearButtonEnabled=True)
        field.setAccessibleName(name)
        field.textEdited.connect(self.changed)
        return field
