"""What a folder is judged by: a station of a recipe, a model, or nothing."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QComboBox

from ringsight.domain.errors import RingsightError
from ringsight.domain.recipe import Recipe, RecipeVersion, Station
from ringsight.files.recipes import load_recipe
from ringsight.vision.models import completed, installed_models, recipe_for_model

NONE = "none"


class SetupChooser(QComboBox):
    """An entry's data is `station:NAME`, `folder:STATION`, `model:NAME` or NONE."""

    def __init__(self) -> None:
        super().__init__()
        self._recipes: dict[str, Recipe] = {}
        self._chosen: str | None = None
        self.setAccessibleName(self.tr("Judge by"))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(26)
        self.activated.connect(self._note_choice)

    @property
    def station(self) -> str | None:
        """The chosen station of the recipe in force, if that is the choice."""
        kind, _, name = str(self.currentData()).partition(":")
        return name if kind == "station" else None

    def offer(self, version: RecipeVersion | None, folder: Path | None = None) -> None:
        """Until someone chooses, a recipe that lies in the folder goes before the one in force."""
        self._recipes = {}
        self.clear()
        if folder is not None:
            with suppress(RingsightError):  # Most folders have none.
                own = self._recipes["folder"] = load_recipe(folder / "recipe.toml")
                text = self.tr("{station} · the folder's recipe")
                for station in own.stations:
                    self.addItem(text.format(station=station.name), f"folder:{station.name}")
        if version is not None:
            self._recipes["station"] = version.recipe
            for station in version.recipe.stations:
                text = self.tr("{station} · {recipe} v{version}").format(
                    station=station.name, recipe=version.recipe.name, version=version.version
                )
                self.addItem(text, f"station:{station.name}")
        for name in sorted(installed_models()):
            self.addItem(self.tr("Model {name}").format(name=name), f"model:{name}")
        self.addItem(self.tr("No model: only label"), NONE)
        self.setCurrentIndex(max(0, self.findData(self._chosen)))

    def choose(self, key: str) -> None:
        """What is not on offer leaves the images unjudged."""
        self.setCurrentIndex(self.findData(key if self.findData(key) >= 0 else NONE))
        self._note_choice()

    def reader(self) -> Callable[[], tuple[Recipe, Station] | None]:
        """Gives the chosen recipe and station. It reads a model's files, so call it on a thread."""
        kind, _, name = str(self.currentData()).partition(":")
        offered = self._recipes.get(kind)

        def read() -> tuple[Recipe, Station] | None:
            if kind == "model":
                recipe = recipe_for_model(name)
                return recipe, recipe.stations[0]
            if offered is None:
                return None
            recipe = completed(offered) if kind == "folder" else offered
            return recipe, next(s for s in recipe.stations if s.name == name)

        return read

    def _note_choice(self) -> None:
        self._chosen = self.currentData()
