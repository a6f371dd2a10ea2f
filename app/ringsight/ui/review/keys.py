"""The page's keys, and the sheet that lists them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QGridLayout, QWidget

from ringsight.ui.dialogs import Dialog
from ringsight.ui.review.browser import Browser
from ringsight.ui.review.editor import Editor
from ringsight.ui.widgets import Label

_ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
_ZOOM = 1.6


class Keys(QObject):
    """They hold in the grid and the editor only, so that typing in a filter gives no verdict."""

    def __init__(self, page: QWidget, browser: Browser, editor: Editor) -> None:
        super().__init__(page)
        self._page = page
        viewer, view, grid = editor.viewer, editor.viewer.view, browser.grid
        repeating: dict[str, Callable[[], object]] = {
            "Left": partial(grid.step, -1),
            "Right": partial(grid.step, 1),
            "+": partial(view.zoom_by, _ZOOM),
            "=": partial(view.zoom_by, _ZOOM),
            "-": partial(view.zoom_by, 1 / _ZOOM),
            "Ctrl+Z": editor.undo,
            "Ctrl+Y": editor.redo,
            "Ctrl+Shift+Z": editor.redo,
        }
        for arrow, way in _ARROWS.items():
            repeating[f"Shift+{arrow}"] = partial(viewer.nudge, *way, False)
            repeating[f"Ctrl+{arrow}"] = partial(viewer.nudge, *way, True)
        # A key that is held down must not give verdicts on images that nobody looked at.
        single: dict[str, Callable[[], object]] = {
            "Return": editor.confirm_button.click,
            "Enter": editor.confirm_button.click,
            "G": editor.good_button.click,
            "B": editor.bad_button.click,
            "U": editor.withdraw,
            "N": browser.go_to_unreviewed,
            "Z": viewer.select_next,
            "F": view.fit,
            "0": viewer.zoom_to_pixels,
            "O": viewer.boxes_button.click,
            "L": viewer.labels_button.click,
            "T": viewer.toggle_words,
            "H": viewer.heat_button.click,
            "R": viewer.ruler_button.click,
            "D": editor.draw_button.click,
            "A": editor.add_box,
            "C": editor.classes.ask_new,
            "Del": editor.delete_button.click,
            "Backspace": editor.delete_button.click,
            "Esc": editor.let_go,
            "?": self.show_sheet,
        }
        single |= {str(n): partial(editor.classes.choose, n - 1) for n in range(1, 10)}
        for owner in (grid, editor):
            for key, act in (repeating | single).items():
                shortcut = QShortcut(QKeySequence(key), owner)
                shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
                shortcut.setAutoRepeat(key in repeating)
                shortcut.activated.connect(partial(_unless_in_a_list, act))

    def show_sheet(self) -> None:
        lines = (
            ("← → ↑ ↓", self.tr("Another image")),
            ("N", self.tr("Next unreviewed image")),
            ("Enter", self.tr("Confirm the verdict")),
            ("G, B", self.tr("Call it good, or bad")),
            ("U", self.tr("Make it unreviewed again")),
            ("Ctrl+Z, Ctrl+Y", self.tr("Undo, redo")),
            ("+, −, F, 0", self.tr("Zoom in, out, to fit, to 100 %")),
            ("O, L, T", self.tr("Show boxes, labels, their text")),
            ("H, R", self.tr("Heat map, ruler")),
            ("Z", self.tr("Select the next box, and zoom to it")),
            ("D", self.tr("Draw boxes with the pointer")),
            ("A", self.tr("Add a box in the middle of the view")),
            ("Shift+← → ↑ ↓", self.tr("Move the box or ruler, or else pan")),
            ("Ctrl+← → ↑ ↓", self.tr("Resize the box or ruler")),
            ("1 … 9, C", self.tr("Choose its class, or name a new one")),
            ("Del", self.tr("Delete the box")),
            ("Esc", self.tr("Let go of the box or tool")),
            ("Ctrl+O", self.tr("Open a folder")),
        )
        table = QGridLayout()
        table.setHorizontalSpacing(18)
        table.setVerticalSpacing(10)
        for place, (keys, meaning) in enumerate(lines):
            side, line = divmod(place, len(lines) // 2)
            table.addWidget(Label(keys, tone="accent"), line, 2 * side)
            table.addWidget(Label(meaning), line, 2 * side + 1)
        sheet = Dialog(self._page, self.tr("Keys"))
        sheet.body.addLayout(table)
        sheet.ask()


def _unless_in_a_list(act: Callable[[], object]) -> None:
    """Qt counts the open list of a combo box as part of the editor."""
    if QApplication.activePopupWidget() is None:
        act()
