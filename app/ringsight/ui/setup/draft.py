"""The recipe that is being set up."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from pydantic import ValidationError
from PySide6.QtCore import QObject, Signal

from ringsight.domain.errors import RingsightError
from ringsight.domain.manifest import Manifest
from ringsight.domain.optics import RingView, TileView
from ringsight.domain.recipe import Recipe, Station
from ringsight.domain.settings import name_key
from ringsight.files.problems import describe
from ringsight.ui.context import Context
from ringsight.ui.setup.editing import TAUGHT, basis, has_taught, with_stations
from ringsight.ui.tasks import Tasks
from ringsight.vision.models import installed_models, open_model

Bases = tuple[dict[str, object], ...]
_UNDO_STEPS = 100


@dataclass(frozen=True)
class _State:
    recipe: Recipe
    index: int
    bases: Bases
    """For each station, the settings under which its view, scale and checks were taught."""


class Draft(QObject):
    """Always a valid recipe. What was taught under other settings is kept, but is in doubt."""

    changed = Signal()
    refused = Signal(str)

    def __init__(self, context: Context, parent: QObject) -> None:
        super().__init__(parent)
        self.context = context
        self.tasks = Tasks(self)
        self._models: dict[str, Manifest | str | None] = {}
        self.start(context.version.recipe if context.version else self.empty(), follows=True)
        context.version_changed.connect(self._follow)

    @property
    def recipe(self) -> Recipe:
        return self._state.recipe

    @property
    def index(self) -> int:
        return self._state.index

    @property
    def station(self) -> Station:
        return self.recipe.stations[self.index]

    @property
    def unsaved(self) -> bool:
        return self.recipe != self.saved

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def model(self) -> Manifest | str | None:
        """The station's model, or why it does not open. None while it is being read."""
        return self._models.get(self.recipe.model_of(self.station))

    @property
    def view(self) -> TileView | RingView:
        model = self.model
        return self.station.view or (model.view if isinstance(model, Manifest) else TileView())

    def doubts(self, index: int | None = None) -> list[str]:
        index = self.index if index is None else index
        station, bases = self.recipe.stations[index], self._state.bases[index]
        return [what for what in TAUGHT if bases[what] != basis(self.recipe, station, what)]

    def empty(self, after: str = "") -> Recipe:
        """Under a name and a number that no recipe has. It may be named `after` something."""
        others = [version.recipe for version in self.context.store.recipes.current()]
        number = next(n for n in count(1) if all(other.number != n for other in others))
        pattern = f"{after[:180]} {{n}}" if after else self.tr("Recipe {n}")
        return Recipe(
            name=_unused(pattern, [other.name for other in others], 1 if after else number),
            number=number,
            model=min(installed_models(), default="bearing"),
            stations=(Station(name=_unused(self.tr("Station {n}"), [], 1)),),
        )

    def start(self, recipe: Recipe, follows: bool = False, index: int = 0) -> None:
        """With `follows`, the line's next recipe replaces it, as long as it is not edited."""
        self.saved = self._origin = recipe
        self._follows = follows
        self._earlier: list[_State] = []
        self._models.clear()
        self._show(_State(recipe, index, _settled(recipe, ({},) * len(recipe.stations))))

    def attempt(self, edit: Callable[[], object]) -> bool:
        """Runs an edit. One that is not valid changes nothing, and is told of."""
        try:
            edit()
        except ValidationError as error:
            self.refused.emit(describe(error, Recipe))
        except RingsightError as error:
            self.refused.emit(str(error))
        else:
            return True
        return False

    def edit(self, recipe: Recipe, bases: Bases | None = None, index: int | None = None) -> None:
        bases = _settled(recipe, self._state.bases if bases is None else bases)
        state = _State(recipe, self.index if index is None else index, bases)
        if state != self._state:
            self._earlier = [*self._earlier[-_UNDO_STEPS:], self._state]
        self._show(state)

    def edit_station(self, holds: str | None = None, **changes: Any) -> None:
        """`holds` names what is known to suit the station's settings after this edit."""
        stations, bases = list(self.recipe.stations), list(self._state.bases)
        stations[self.index] = new = self.station.changed(**changes)
        bases[self.index] = {key: old for key, old in bases[self.index].items() if key != holds}
        self.edit(with_stations(self.recipe, stations, (self.station.name, new.name)), tuple(bases))

    def edit_slowly(self, change: Callable[[Recipe], Recipe]) -> None:
        """For a change that reads models. If the draft moves on meanwhile, it is refused."""
        before = self.recipe

        def done(recipe: Recipe) -> None:
            if self.recipe == before:
                self.edit(recipe)
            else:
                self.refused.emit(self.tr("The recipe changed meanwhile. Choose the model again."))

        self.tasks.run(lambda _: change(before), done, self.refused.emit, key="model")

    def select(self, index: int) -> None:
        self._show(replace(self._state, index=index))

    def add_station(self) -> None:
        old = self.recipe.stations
        name = _unused(self.tr("Station {n}"), [s.name for s in old], len(old) + 1)
        recipe = self.recipe.changed(stations=(*old, Station(name=name)))
        self.edit(recipe, (*self._state.bases, {}), len(old))

    def remove_station(self) -> None:
        order = [n for n in range(len(self.recipe.stations)) if n != self.index]
        self._arrange(order, max(0, self.index - 1))

    def move_station_up(self) -> None:
        order = list(range(len(self.recipe.stations)))
        order.insert(self.index - 1, order.pop(self.index))
        self._arrange(order, self.index - 1)

    def undo(self) -> None:
        self._show(self._earlier.pop())

    def _arrange(self, order: list[int], index: int) -> None:
        recipe = with_stations(self.recipe, [self.recipe.stations[n] for n in order])
        self.edit(recipe, tuple(self._state.bases[n] for n in order), index)

    def _show(self, state: _State) -> None:
        self._state = state
        reference = self.recipe.model_of(self.station)

        def read(model: Manifest | str) -> None:
            self._models[reference] = model
            self.changed.emit()

        if reference not in self._models:
            self._models[reference] = None
            self.tasks.run(lambda _: open_model(reference).manifest, read, read)
        self.changed.emit()

    def _follow(self) -> None:
        assert self.context.version is not None
        new, old = self.context.version.recipe, self._origin
        if self._follows and self.recipe == old:
            self.start(new, True, min(self.index, len(new.stations) - 1))
        elif name_key(new.name) == name_key(old.name):
            # Otherwise this draft would take back a standard or model released from another page.
            untouched = (
                k for k in ("model", "standard") if getattr(self.recipe, k) == dict(old)[k]
            )
            with suppress(ValidationError):
                self.edit(self.recipe.changed(**{key: getattr(new, key) for key in untouched}))
                self._origin, self._earlier = new, []
                self.changed.emit()


def _settled(recipe: Recipe, bases: Bases) -> Bases:
    """What is new, or is not there, rests on the present settings."""
    return tuple(
        {what: basis(recipe, station, what) for what in TAUGHT}
        | {what: old for what, old in before.items() if has_taught(station, what)}
        for station, before in zip(recipe.stations, bases, strict=True)
    )


def _unused(pattern: str, names: list[str], first: int) -> str:
    taken = set(map(name_key, names))
    offers = (pattern.replace("{n}", str(n)) for n in count(first))
    return next(name for name in offers if name_key(name) not in taken)
