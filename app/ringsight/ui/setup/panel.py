"""What the tabs of a station share."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ringsight.ui.image.view import Tool
from ringsight.ui.setup.draft import Draft
from ringsight.ui.setup.feed import Feed
from ringsight.ui.setup.form import commit_forms
from ringsight.ui.tasks import Tasks
from ringsight.ui.widgets import Banner, Item, button, column


class Panel(QWidget):
    """`what` is the part of the station that it teaches, which may come into doubt."""

    what: str | None = None

    def __init__(self, draft: Draft, feed: Feed) -> None:
        super().__init__()
        self.draft, self.feed = draft, feed
        self.tasks = Tasks(self)
        self.tool: Tool | None = None
        """For the picture while this tab is open, in place of the drawn view."""
        self.doubt = Banner()
        self.keep = button(self.tr("It still holds"), lambda: draft.edit_station(self.what))
        self.doubt.row.addWidget(self.keep)

    def lay_out(self, *items: Item) -> None:
        # At the foot, so that no field moves from under the finger when it appears.
        self.setLayout(column(*items, self.doubt, spacing=10))
        for signal in (self.draft.changed, self.feed.changed):
            signal.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        """Shows the draft and the latest frame."""

    def show_doubt(self, text: str) -> None:
        if self.what in self.draft.doubts():
            self.doubt.show_message(text)
        else:
            self.doubt.hide()

    def action(self, act: Callable[[], object]) -> Callable[[], object]:
        """For a button: what was typed is taken first, and a refusal is shown."""
        return lambda: commit_forms(self) and self.draft.attempt(act)

    def needs_frame(self) -> str | None:
        return None if self.feed.reading else self.tr("It needs a frame from the camera.")

    def teach(self, work: Callable[[], object]) -> None:
        """Works out `what` on a thread. It is dropped if the station has changed by then."""
        asked = self.draft.station, self.draft.model

        def done(value: object) -> None:
            if self.what and asked == (self.draft.station, self.draft.model):
                self.draft.edit_station(self.what, **{self.what: value})
            else:
                self.draft.refused.emit(self.tr("The station changed meanwhile. Do it again."))

        self.tasks.run(lambda _: work(), done, self.draft.refused.emit, key="teach")
