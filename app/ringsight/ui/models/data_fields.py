"""The fields that say how a labelled folder is to be read."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from ringsight.domain.recipe import Station
from ringsight.domain.standard import Standard
from ringsight.ui.choice import Choice
from ringsight.ui.context import Context
from ringsight.ui.widgets import captioned


class DataFields(QObject):
    changed = Signal()

    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent)
        self._context = context
        self.station = Choice(self.tr("Station whose view and scale apply"))
        meanings = {"good": self.tr("Are good"), "skip": self.tr("Are left out")}
        self.unlabelled = Choice(self.tr("Images with no label file"), choices=meanings)
        self.station_field, self.unlabelled_field = (
            captioned(box.accessibleName(), box) for box in (self.station, self.unlabelled)
        )
        self.refresh()
        for box in (self.station, self.unlabelled):
            box.activated.connect(self.changed)

    def refresh(self) -> None:
        """Offers the stations of the recipe now in force."""
        self._recipe = self._context.version.recipe if self._context.version else None
        stations = self._recipe.stations if self._recipe else ()
        named = {each: each.name for each in stations}
        self.station.fill({None: self.tr("None, or the folder's own")} | named)
        self.station.value = None

    def given(self) -> tuple[tuple[Station, ...], Standard | None]:
        if self._recipe is None or self.station.value is None:
            return (), None
        return (self.station.value,), self._recipe.standard
