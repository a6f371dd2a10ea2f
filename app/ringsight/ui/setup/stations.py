"""One station at a time: its picture beside the steps that set it up."""

from collections.abc import Callable

from PySide6.QtWidgets import QPushButton, QTabWidget, QWidget

from ringsight.domain.recipe import MAX_STATIONS
from ringsight.ui.setup.camera import CameraPanel
from ringsight.ui.setup.capture import CapturePanel
from ringsight.ui.setup.checks import ChecksPanel
from ringsight.ui.setup.draft import Draft
from ringsight.ui.setup.feed import Feed
from ringsight.ui.setup.form import Picker, commit_forms
from ringsight.ui.setup.panel import Panel
from ringsight.ui.setup.picture import Picture
from ringsight.ui.setup.region import ViewPanel
from ringsight.ui.setup.scale import ScalePanel
from ringsight.ui.setup.sketch import Sketch
from ringsight.ui.widgets import Card, button, column, row, scrolled, set_enabled


class Stations(QWidget):
    def __init__(self, draft: Draft, feed: Feed) -> None:
        super().__init__()
        self._draft = draft
        self.chooser = Picker(self.tr("Station"))
        self.chooser.activated.connect(draft.select)
        self.add = self._button(self.tr("Add a station"), self._add, "plus")
        self.up = self._button(self.tr("Earlier"), draft.move_station_up, "up")
        self.remove = self._button(self.tr("Remove"), draft.remove_station, "trash")
        self.picture, self.sketch = Picture(draft, feed), Sketch(draft, feed)
        self.picture.view.set_tool(self.sketch)
        self.picture.view.clicked.connect(self.sketch.tap)
        self.camera, self.view = CameraPanel(draft, feed), ViewPanel(draft, feed, self.sketch)
        self.scale, self.checks = ScalePanel(draft, feed), ChecksPanel(draft, feed)
        self.capture = CapturePanel(draft, feed)
        self._panels: list[tuple[Panel, str]] = [
            (self.camera, self.tr("Camera")),
            (self.view, self.tr("View")),
            (self.scale, self.tr("Scale")),
            (self.checks, self.tr("Checks")),
            (self.capture, self.tr("Capture")),
        ]
        self.tabs = QTabWidget(usesScrollButtons=False)
        for panel, title in self._panels:
            self.tabs.addTab(scrolled(panel), title)
        card = Card()
        card.body.setContentsMargins(14, 2, 14, 12)
        card.body.addWidget(self.tabs)
        card.setMinimumWidth(500)
        card.setMaximumWidth(600)
        bar = row((self.chooser, 1), self.add, self.up, self.remove, spacing=8)
        self.setLayout(row((column(bar, (self.picture, 1), spacing=8), 3), (card, 2)))
        self.tabs.currentChanged.connect(self._change_tool)
        self.scale.tool_changed.connect(self._change_tool)
        draft.changed.connect(self._refresh)
        self._refresh()

    def _button(self, text: str, act: Callable[[], object], icon_name: str) -> QPushButton:
        return button(text, lambda: commit_forms(self) and act(), icon_name)

    def _add(self) -> None:
        self._draft.add_station()
        self.tabs.setCurrentIndex(0)

    def _change_tool(self) -> None:
        panel = self._panels[self.tabs.currentIndex()][0]
        self.sketch.cancel()
        self.view.list.setCurrentRow(-1)
        self.picture.view.set_tool(panel.tool or self.sketch)
        panel.refresh()

    def _refresh(self) -> None:
        draft, stations = self._draft, self._draft.recipe.stations
        self.chooser.fill(
            {n: f"{n + 1}  {s.name}{' ⚠' * bool(draft.doubts(n))}" for n, s in enumerate(stations)}
        )
        self.chooser.value = draft.index
        most = self.tr("A recipe has {n} stations at most.").format(n=MAX_STATIONS)
        set_enabled(self.add, most if len(stations) == MAX_STATIONS else None)
        set_enabled(self.up, None if draft.index else self.tr("Parts reach this station first."))
        set_enabled(self.remove, None if stations[1:] else self.tr("A recipe needs one station."))
        for number, (panel, title) in enumerate(self._panels):
            self.tabs.setTabText(number, title + " ⚠" * (panel.what in draft.doubts()))
        self.picture.view.update()
