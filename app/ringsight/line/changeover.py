"""Changing the recipe, at the engineer's release or the PLC's request. The line thread owns it."""

from collections.abc import Iterator
from functools import partial

from ringsight.domain.errors import RingsightError
from ringsight.domain.recipe import Recipe, RecipeVersion
from ringsight.line.alarms import AlarmBoard, Key
from ringsight.line.flow import Post
from ringsight.line.recorder import Recorder
from ringsight.line.rig import Rig
from ringsight.line.snapshot import AlarmKind
from ringsight.store import Store


class Changeover:
    def __init__(
        self, rig: Rig, store: Store, recorder: Recorder, board: AlarmBoard, post: Post
    ) -> None:
        self.requested = 0
        """The number that the PLC asks for. 0 leaves the choice to the console."""
        self._rig = rig
        self._store = store
        self._recorder = recorder
        self._board = board
        self._post = post
        self._looked_up = 0
        self._problem: str | None = None

    @property
    def is_wrong_recipe(self) -> bool:
        return self.requested not in (0, self._rig.version.recipe.number)

    @property
    def holds_parts(self) -> bool:
        """No new part comes in, so that the machine runs empty."""
        return self.is_wrong_recipe or self._rig.next_is_loaded

    def warnings(self) -> Iterator[tuple[Key, str]]:
        if self._problem:
            yield (
                (AlarmKind.RECIPE, None),
                f"The PLC asks for recipe {self.requested}. {self._problem}",
            )

    def apply(self, version: RecipeVersion) -> None:
        self._rig.prepare(version)
        self._looked_up = 0

    def try_again(self) -> None:
        self._looked_up = 0
        if self._rig.detector.problem:
            self._rig.reload()

    def step(self, machine_is_empty: bool) -> None:
        rig = self._rig
        if rig.next and (problem := rig.next[1].problem):
            version = rig.next[0]
            rig.discard_next()
            name = f"{version.recipe.name} version {version.version}"
            if self.is_wrong_recipe and version.recipe.number == self.requested:
                self._problem = problem
            else:
                self._board.notify(AlarmKind.RECIPE, f"{name} is not in force. {problem}")
        if rig.next_is_loaded and machine_is_empty:
            rig.swap()
        if not self.is_wrong_recipe:
            self._looked_up, self._problem = 0, None
        elif self._looked_up != self.requested and rig.next is None:
            self._looked_up, self._problem = self.requested, None
            self._recorder.submit(partial(self._look_up, self.requested, rig.version.recipe))

    def _look_up(self, number: int, running: Recipe) -> None:
        """On the recorder's thread."""
        found: RecipeVersion | str
        try:
            found = self._store.recipes.by_number(number, running) or "No recipe has that number"
        except RingsightError as error:
            found = str(error)
        self._post(partial(self._found, number, found))

    def _found(self, number: int, found: RecipeVersion | str) -> None:
        if number != self.requested:
            return
        if isinstance(found, str):
            self._problem = found
        elif found.recipe.plc != self._rig.version.recipe.plc:
            self._problem = f"{found.recipe.name} has other [plc] settings than this recipe"
        else:
            self._rig.prepare(found)
            detail = f"{found.recipe.name} version {found.version}"
            self._recorder.submit(partial(self._store.audit.add, "recipe changed", detail, "PLC"))
