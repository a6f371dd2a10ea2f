"""The last look before a recipe goes to the line."""

from collections.abc import Iterator

from PySide6.QtCore import QCoreApplication, QObject
from PySide6.QtWidgets import QLineEdit, QWidget

from ringsight.domain.cameras import BaslerSource, UsbSource, is_wired
from ringsight.domain.optics import TileView
from ringsight.domain.recipe import Recipe, Station
from ringsight.domain.records import Need
from ringsight.domain.settings import name_key
from ringsight.line.rig import listens
from ringsight.offline.tuning.changes import changes
from ringsight.ui.context import Context
from ringsight.ui.dialogs import Dialog
from ringsight.ui.setup.draft import Draft
from ringsight.ui.tune.release import ChangeTable
from ringsight.ui.widgets import Label, set_enabled


class Obstacles(QObject):
    """What must be put right before a draft leaves the page."""

    def to_saving(self, draft: Draft) -> Iterator[tuple[int, str]]:
        """Each comes with its station's index."""
        doubts = {
            "view": self.tr("The shapes of “{name}” may no longer fit. Check them under View."),
            "scale": self.tr("The scale of “{name}” may no longer hold. See it under Scale."),
            "checks": self.tr("The checks of “{name}” may no longer hold. See them under Checks."),
        }
        for index, station in enumerate(draft.recipe.stations):
            for what in draft.doubts(index):
                yield index, doubts[what].format(name=station.name)
            if isinstance(station.view, TileView) and any(zone.radii for zone in station.zones):
                text = self.tr("“{name}” has a ring zone but no ring view. Remove the zone.")
                yield index, text.format(name=station.name)

    def to_running(self, draft: Draft) -> Iterator[tuple[int, str]]:
        yield from self.to_saving(draft)
        devices = [_device(station) for station in draft.recipe.stations]
        for index, station in enumerate(draft.recipe.stations):
            if station.camera is None:
                text = self.tr("“{name}” has no camera. Choose its source.")
            elif devices[index] is not None and devices[index] in devices[:index]:
                text = self.tr("“{name}” has the camera of an earlier station. Choose another.")
            elif listens(draft.recipe) and not is_wired(station.camera):
                text = self.tr("Without a PLC, “{name}” needs a hardware trigger like the others.")
            else:
                continue
            yield index, text.format(name=station.name)


def _device(station: Station) -> str | int | None:
    if isinstance(station.camera, BaslerSource):
        return station.camera.serial
    return station.camera.index if isinstance(station.camera, UsbSource) else None


class ReleaseSetupDialog(Dialog):
    def __init__(self, parent: QWidget, context: Context, recipe: Recipe) -> None:
        action = QCoreApplication.translate("ReleaseSetupDialog", "Release")
        super().__init__(parent, action, action)
        self.setMinimumWidth(700)
        recipes = context.store.recipes
        if latest := recipes.latest(recipe.name):
            title = self.tr("Release a new version of “{name}”")
            table = ChangeTable()
            table.show_changes(changes(latest.recipe, recipe), f"v{latest.version}", self.tr("New"))
            table.fit_rows(4)
            self.body.addWidget(table)
        else:
            title = self.tr("Release the new recipe “{name}”")
        self.title.setText(title.format(name=recipe.name))
        rivals = [
            version.recipe
            for version in recipes.current()
            if (version.recipe.number, version.recipe.plc) == (recipe.number, recipe.plc)
            and name_key(version.recipe.name) != name_key(recipe.name)
            and recipe.plc
        ]
        warnings = (
            (
                self.tr("⚠ Uncalibrated, so size limits do not apply: {names}"),
                [s for s in recipe.stations if not s.scale],
            ),
            (
                self.tr("⚠ Checks are not taught, so a poor frame may be judged: {names}"),
                [s for s in recipe.stations if not s.checks],
            ),
            (self.tr("⚠ The PLC cannot tell its number from that of: {names}"), rivals),
        )
        lines = [t.format(names=", ".join(n.name for n in named)) for t, named in warnings if named]
        self.warnings = Label("\n".join(lines), tone="error", wrap=True)
        self.body.addWidget(self.warnings)
        self.warnings.setVisible(bool(lines))
        self.author, self.reason = QLineEdit(maxLength=200), QLineEdit(maxLength=500)
        self._asked = [self.reason]
        if recipes.needs(recipe) is Need.NAME:
            self._asked.insert(0, self.author)
            self.add_field(self.tr("Your name"), self.author)
        self.add_field(self.tr("Reason"), self.reason)
        self._asked[0].setFocus()
        note = self.tr("The line takes this recipe, between two parts.")
        self.buttons.insertWidget(0, Label(note, "caption"))
        for field in self._asked:
            field.textChanged.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        filled = all(field.text().strip() for field in self._asked)
        set_enabled(self.accept_button, None if filled else self.tr("Fill in each field."))
