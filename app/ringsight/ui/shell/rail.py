"""The column of page buttons."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QToolButton

from ringsight.ui.pages import PAGES
from ringsight.ui.theme import colours, icon
from ringsight.ui.widgets import column


class Rail(QFrame):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("rail")
        self.buttons: dict[str, QToolButton] = {}
        for page in PAGES:
            each = QToolButton()
            each.setCheckable(True)
            each.setAutoExclusive(True)
            each.setText(page.title)
            each.setIcon(icon(page.key, colours().muted))
            each.setIconSize(QSize(24, 24))
            each.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            each.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            each.clicked.connect(lambda _, key=page.key: self.chosen.emit(key))
            self.buttons[page.key] = each
        layout = column(*self.buttons.values(), None, spacing=4)
        layout.setContentsMargins(7, 12, 8, 8)
        self.setLayout(layout)
        self.setFixedWidth(88)
