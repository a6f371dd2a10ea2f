"""Challenge parts: running known bad and good masters to prove that the line tells them apart."""

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QSpinBox, QWidget

from ringsight.domain.cameras import FolderSource, VideoSource
from ringsight.domain.inspection import Verdict
from ringsight.domain.recipe import Recipe
from ringsight.line.snapshot import Challenge
from ringsight.ui.context import Context
from ringsight.ui.dialogs import Dialog
from ringsight.ui.names import verdict_word
from ringsight.ui.widgets import Banner, Label, button

_MOST_MASTERS = 20


class ChallengeDialog(Dialog):
    def __init__(self, parent: QWidget, recipe: Recipe) -> None:
        title = QCoreApplication.translate("ChallengeDialog", "Challenge parts")
        super().__init__(parent, title, QCoreApplication.translate("ChallengeDialog", "Begin"))
        text = self.tr(
            "The next parts that enter the machine are taken for masters: first the known bad "
            "ones, then the known good ones. They do not count as production."
        )
        self.body.addWidget(Label(text, tone="muted", wrap=True))
        self.bad = QSpinBox(minimum=1, maximum=_MOST_MASTERS, value=1)
        self.good = QSpinBox(minimum=0, maximum=_MOST_MASTERS, value=1)
        self.add_field(self.tr("Known bad masters"), self.bad)
        self.add_field(self.tr("Known good masters"), self.good)
        if any(isinstance(s.camera, FolderSource | VideoSource) for s in recipe.stations):
            text = self.tr("This line is simulated and cannot be fed masters, so it may well fail.")
            self.banner.show_message(text, "accent")

    @property
    def expected(self) -> list[Verdict]:
        return [Verdict.FAIL] * self.bad.value() + [Verdict.PASS] * self.good.value()


class ChallengeBanner(Banner):
    """Says which master is awaited, and then how the check went."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._challenge: Challenge | None = None
        self.suspects = button(self.tr("Show the parts"), self._show_suspects, kind="danger")
        self.end = button(self.tr("Cancel"), self._end)
        self.row.addWidget(self.suspects)
        self.row.addWidget(self.end)
        self.row.setContentsMargins(14, 6, 6, 6)

    def show_challenge(self, challenge: Challenge | None) -> None:
        if challenge == self._challenge:
            return
        self._challenge = challenge
        if challenge is None:
            self.hide()
            return
        self.suspects.setVisible(challenge.suspects is not None)
        self.end.setText(self.tr("Close") if challenge.done else self.tr("Cancel"))
        self.show_message(*self._message(challenge))

    def _message(self, challenge: Challenge) -> tuple[str, str]:
        pairs = zip(challenge.expected, challenge.found, strict=False)
        for number, (expected, found) in enumerate(pairs, 1):
            if found not in (expected, Verdict.ERROR):
                text = self.tr(
                    "Challenge failed: master {number} should be {expected} and was {found}. "
                    "Hold every part passed since the last good check."
                )
                words = {"expected": verdict_word(expected), "found": verdict_word(found)}
                return text.format(number=number, **words), "fail"
        if challenge.done and not challenge.good:
            return self.tr("A master was not inspected. Run the challenge again."), "error"
        if challenge.done:
            return self.tr("Challenge passed: every master was judged as it should be."), "ok"
        if challenge.expected[len(challenge.found)] is Verdict.FAIL:
            text = self.tr("Challenge: waiting for master {number} of {count}, a known bad part.")
        else:
            text = self.tr("Challenge: waiting for master {number} of {count}, a known good part.")
        return text.format(number=len(challenge.found) + 1, count=len(challenge.expected)), "accent"

    def _show_suspects(self) -> None:
        if self._challenge:
            self._context.navigate("history", filter=self._challenge.suspects)

    def _end(self) -> None:
        if self._context.line:
            self._context.line.cancel_challenge()
