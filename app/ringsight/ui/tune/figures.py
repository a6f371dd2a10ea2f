"""Escapes, false rejects and yield under the draft, beside what they are today."""

from PySide6.QtWidgets import QWidget

from ringsight.domain.records import percent
from ringsight.offline.tuning.evidence import Outcome
from ringsight.ui.tune.wording import Wording
from ringsight.ui.widgets import Label, column, row, set_tip


class _Rate(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.value = Label("–", "figure")
        self.before = Label(role="caption", elide=True)
        self.detail = Label(role="caption", elide=True)
        figure = row(self.value, (self.before, 1), spacing=8)
        self.setLayout(column(Label(name, "heading"), figure, self.detail, spacing=0))

    def show_share(self, share: float | None, before: float | None, detail: str, up: str) -> None:
        """`up` is the tone of a rise."""
        self.value.setText(percent(share))
        self.detail.setText(detail)
        if share is None or before is None or share == before:
            self.before.setText("")
            self.value.set_tone(None)
            return
        rises = share > before
        text = self.tr("▲ from {share}") if rises else self.tr("▼ from {share}")
        self.before.setText(text.format(share=percent(before)))
        self.value.set_tone(up if rises else {"ok": "fail", "fail": "ok"}.get(up))


class Figures(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._words = Wording(self)
        self.escapes = _Rate(self.tr("Escapes"))
        self.false_rejects = _Rate(self.tr("False rejects"))
        self.passed = _Rate(self.tr("Yield"))
        bound = self.tr("“Under” is an exact 95 % bound on the true rate.")
        set_tip(self.escapes, self.tr("Bad parts that pass.") + " " + bound)
        set_tip(self.false_rejects, self.tr("Good parts that fail.") + " " + bound)
        self.setLayout(row((self.escapes, 6), (self.false_rejects, 6), (self.passed, 5)))

    def show_outcome(self, after: Outcome, before: Outcome) -> None:
        words, escapes, false_rejects = self._words, after.escapes, after.false_rejects
        self.escapes.show_share(escapes.share, before.escapes.share, words.escapes(escapes), "fail")
        self.false_rejects.show_share(
            false_rejects.share,
            before.false_rejects.share,
            words.false_rejects(false_rejects),
            "fail",
        )
        # A higher yield is not good news by itself: it may be escapes.
        self.passed.show_share(after.yield_share, before.yield_share, words.passed(after), "")
