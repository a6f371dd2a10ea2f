"""The standard as a table, and the limits of its chosen row."""

from functools import partial

from PySide6.QtCore import QCoreApplication, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QComboBox, QHeaderView, QTableWidget, QTableWidgetItem

from ringsight.domain.inspection import SCORE_FLOOR
from ringsight.domain.settings import name_key
from ringsight.domain.standard import Standard
from ringsight.offline.tuning import editing
from ringsight.offline.tuning.changes import Place
from ringsight.ui.dialogs import Dialog
from ringsight.ui.names import class_name
from ringsight.ui.theme import GAP, TOUCH_PX, colours
from ringsight.ui.tune.fields import LimitField
from ringsight.ui.tune.session import Session
from ringsight.ui.tune.wording import SIZES, Wording
from ringsight.ui.widgets import Card, Label, button, column, plain_tip, set_enabled, style_table

_RANGES = {
    "score": (SCORE_FLOOR, 1, 0.01, 1),
    "length_mm": (0, 999, 0.01, 2),
    "width_mm": (0, 999, 0.01, 1),
    "area_mm2": (0, 99_999, 0.005, 1),
    "allowed": (0, 999, 1, 10),
}
"""Each limit's least and greatest value, its step, and the least that its slider reaches."""


def _limits_in_use(standard: Standard, place: Place) -> list[str]:
    return [
        key for key, value in editing.own_limits(standard, place).items() if value or any(place[1:])
    ]


class LimitsCard(Card):
    place_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(QCoreApplication.translate("LimitsCard", "Defect standard"))
        self._session, self._words = session, Wording(self)
        self._places: list[Place] = []
        self.place: Place | None = None
        names = self._words.limits()
        self.table = QTableWidget(0, 1 + len(names))
        self.table.setHorizontalHeaderLabels([self.tr("Class"), *names.values()])
        style_table(self.table)
        header = self.table.horizontalHeader()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.table.currentCellChanged.connect(lambda row, *_: self.choose(self._places[row]))
        self.add_button = button(self.tr("Override…"), self._add_override, "plus", "quiet")
        self.remove_button = button(self.tr("Remove"), self._remove_override, "trash", "quiet")
        self.header.addWidget(self.remove_button)
        self.header.addWidget(self.add_button)
        self.fields = {}
        for key, name in names.items():
            self.fields[key] = field = LimitField(name, *_RANGES[key][:3], self._words.unit(key))
            field.edited.connect(partial(self.set_limit, key))
        self.hint = Label(role="caption", wrap=True)
        self.body.setSpacing(3)
        self.body.addWidget(self.table, 100)
        self.body.addLayout(column(*self.fields.values(), spacing=2))
        self.body.addWidget(self.hint)
        self.body.addStretch()
        session.draft_changed.connect(self._refresh)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Only the chosen row says whose limits the sliders move, so it stays in sight."""
        self.table.scrollTo(self.table.currentIndex())

    def choose(self, place: Place) -> None:
        self.place = place
        self._refresh()
        self.place_changed.emit()

    def set_limit(self, key: str, value: float | None) -> None:
        if self.place:
            standard = editing.with_limit(self._session.standard, self.place, key, value)
            self._session.set_standard(standard)

    def _refresh(self) -> None:
        standard = self._session.standard
        self._places = []
        for label in self._session.classes:
            own = [o for o in standard.overrides if name_key(o.label) == name_key(label)]
            self._places += dict.fromkeys([(label, None, None), *map(editing.place_of, own)])
        if self.place not in self._places:
            whole_class = self.place and (self.place[0], None, None)
            first = next(iter(self._places), None)
            self.place = whole_class if whole_class in self._places else first
            self.place_changed.emit()
        with QSignalBlocker(self.table):
            self.table.setRowCount(len(self._places))
            for row, place in enumerate(self._places):
                self._fill(row, place)
            if self.place:
                self.table.selectRow(self._places.index(self.place))
        self.table.setMaximumHeight(TOUCH_PX * (len(self._places) + 1) + GAP)
        # Columns that say nothing give their room to the names.
        used = {key for place in self._places for key in _limits_in_use(standard, place)}
        for number, key in enumerate(self.fields, 1):
            self.table.setColumnHidden(number, key not in used)
        if self.place:
            self._show_fields(self.place)

    def _fill(self, row: int, place: Place) -> None:
        version, theme = self._session.version, colours()
        limits = editing.own_limits(self._session.standard, place)
        released = editing.own_limits(version.standard, place) if version else {}
        where = self._words.where(place)
        cells = [
            (f"   ↳ {where}" if where else class_name(place[0]), self._words.place(place), False)
        ]
        for key in self.fields:
            text = self._words.number(key, limits[key]) if key in limits else "–"
            cells.append((text, "", limits.get(key) != released.get(key)))
        for number, (text, tip, changed) in enumerate(cells):
            if (item := self.table.item(row, number)) is None:
                self.table.setItem(row, number, item := QTableWidgetItem())
            font = self.table.font()
            font.setBold(changed)
            item.setText(text)
            item.setFont(font)
            item.setToolTip(plain_tip(tip))
            quiet = number and not limits.get(list(self.fields)[number - 1])
            colour = theme.accent if changed else theme.muted if quiet else theme.text
            item.setData(Qt.ItemDataRole.ForegroundRole, QColor(colour))

    def _show_fields(self, place: Place) -> None:
        session = self._session
        assert session.draft and session.version
        stations = session.draft.stations
        is_override = bool(self._words.where(place))
        rule = editing.rule_at(session.standard, place)
        released = editing.rule_at(session.version.standard, place)
        own = editing.own_limits(session.standard, place)
        calibrated = any(station.scale for station in stations)
        uncalibrated = self.tr("Uncalibrated: sizes are unknown, so only score and count apply.")
        for key, field in self.fields.items():
            end = 1 if key == "score" else max(_RANGES[key][3], 3 * getattr(released, key))
            field.show_value(getattr(rule, key), end, key in own if is_override else None)
            set_enabled(field, uncalibrated if key in SIZES and not calibrated else None)
        rule_text = self.tr(
            "A defect counts if it reaches the score and exceeds each size that is not 0. "
            "A part fails if more than the allowed number count."
        )
        self.hint.setText(rule_text if calibrated else uncalibrated)
        self.remove_button.setVisible(is_override)
        has_places = len(stations) > 1 or any(station.zones for station in stations)
        why_not = self.tr("This recipe has only one station and no zones.")
        set_enabled(self.add_button, None if has_places else why_not)

    def _add_override(self) -> None:
        if not (self.place and (draft := self._session.draft)):
            return
        label, several = self.place[0], len(draft.stations) > 1
        places: list[Place] = [(label, s.name, None) for s in draft.stations if several]
        places += dict.fromkeys((label, None, z.name) for s in draft.stations for z in s.zones)
        places += [(label, s.name, z.name) for s in draft.stations if several for z in s.zones]
        title = self.tr("Other limits for {name}").format(name=class_name(label))
        dialog = Dialog(self, title, self.tr("Add"))
        dialog.add_field(self.tr("Station or zone"), choices := QComboBox())
        choices.addItems([self._words.where(place) for place in places])
        if dialog.ask() and self._session.draft is draft:
            place = places[choices.currentIndex()]
            self._session.set_standard(editing.with_override(self._session.standard, place))
            self.choose(place)

    def _remove_override(self) -> None:
        if self.place:
            self._session.set_standard(editing.without_override(self._session.standard, self.place))
