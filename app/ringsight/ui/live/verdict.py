"""The latest verdict, large enough to read from across the hall."""

from ringsight.domain.inspection import Inspection, Purpose, Verdict
from ringsight.line.snapshot import LineState, Snapshot
from ringsight.ui.names import defect_text, reason_text
from ringsight.ui.widgets import Card, Label, VerdictBadge, row


class VerdictCard(Card):
    def __init__(self) -> None:
        super().__init__()
        self.badge = VerdictBadge(large=True)
        self.reason = Label(self.tr("No part has been inspected yet"), elide=True)
        self.part = Label(tone="muted")
        self.body.addWidget(self.badge)
        self.body.addLayout(row((self.reason, 1), self.part))

    def show_snapshot(self, snapshot: Snapshot) -> None:
        if snapshot.latest is None:
            self.badge.set_verdict(None)
            never = self.tr("No part has been inspected yet")
            self.reason.setText(self.tr("Waiting for a part") if snapshot.counts.total else never)
            self.part.setText("")
            return
        inspection = snapshot.latest.inspection
        verdict = inspection.judgement.verdict
        # From across the hall, an old green PASS would say that the line is passing parts.
        current = snapshot.state in (LineState.RUNNING, LineState.STOPPING) or (
            snapshot.state is LineState.STOPPED and inspection.purpose is Purpose.MANUAL
        )
        self.badge.set_verdict(verdict, faded=verdict is Verdict.PASS and not current)
        self.reason.setText(_headline(inspection))
        self.part.setText(
            {
                Purpose.MANUAL: self.tr("Manual"),
                Purpose.CHALLENGE: self.tr("Master #{id}").format(id=inspection.part_id),
            }.get(inspection.purpose, f"#{inspection.part_id}")
        )


def _headline(inspection: Inspection) -> str:
    defect = inspection.defect
    return defect_text(defect) if defect else reason_text(inspection.judgement.reason)
