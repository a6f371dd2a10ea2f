"""The View tab: what is inspected, what is ignored, and the zones."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QListWidget, QPushButton

from ringsight.domain.optics import RingView, TileView, Zone
from ringsight.ui.dialogs import ask_text
from ringsight.ui.setup.draft import Draft
from ringsight.ui.setup.feed import Feed
from ringsight.ui.setup.form import Form, commit_forms
from ringsight.ui.setup.panel import Panel
from ringsight.ui.setup.sketch import Shape, Sketch, shapes_of
from ringsight.ui.widgets import Label, button, row, set_enabled


class ViewPanel(Panel):
    what = "view"

    def __init__(self, draft: Draft, feed: Feed, sketch: Sketch) -> None:
        super().__init__(draft, feed)
        self._sketch = sketch
        self._shapes: list[Shape] = []
        self._drawing: str | None = None
        self._drawn_for = draft.station
        self.form = Form(draft, self._apply)
        kinds = {"tiles": self.tr("Tiles"), "ring": self.tr("Ring")}
        self.form.choice("kind", self.tr("View"), kinds)
        self.form.text("inner", self.tr("Inner, 1 is the rim"))
        self.form.text("outer", self.tr("Outer, 1 is the rim"))
        self.pens: dict[str, QPushButton] = {}
        edit = self._edit_view
        for key, text, gesture, use in (
            (
                "rectangle",
                self.tr("Rectangle"),
                "rectangle",
                lambda s: edit(rectangle=s, polygon=None),
            ),
            ("polygon", self.tr("Polygon"), "polygon", lambda s: edit(rectangle=None, polygon=s)),
            ("radii", self.tr("Radii"), "band", lambda s: edit(inner=s[0], outer=s[1])),
            ("mask", self.tr("Mask"), "polygon", lambda s: edit(ignore=(*draft.view.ignore, s))),
            ("zone", self.tr("Zone"), "polygon", lambda s: self._add_zone(polygon=s)),
            ("band", self.tr("Ring zone"), "band", lambda s: self._add_zone(radii=s)),
        ):
            self._add_pen(key, text, gesture, use)
        self.hint = Label(tone="muted", wrap=True)
        self.list = QListWidget()
        self.list.setMinimumHeight(96)
        self.list.currentRowChanged.connect(self._select)
        self.remove = button(self.tr("Remove"), self.action(self._remove), "trash")
        pens = row(*self.pens.values(), spacing=8)
        self.lay_out(self.form, pens, self.hint, (self.list, 1), row(None, self.remove))

    def refresh(self) -> None:
        view, reading = self.draft.view, self.feed.reading
        if self._drawn_for != self.draft.station or not self.isVisible():
            self._drawn_for = self.draft.station
            self._sketch.cancel()
        self.show_doubt(self.tr("This drawing was made for another camera or frame size."))
        self.form.show_values(dict(view))
        no_part = None if reading and reading.ring else self.tr("No round part is found.")
        for key, pen in self.pens.items():
            on_ring = key in ("radii", "band")
            pen.setVisible(key in ("mask", "zone") or on_ring == isinstance(view, RingView))
            pen.setChecked(self._sketch.gesture is not None and key == self._drawing)
            set_enabled(pen, self.needs_frame() or (no_part if on_ring else None))
        self.hint.setText(self._hint())
        if (shapes := shapes_of(self.draft)) != self._shapes:
            self.list.clear()
            self._shapes = shapes
            self.list.addItems([self._title(shape) for shape in shapes])
        chosen = self._sketch.selected
        removable = chosen and (chosen.kind != "view" or chosen.corners)
        why_not = self.tr("Choose a drawn region, a mask or a zone in the list.")
        set_enabled(self.remove, None if removable else why_not)

    def _hint(self) -> str:
        match self._sketch.gesture:
            case "rectangle":
                return self.tr("Drag from one corner to the opposite one.")
            case "polygon":
                return self.tr("Touch each corner, then the first one again.")
            case "band":
                return self.tr("Drag across the part, from one radius to the other.")
        if isinstance(self.draft.view, RingView):
            return self.tr("The part is found in every frame. Masks stay where they are drawn.")
        return self.tr("Without a rectangle or polygon, the whole frame is inspected.")

    def _title(self, shape: Shape) -> str:
        titles = {
            "view": self.tr("Inspected region"),
            "mask": self.tr("Mask {n}: not inspected"),
            "zone": self.tr("Zone “{name}”"),
        }
        title = titles[shape.kind].format(n=shape.index + 1, name=shape.name)
        return title + (" · {:g}–{:g}".format(*shape.radii) if shape.radii else "")

    def _add_pen(self, key: str, text: str, gesture: str, use: Callable[[Any], object]) -> None:
        def drawn(shape: object) -> None:
            self.draft.attempt(lambda: use(shape))
            self.refresh()

        def toggle() -> None:
            wanted = self.pens[key].isChecked()
            commit_forms(self)
            self._sketch.cancel()
            if wanted:
                self._drawing = key
                self._sketch.begin(gesture, drawn)
            self.refresh()
            self._sketch.view.update()

        self.pens[key] = button(text, toggle)
        self.pens[key].setCheckable(True)

    def _apply(self, key: str, value: Any) -> None:
        view = self.draft.view
        if key != "kind":
            self._edit_view(**{key: value})
        elif value != view.kind:
            kind = RingView if value == "ring" else TileView
            self.draft.edit_station(view=kind(ignore=view.ignore))

    def _edit_view(self, **changes: Any) -> None:
        self.draft.edit_station(view=self.draft.view.changed(**changes))

    def _add_zone(self, **shape: Any) -> None:
        label = self.tr("Its name. In Tune, a class can have other limits in it.")
        if name := ask_text(self, self.tr("New zone"), label):
            self.draft.edit_station(zones=(*self.draft.station.zones, Zone(name=name, **shape)))

    def _select(self, number: int) -> None:
        self._sketch.selected = self._shapes[number] if 0 <= number < len(self._shapes) else None
        self._sketch.view.update()
        if number >= 0:
            self.refresh()

    def _remove(self) -> None:
        if (shape := self._sketch.selected) is None:
            return
        kept = self.draft.station.zones if shape.kind == "zone" else self.draft.view.ignore
        rest = (*kept[: shape.index], *kept[shape.index + 1 :])
        if shape.kind == "zone":
            self.draft.edit_station(zones=rest)
        elif shape.kind == "mask":
            self._edit_view(ignore=rest)
        else:
            self._edit_view(rectangle=None, polygon=None)
