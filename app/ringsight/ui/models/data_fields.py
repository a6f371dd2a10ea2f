"""The fields that say how a labelled folder is to be read."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QComboBox, QLayout, QWidget

from ringsight.domain.recipe import Station
from ringsight.domain.standard import Standard
from ringsight.ui.context import Context
from ringsight.ui.widgets import Label, column


def field(label: str, widget: QWidget) -> QLayout:
    widget.setAccessibleName(label)
    return column(Label(label, "caption"), widget, spacing=3)


def choice(options: dict[str, object]) -> QComboBox:
    """Its width does not follow its texts, which may be a user's."""
    box = QComboBox(minimumContentsLength=8)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for text, value in options.items():
        box.addItem(text, value)
    return box


class DataFields(QObject):
    changed = Signal()

    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent)
        self._context = context
        self.station = choice({})
        self.unlabelled = choice({self.tr("Are good"): "good", self.tr("Are left out"): "skip"})
        self.station_field = field(self.tr("View and scale"), self.station)
        self.unlabelled_field = field(self.tr("Images with no label file"), self.unlabelled)
        self.refresh()
        for box in (self.station, self.unlabelled):
            box.activated.connect(self.changed)

    def refresh(self) -> None:
        """Offers the stations of the recipe now in force."""
        self._recipe = self._context.version.recipe if self._context.version else None
        self.station.clear()
        self.station.addItem(self.tr("As the folder says"))
        for station in self._recipe.stations if self._recipe else ():
            self.station.addItem(self.tr("Station: {name}").format(name=station.name))

    def given(self) -> tuple[tuple[Station, ...], Standard | None]:
        if self._recipe is None or (index := self.station.currentIndex()) < 1:
            return (), None
        return (self._recipe.stations[index - 1],), self._recipe.standard
