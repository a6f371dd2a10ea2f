"""The Live page."""

from PySide6.QtWidgets import QWidget

from ringsight.ui.context import Context


class LivePage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
