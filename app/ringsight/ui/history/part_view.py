"""One logged part: its images, what decided it, what inspected it, and its replay."""

from pathlib import Path

from ringsight.domain.inspection import Inspection, Pixels, Purpose, Shot, Verdict
from ringsight.domain.recipe import RecipeVersion
from ringsight.files.images import read_image
from ringsight.line.tally import telling_shot
from ringsight.offline.replay import Replay, can_replay, replay
from ringsight.ui.choice import Choice
from ringsight.ui.context import Context
from ringsight.ui.history.filters import kind_name
from ringsight.ui.image.marks import marks_of
from ringsight.ui.image.view import ImageView
from ringsight.ui.names import local_time, reason_text, verdict_text
from ringsight.ui.tasks import Tasks
from ringsight.ui.widgets import (
    Banner,
    Card,
    Chip,
    Label,
    VerdictBadge,
    button,
    column,
    row,
    set_enabled,
)

_LISTED_MARKS = 4


class PartView(Card):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.tasks = Tasks(self)
        self.key: int | None = None
        self.part: Inspection | None = None
        self._paths: dict[int, Path] = {}
        self.badge, self.name = VerdictBadge(), Label(role="heading", elide=True)
        self.kind, self.time = Chip(tone="simulated"), Label(tone="muted")
        for widget in (self.badge, self.name, self.kind, self.time):
            self.header.addWidget(widget, int(widget is self.name))
        self.reason = Label(wrap=True)
        self.image = ImageView()
        self.image.mark_clicked.connect(self._zoom_to_mark)
        self.recipe, self.model = (
            Label(role="caption", elide=True),
            Label(role="caption", elide=True),
        )
        self.banner = Banner()
        self.shots = Choice(self.tr("Frame"))
        self.shots.activated.connect(self._show_shot)
        self.replay_button = button(self.tr("Replay"), self._replay, "refresh")
        self.review_button = button(self.tr("Review"), self._review, "review")
        facts = column(self.recipe, self.model, spacing=2)
        actions = row((self.shots, 1), self.replay_button, self.review_button, spacing=8)
        self.body.addLayout(
            column(self.reason, (self.image, 1), facts, self.banner, actions, spacing=8), 1
        )

    def show_part(self, key: int) -> None:
        store = self._context.store

        def read() -> tuple[Inspection, RecipeVersion, dict[int, Path]]:
            part = store.log.part(key)
            return part, store.recipes.get(part.recipe_version_id), store.images.of(key)

        if key != self.key or not self._paths:
            self.key = key
            self.tasks.cancel()
            self.tasks.run(lambda _: read(), lambda found: self._show(*found), key="part")

    def _show(self, part: Inspection, version: RecipeVersion, paths: dict[int, Path]) -> None:
        self.part, self._paths = part, paths
        self.badge.set_verdict(part.judgement.verdict)
        self.name.setText(self.tr("Part {number}").format(number=part.part_id))
        self.kind.setText(kind_name(part.simulated, part.purpose))
        self.kind.setVisible(part.simulated or part.purpose is not Purpose.PRODUCTION)
        self.time.setText(local_time(part.time, date=True))
        self.reason.setText(reason_text(part.judgement.reason)[:400])
        facts = [
            f"{version.recipe.name} v{version.version}",
            part.lot and self.tr("lot {lot}").format(lot=part.lot),
            self.tr("verdict in {time:.0f} ms").format(time=part.cycle_ms),
            self.tr("log entry {key}").format(key=self.key),
        ]
        self.recipe.setText(" · ".join(filter(None, facts)))
        self.banner.hide()
        self.shots.fill({index: self._shot_name(part, index) for index in range(len(part.shots))})
        self.shots.setVisible(bool(part.shots))
        if part.shots:
            self.shots.value = telling_shot(part)
        missing = self.tr("The images of this part are not kept.")
        set_enabled(self.replay_button, None if can_replay(part, set(paths)) else missing)
        set_enabled(self.review_button, None if paths else missing)
        self._show_shot()

    def _shot_name(self, part: Inspection, index: int) -> str:
        shot = part.shots[index]
        verdict = Verdict.FAIL if any(part.judgement.rejects[index]) else Verdict.PASS
        name = shot.station
        if sum(other.station == shot.station for other in part.shots) > 1:
            name = self.tr("{station}, frame {n}").format(station=name, n=shot.number + 1)
        symbol = verdict_text(verdict if shot.error is None else Verdict.ERROR)[0]
        return f"{symbol} {name}"

    def _show_shot(self) -> None:
        part, index = self.part, self.shots.value
        self.tasks.cancel("image")
        # The last image must not stand under another part's verdict while this one is read.
        self.image.set_image(None)
        self.model.setText("")
        if part is None or index is None:
            self.image.set_notice(self.tr("No frame was taken."))
            return
        shot, path = part.shots[index], self._paths.get(index)
        standard = self._context.store.recipes.get(part.recipe_version_id).standard
        marks = marks_of(shot, part.judgement.rejects[index], standard)
        self.model.setText(self._inspected_by(part, shot))

        def show(pixels: Pixels) -> None:
            self.image.set_image(pixels, marks, keep_view=False)

        if path is not None:
            self.image.set_notice("")
            self.tasks.run(lambda _: read_image(path), show, self.image.set_notice, key="image")
            return
        why = self.tr("This image is not kept.")
        if part.judgement.verdict is Verdict.PASS:
            why = self.tr("This image is not kept: only a share of passes are.")
        lines = [
            reason_text(shot.error or "") or why,
            *(mark.text for mark in marks[:_LISTED_MARKS]),
        ]
        self.image.set_notice("\n".join(lines))

    def _inspected_by(self, part: Inspection, shot: Shot) -> str:
        recipe = self._context.store.recipes.get(part.recipe_version_id).recipe
        models = [recipe.model_of(each) for each in recipe.stations if each.name == shot.station]
        if not shot.model_hash:
            return ""
        return self.tr("Model {name} {hash} · {engine}").format(
            name=Path(models[0]).name if models else "", hash=shot.model_hash, engine=shot.engine
        )

    def _zoom_to_mark(self, index: int) -> None:
        self.image.zoom_to(self.image.marks[index].box)

    def _review(self) -> None:
        self._context.navigate("review", parts=[self.key])

    def _replay(self) -> None:
        store, key = self._context.store, self.key
        if key is not None:
            self.banner.show_message(self.tr("Inspecting the stored images again…"), "accent")
            failed = self.banner.show_message
            self.tasks.run(lambda _: replay(store, key), self._replayed, failed, key="replay")

    def _replayed(self, result: Replay) -> None:
        again = result.again.judgement
        if result.agrees:
            text = self.tr("The replay gives the same verdict: {verdict}.")
        else:
            text = self.tr("The replay gives another verdict: {verdict}. {reason}.")
        text = text.format(verdict=verdict_text(again.verdict), reason=reason_text(again.reason))
        if result.other_model:
            text += " " + self.tr("The model of that name has been replaced since.")
        self.banner.show_message(text, "ok" if result.agrees else "error")
