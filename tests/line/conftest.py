"""A real Line on a real Store, reading test cards so that verdicts are certain and quick."""

import time
from contextlib import ExitStack, closing

import pytest

from ringsight.domain.cameras import FolderSource
from ringsight.domain.recipe import Recipe, Station
from ringsight.files.images import write_image
from ringsight.line import Line
from ringsight.line.selftest.cards import CardEngine, card, save_card_model
from ringsight.store import Store

CARDS = {"g": {}, "b": {"defect": 1}, "t": {"order": 0}, "h": {"order": 1}}


class Plant:
    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        self.store = stack.enter_context(Store())
        self.model = save_card_model(folder / "model")
        self.engine = CardEngine()
        self.parts = []

    def camera(self, letters):
        """A folder of cards: g is good, b bad, t throws, h hangs and x is a damaged file."""
        folder = self.folder / f"camera {len(list(self.folder.iterdir()))}"
        folder.mkdir()
        for index, letter in enumerate(letters):
            if letter == "x":
                (folder / f"{index:02}.png").write_bytes(b"damaged")
            else:
                write_image(folder / f"{index:02}.png", card(index, **CARDS[letter]))
        return FolderSource(path=str(folder))

    def recipe(self, *cameras, name="Cards", shots=1, number=1, plc=None, **line):
        sources = [self.camera(c) if isinstance(c, str) else c for c in cameras]
        return Recipe(
            name=name,
            number=number,
            model=str(self.model.folder),
            line={"cycle_s": 0} | line,
            plc=plc,
            stations=[
                Station(name=f"S{i + 1}", camera=c, shots=shots) for i, c in enumerate(sources)
            ],
            standard=self.model.manifest.standard,
        )

    def open(self, recipe, **options):
        version = self.store.recipes.adopt(recipe)
        line = Line(
            version, self.store, on_part=self.parts.append, engine_for=self._engine, **options
        )
        self.stack.enter_context(closing(line))
        self.stack.callback(self.engine.released.set)
        return line

    def run(self, recipe, parts):
        line = self.open(recipe, part_limit=parts)
        before = len(self.parts)
        line.start()
        self.until(lambda: len(self.parts) == before + parts)
        return line

    @property
    def verdicts(self):
        return "".join(part.inspection.judgement.verdict[0] for part in self.parts)

    def alarm(self, line, kind):
        return self.until(lambda: next((a for a in line.snapshot().alarms if a.kind is kind), None))

    def state(self, line, state):
        self.until(lambda: line.snapshot().state is state)

    @staticmethod
    def until(condition):
        deadline = time.monotonic() + 90
        while not (result := condition()):
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.01)
        return result

    def _engine(self, model):
        return self.engine


@pytest.fixture
def plant(tmp_path):
    with ExitStack() as stack:
        yield Plant(tmp_path, stack)
