"""What a folder is judged by: a station of the recipe in force, a model, or nothing."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox

from ringsight.domain.recipe import Recipe, RecipeVersion, Station
from ringsight.vision.models import installed_models, recipe_for_model

NONE = "none"


class SetupChooser(QComboBox):
    """An entry's data is `station:NAME`, `model:NAME` or NONE."""

    def __init__(self) -> None:
        super().__init__()
        self._version: RecipeVersion | None = None
        self._user_chose = False
        self.setAccessibleName(self.tr("Judge by"))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(26)
        self.activated.connect(self._note_choice)

    @property
    def station(self) -> str | None:
        """The chosen station of the recipe in force, if that is the choice."""
        kind, _, name = str(self.currentData()).partition(":")
        return name if kind == "station" else None

    def offer(self, version: RecipeVersion | None) -> None:
        """The choice stays, unless nobody made it and there is a recipe for the first time."""
        before = self.currentData() if self._user_chose or self._version or not version else None
        self._version = version
        self.clear()
        if version is not None:
            for station in version.recipe.stations:
                text = self.tr("{station} · {recipe} v{version}").format(
                    station=station.name, recipe=version.recipe.name, version=version.version
                )
                self.addItem(text, f"station:{station.name}")
        for name in sorted(installed_models()):
            self.addItem(self.tr("Model {name}").format(name=name), f"model:{name}")
        self.addItem(self.tr("No model: only label"), NONE)
        self.setCurrentIndex(max(0, self.findData(before)))

    def choose(self, key: str) -> None:
        if (index := self.findData(key)) >= 0:
            self.setCurrentIndex(index)
            self._note_choice()

    def reader(self) -> Callable[[], tuple[Recipe, Station] | None]:
        """Gives the chosen recipe and station. It reads a model's files, so call it on a thread."""
        kind, _, name = str(self.currentData()).partition(":")
        version = self._version

        def read() -> tuple[Recipe, Station] | None:
            if kind == "model":
                recipe = recipe_for_model(name)
                return recipe, recipe.stations[0]
            if kind == "station" and version is not None:
                return version.recipe, next(s for s in version.recipe.stations if s.name == name)
            return None

        return read

    def _note_choice(self) -> None:
        self._user_chose = True
