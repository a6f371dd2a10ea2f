"""Which station's view and scale a labelled image was taken under."""

from pathlib import Path

from ringsight.domain.errors import RingsightError
from ringsight.domain.recipe import Recipe, Station
from ringsight.domain.settings import name_key
from ringsight.domain.standard import Standard
from ringsight.files.recipes import load_recipe

_PLAIN = Station(name="Station 1")


class Stations:
    """The stations given, or else those of a `recipe.toml` that lies with the images.

    Of several, an image belongs to the one that its folder is named after.
    """

    def __init__(self, given: tuple[Station, ...] = ()) -> None:
        self._given = given
        self._recipes: dict[Path, Recipe | None] = {}

    def of(self, image: Path) -> Station:
        recipe = None if self._given else self._recipe(image)
        stations = self._given or (recipe.stations if recipe else (_PLAIN,))
        folders = [name_key(folder.name) for folder in image.absolute().parents[:4]]
        named = [s for folder in folders for s in stations if name_key(s.name) == folder]
        if len(stations) > 1 and not named:
            raise RingsightError(
                f"It is unclear which station took {image}. Choose one with --station, or name "
                f"the folder after one of: {', '.join(station.name for station in stations)}"
            )
        return (named or stations)[0].model_copy(update={"model": None, "camera": None})

    def standard(self, image: Path) -> Standard | None:
        """The standard of the recipe that lies with the image."""
        recipe = self._recipe(image)
        return recipe.standard if recipe else None

    def _recipe(self, image: Path) -> Recipe | None:
        if image.parent not in self._recipes:
            files = (folder / "recipe.toml" for folder in image.absolute().parents[:3])
            self._recipes[image.parent] = next((load_recipe(f) for f in files if f.is_file()), None)
        return self._recipes[image.parent]
