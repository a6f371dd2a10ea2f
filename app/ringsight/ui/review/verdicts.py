"""The machine's verdict, with the person's beside it."""

from PySide6.QtWidgets import QWidget

from ringsight.domain.correction import Correction
from ringsight.domain.inspection import Verdict
from ringsight.offline.review.items import Item
from ringsight.ui.names import reason_text, verdict_word
from ringsight.ui.review.tile import call_word
from ringsight.ui.widgets import Label, VerdictBadge, column, row


class Verdicts(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.badge = VerdictBadge()
        self.reason = Label(elide=True)
        self.person = Label(role="caption", elide=True)
        self.setLayout(row(self.badge, (column(self.reason, self.person, spacing=0), 1)))

    def show_item(self, item: Item | None, correction: Correction | None) -> None:
        finding = item.finding if item else None
        self.badge.set_verdict(finding.verdict if finding else None)
        if item is None:
            reason = ""
        elif finding is not None and finding.verdict is Verdict.PASS and item.frames > 1:
            # The reason is the whole part's, which another frame may have failed.
            reason = self.tr("No defect beyond the standard in this frame")
        elif finding is not None:
            reason = reason_text(finding.reason)
        elif item.setup is None:
            reason = self.tr("No model is chosen. Draw a box round each defect, or call it good.")
        else:
            reason = self.tr("Not inspected yet")
        self.reason.setText(reason)
        self.person.setText("  ·  ".join(self._notes(item, correction)) if item else "")
        self.person.set_tone("accent" if correction else None)

    def _mistake(self, bad: bool) -> str:
        return self.tr("An escape") if bad else self.tr("A false reject")

    def _notes(self, item: Item, correction: Correction | None) -> list[str]:
        verdict = item.finding.verdict if item.finding else None
        notes = [self.tr("Unreviewed")]
        if correction is not None:
            notes = [self.tr("Reviewed: {call}").format(call=call_word(correction.bad))]
            if correction.overrules(verdict):
                notes.append(self._mistake(correction.bad))
            if correction.machine not in (None, verdict) and correction.machine:
                then = self.tr("The machine then said {verdict}")
                notes.append(then.format(verdict=verdict_word(correction.machine)))
        if item.sample and item.sample.problem:
            notes.append(item.sample.problem)
        elif item.sample and item.sample.bad is not None:
            notes.append(self.tr("Labelled: {call}").format(call=call_word(item.sample.bad)))
            if correction is None and item.contradicts_label:
                notes.append(self._mistake(item.sample.bad))
        if item.finding and item.finding.near_limit:
            notes.append(self.tr("Near the limit"))
        return notes
