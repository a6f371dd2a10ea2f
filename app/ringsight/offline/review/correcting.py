"""Verdicts and boxes from a person, saved as they are given, with undo."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from ringsight.domain.correction import Correction, MarkedBox
from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Verdict
from ringsight.offline.review.items import Item
from ringsight.store import Store
from ringsight.store.reviews import Corrections


class _Step(NamedTuple):
    item: Item
    key: str
    correction: Correction | None


class Corrector:
    """For one thread. A change that cannot be saved raises RingsightError and changes nothing."""

    def __init__(self, store: Store, author: Callable[[], str]) -> None:
        self._store = store
        self._author = author
        self._saved = Corrections(store.folder)
        self.corrections: dict[str, Correction] = {}
        self._loaded = False
        self.from_labels = True
        """Whether an image's first correction starts from its labels, where it has some."""
        self._undo: list[_Step] = []
        self._redo: list[_Step] = []

    def load(self) -> None:
        """Reads the earlier corrections, once. Call it before all else, on any thread."""
        if not self._loaded:
            self.corrections.update(self._saved.all())
            self._loaded = True

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    def marks(self, item: Item) -> tuple[MarkedBox, ...]:
        """The corrected boxes, or until then those that a correction would start from."""
        if correction := self.corrections.get(item.key):
            return correction.marks
        return self._proposed(item)

    def call(self, item: Item, bad: bool) -> None:
        """Gives a verdict. A good part keeps only the defects that were tolerated."""
        before = self.corrections.get(item.key)
        if before and before.bad == bad:
            return
        if bad:
            marks = self.marks(item) or self._proposed(item)
        elif self.from_labels and item.sample and item.sample.bad is False:
            marks = _labelled(item)
        else:
            spots = item.finding.spots if item.finding else ()
            marks = tuple(MarkedBox(s.label, s.box) for s in spots if s.certain and not s.rejects)
        self._correct(item, bad, marks)

    def add(self, item: Item, mark: MarkedBox) -> None:
        """Drawing a defect calls the part bad."""
        self._correct(item, True, (*self.marks(item), mark))

    def change(self, item: Item, index: int, mark: MarkedBox) -> None:
        marks = list(self.marks(item))
        if marks[index] != mark:
            marks[index] = mark
            self._correct(item, self._standing_verdict(item), marks)

    def delete(self, item: Item, index: int) -> None:
        """Deleting the last box calls the part good."""
        marks = list(self.marks(item))
        del marks[index]
        self._correct(item, bool(marks) and self._standing_verdict(item), marks)

    def withdraw(self, item: Item) -> None:
        """Makes the image unreviewed again."""
        if item.key in self.corrections:
            self._do(_Step(item, item.key, None))

    def undo(self) -> Item | None:
        """Takes the last change back, and tells on which image it was."""
        return self._replay(self._undo, self._redo)

    def redo(self) -> Item | None:
        return self._replay(self._redo, self._undo)

    def forget_steps(self) -> None:
        self._undo.clear()
        self._redo.clear()

    def close(self) -> None:
        self._saved.close()

    def _proposed(self, item: Item) -> tuple[MarkedBox, ...]:
        if self.from_labels and (labelled := _labelled(item)):
            return labelled
        spots = item.finding.spots if item.finding else ()
        return tuple(MarkedBox(spot.label, spot.box) for spot in spots if spot.certain)

    def _standing_verdict(self, item: Item) -> bool:
        """Whether the part is bad according to the source of the boxes being edited."""
        if correction := self.corrections.get(item.key):
            return correction.bad
        if self.from_labels and item.sample and item.sample.labels:
            return item.sample.bad is not False
        return item.finding is None or item.finding.verdict is not Verdict.PASS

    def _correct(self, item: Item, bad: bool, marks: Sequence[MarkedBox]) -> None:
        if not item.key:
            raise RingsightError(f"{item.name} has not been read, so it cannot be corrected")
        machine: tuple[Verdict | None, str, str] = (None, "", "")
        if finding := item.finding:
            machine = (finding.verdict, finding.reason, finding.shot.model_hash)
        elif before := self.corrections.get(item.key):
            machine = (before.machine, before.machine_reason, before.model_hash)
        correction = Correction(
            bad,
            tuple(marks),
            datetime.now(UTC),
            self._author(),
            str(item.path),
            *machine,
            part=item.part,
            frames=item.frames,
        )
        self._do(_Step(item, item.key, correction))

    def _do(self, step: _Step) -> None:
        self._undo.append(self._save(step))
        self._redo.clear()

    def _replay(self, steps: list[_Step], opposite: list[_Step]) -> Item | None:
        if not steps:
            return None
        opposite.append(self._save(steps[-1]))
        return steps.pop().item

    def _save(self, step: _Step) -> _Step:
        """Returns the step that takes this one back."""
        before = self.corrections.get(step.key)
        if step.item.part is not None:
            self._note_in_log(step, before)
        if step.correction is None:
            self._saved.remove(step.key)
            self.corrections.pop(step.key, None)
        else:
            self._saved.save(step.key, step.correction)
            self.corrections[step.key] = step.correction
        return step._replace(correction=before)

    def _note_in_log(self, step: _Step, before: Correction | None) -> None:
        """A reviewed frame is never cleared away, and an overruled verdict is audited."""
        item, after = step.item, step.correction
        if before is None:
            self._store.images.pin(item.path)
        verdict = item.finding.verdict if item.finding else None
        was, now = (given is not None and given.overrules(verdict) for given in (before, after))
        if was != now:
            change = "overruled" if now else "no longer overruled"
            self._store.audit.add("override", f"{item.name}: {verdict} is {change} in review")


def _labelled(item: Item) -> tuple[MarkedBox, ...]:
    labels = item.sample.labels if item.sample else ()
    return tuple(MarkedBox(label.name, label.box) for label in labels)
