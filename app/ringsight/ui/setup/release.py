"""The last look before a recipe goes to the line."""

from collections.abc import Iterator

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from ringsight.domain.cameras import BaslerSource, UsbSource, is_wired
from ringsight.domain.optics import TileView
from ringsight.domain.recipe import Recipe, Station
from ringsight.domain.settings import name_key
from ringsight.line.rig import listens
from ringsight.ui.context import Context
from ringsight.ui.setup.draft import Draft
from ringsight.ui.tune.release import ChangeTable, SignedDialog
from ringsight.ui.widgets import Label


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


class ReleaseSetupDialog(SignedDialog):
    def __init__(self, parent: QWidget, context: Context, recipe: Recipe) -> None:
        recipes = context.store.recipes
        super().__init__(parent, recipes.needs(recipe))
        if latest := recipes.latest(recipe.name):
            title = self.tr("Release a new version of “{name}”")
            table = ChangeTable()
            table.show_changes(latest.recipe, recipe, f"v{latest.version}", self.tr("New"))
            table.fit_rows(4)
            self.details.addWidget(table)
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
        self.details.addWidget(self.warnings)
        self.warnings.setVisible(bool(lines))
