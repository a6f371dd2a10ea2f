"""How limits, rates and evidence are put into words."""

from PySide6.QtCore import QObject

from ringsight.domain.records import percent
from ringsight.offline.tuning.changes import Change, Place
from ringsight.offline.tuning.evidence import Outcome, Rate
from ringsight.offline.tuning.studies import Study
from ringsight.ui.names import class_name, message_text

SIZES = ("length_mm", "width_mm", "area_mm2")


class Wording(QObject):
    def limits(self) -> dict[str, str]:
        return {
            "score": self.tr("Score"),
            "length_mm": self.tr("Length"),
            "width_mm": self.tr("Width"),
            "area_mm2": self.tr("Area"),
            "allowed": self.tr("Allowed"),
        }

    def unit(self, key: str) -> str:
        return {"length_mm": "mm", "width_mm": "mm", "area_mm2": "mm²"}.get(key, "")

    def number(self, key: str, value: float) -> str:
        if key in SIZES and not value:
            return self.tr("any")
        return f"{value:.2f}" if key == "score" and value == round(value, 2) else f"{value:g}"

    def where(self, place: Place) -> str:
        return ", ".join(filter(None, place[1:]))

    def place(self, place: Place) -> str:
        if not (where := self.where(place)):
            return class_name(place[0])
        return self.tr("{name} at {where}").format(name=class_name(place[0]), where=where)

    def change(self, change: Change) -> tuple[str, str, str]:
        """What changes, from what and to what."""
        values = (change.before, change.after)
        if change.place is None:
            before, after = (self.tr("not set") if v is None else str(v) for v in values)
            return self.tr("Model") if change.key == "model" else change.key, before, after
        before, after = (self._limit(change.key, value) for value in values)
        return f"{self.place(change.place)} · {self.limits()[change.key]}", before, after

    def _limit(self, key: str, value: float | None) -> str:
        if value is None:
            return self.tr("as the class")
        return f"{self.number(key, value)} {self.unit(key) if value else ''}".strip()

    def escapes(self, rate: Rate) -> str:
        if not rate.total:
            return self.tr("No part is known to be bad")
        return self._rate(self.tr("{count} of {total} missed: under {bound}"), rate)

    def false_rejects(self, rate: Rate) -> str:
        if not rate.total:
            return self.tr("No part is known to be good")
        return self._rate(self.tr("{count} of {total} failed: under {bound}"), rate)

    def passed(self, outcome: Outcome) -> str:
        total = outcome.rejected.total
        passed = total - outcome.rejected.count
        return self.tr("{count} of {total} pass").format(count=f"{passed:,}", total=f"{total:,}")

    def _rate(self, text: str, rate: Rate) -> str:
        return text.format(count=rate.count, total=f"{rate.total:,}", bound=percent(rate.bound))

    def cautions(self, study: Study) -> list[str]:
        """Why its figures may not hold on the line."""
        text = self.tr("Only {station} was tried, but a class's limits hold at every station.")
        one_station = study.notes.station and text.format(station=study.notes.station)
        return list(filter(None, (one_station, self._flattered(study))))

    def _flattered(self, study: Study) -> str:
        text = self.tr("⚠ The model was trained on {n} of these, so new parts will do worse.")
        return text.format(n=f"{study.notes.flattered:,}") if study.notes.flattered else ""

    def notes(self, study: Study) -> str:
        evidence, notes = study.evidence, study.notes
        unlabelled = (
            self.tr("{n} unlabelled, counted as good")
            if notes.unlabelled_good
            else self.tr("{n} unlabelled, counted in the yield only")
        )
        counts = (
            (evidence.bad.sum(), self.tr("{n} bad")),
            (evidence.good.sum(), self.tr("{n} good")),
            (notes.unlabelled, unlabelled),
            (notes.reviewed, self.tr("{n} reviewed")),
            (notes.tolerated, self.tr("{n} good with tolerated defects")),
            ((~evidence.inspected).sum(), self.tr("{n} ERROR, counted in the yield only")),
            (notes.errors, self.tr("{n} ERROR, left out")),
            (notes.earlier, self.tr("{n} from an earlier model or view, left out")),
            (notes.learnt, self.tr("{n} that the model was trained on, left out")),
            (notes.without_pictures, self.tr("{n} not inspected again, left out")),
        )
        told = " · ".join(text.format(n=f"{count:,}") for count, text in counts if count)
        error = notes.first_error and f"⚠ {message_text(notes.first_error)[:160]}"
        return "\n".join(filter(None, (told, self._flattered(study), error)))
