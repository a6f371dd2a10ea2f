"""The parts that every page is built from. Whatever they show is plain text, never markup."""

import html
from collections.abc import Callable, Iterable, Mapping

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QBoxLayout,
    QButtonGroup,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStackedWidget,
    QTableView,
    QTableWidget,
    QTableWidgetItem,
    QToolTip,
    QVBoxLayout,
    QWidget,
)

from ringsight.domain.inspection import Verdict
from ringsight.ui.names import verdict_text
from ringsight.ui.theme import GAP, TOUCH_PX, VERDICT_TONES, colours, icon, set_style

Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""What a row or column holds: a widget or layout, one with its stretch, or a stretching gap."""
_CENTRE = Qt.AlignmentFlag.AlignCenter


def row(*items: Item, spacing: int = GAP) -> QHBoxLayout:
    _fill(layout := QHBoxLayout(), items, spacing)
    return layout


def column(*items: Item, spacing: int = GAP) -> QVBoxLayout:
    _fill(layout := QVBoxLayout(), items, spacing)
    return layout


def _fill(layout: QBoxLayout, items: tuple[Item, ...], spacing: int) -> None:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, stretch)
        else:
            layout.addWidget(part, stretch)


def stack(*widgets: QWidget) -> QStackedWidget:
    """It shows the first."""
    result = QStackedWidget()
    for widget in widgets:
        result.addWidget(widget)
    return result


def captioned(caption: str, field: QWidget) -> QVBoxLayout:
    field.setAccessibleName(caption)
    return column(Label(caption, "caption", elide=True), field, spacing=4)


def plain_tip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so it is given markup that shows the text as is."""
    return text and f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>"


def set_tip(widget: QWidget, text: str) -> None:
    widget.setToolTip(plain_tip(text))


def set_enabled(widget: QWidget, why_not: str | None) -> None:
    widget.setEnabled(why_not is None)
    set_tip(widget, why_not or "")


class Label(QLabel):
    """With `elide`, text that does not fit ends in … and the whole of it is in the tooltip."""

    def __init__(
        self,
        text: str = "",
        role: str | None = None,
        tone: str | None = None,
        wrap: bool = False,
        elide: bool = False,
    ) -> None:
        super().__init__()
        self._elide = elide
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.setText(text)
        set_style(self, role=role, tone=tone)

    def set_tone(self, tone: str | None) -> None:
        set_style(self, tone=tone)

    def setText(self, text: str) -> None:
        if self._elide and text != self.text():
            set_tip(self, text)
        super().setText(text)

    def minimumSizeHint(self) -> QSize:
        size = super().minimumSizeHint()
        return QSize(min(size.width(), 24), size.height()) if self._elide else size

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._elide or self.sizeHint().width() <= self.width():
            super().paintEvent(event)
            return
        area = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
        with QPainter(self) as painter:
            painter.drawText(area, self.alignment(), text)


class _Button(QPushButton):
    def event(self, event: QEvent) -> bool:
        # A finger cannot hover, so touching a disabled button shows why it is disabled.
        if event.type() == QEvent.Type.MouseButtonPress and not self.isEnabled():
            QToolTip.showText(self.mapToGlobal(self.rect().center()), self.toolTip(), self)
        return super().event(event)


def button(
    text: str,
    on_click: Callable[[], object] | None = None,
    icon_name: str | None = None,
    kind: str | None = None,
    tip: str = "",
) -> QPushButton:
    result = _Button(text.replace("&", "&&"))
    set_style(result, kind=kind)
    set_tip(result, tip)
    result.setAccessibleName(text or tip)
    result.setCheckable(kind == "segment")
    result.setAutoDefault(False)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if icon_name:
        colour = "white" if kind in ("primary", "danger", "overlay") else None
        result.setIcon(icon(icon_name, colour, gap=2 / 9 if text else 0))
        result.setIconSize(QSize(22 if text else 18, 18))
    if on_click:
        result.clicked.connect(lambda: on_click())
    return result


class Chip(Label):
    def __init__(self, text: str = "", tone: str | None = None) -> None:
        super().__init__(text, "chip", tone)
        self.setAlignment(_CENTRE)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)


class VerdictBadge(Label):
    def __init__(self, verdict: Verdict | None = None, large: bool = False) -> None:
        super().__init__(role="verdict" if large else "badge")
        self.setAlignment(_CENTRE)
        across = QSizePolicy.Policy.Preferred if large else QSizePolicy.Policy.Fixed
        self.setSizePolicy(across, QSizePolicy.Policy.Fixed)
        self.set_verdict(verdict)

    def set_verdict(self, verdict: Verdict | None, faded: bool = False) -> None:
        self.verdict = verdict
        self.setText(verdict_text(verdict) if verdict else "–")
        self.set_tone(VERDICT_TONES[verdict] if verdict and not faded else None)


class Card(QFrame):
    def __init__(self, title: str = "") -> None:
        super().__init__()
        set_style(self, role="card")
        self.title = Label(title, "heading", elide=True)
        self.header = row((self.title, 1), spacing=8) if title else row(spacing=8)
        self.body = column(self.header, spacing=8)
        self.body.setContentsMargins(14, GAP, 14, GAP)
        self.setLayout(self.body)


class Figure(QWidget):
    def __init__(self, caption: str, value: str = "–") -> None:
        super().__init__()
        self.value = Label(value, "figure")
        self.caption = Label(caption, "caption")
        self.setLayout(column(self.value, self.caption, spacing=0))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def set(self, value: str, tone: str | None = None) -> None:
        self.value.setText(value)
        self.value.set_tone(tone)


class EmptyState(QWidget):
    """What a page shows when it has nothing yet: why, and what to do next."""

    def __init__(
        self, title: str, text: str = "", icon_name: str | None = None, *buttons: QWidget
    ) -> None:
        super().__init__()
        picture = Label()
        if icon_name:
            picture.setPixmap(icon(icon_name, colours().faint).pixmap(48, 48))
        self.title = Label(title, "title", wrap=True)
        self.text = Label(text, tone="muted", wrap=True)
        self.text.setMaximumWidth(620)
        for label in (picture, self.title, self.text):
            label.setAlignment(_CENTRE)
        actions = row(None, *buttons, None)
        actions.setContentsMargins(0, 8, 0, 0)
        explanation = row(None, (self.text, 20), None)
        self.setLayout(column(None, picture, self.title, explanation, actions, None))

    def set_text(self, title: str, text: str = "") -> None:
        self.title.setText(title)
        self.text.setText(text)


class Banner(QFrame):
    """A message in the page itself. It is hidden until there is one."""

    def __init__(self) -> None:
        super().__init__()
        set_style(self, role="banner")
        self._picture = Label()
        self.label = Label(wrap=True)
        self.row = row(self._picture, (self.label, 1), spacing=10)
        self.row.setContentsMargins(GAP, 10, GAP, 10)
        self.setLayout(self.row)
        self.hide()

    def show_message(self, text: str, tone: str = "error") -> None:
        if tone != self.property("tone"):
            name = {"ok": "check", "fail": "cross", "error": "warning"}.get(tone, "info")
            self._picture.setPixmap(icon(name, getattr(colours(), tone)).pixmap(20, 20))
            set_style(self, tone=tone)
        self.label.setText(text)
        self.show()


class Progress(QWidget):
    """Long work: what it is, how far it is, and a way out. It is hidden until started."""

    def __init__(self) -> None:
        super().__init__()
        self._on_cancel: Callable[[], object] | None = None
        self.label = Label(tone="muted", elide=True)
        self.bar = QProgressBar(textVisible=False)
        self.cancel_button = button(self.tr("Cancel"), self._cancel)
        lines = column(None, self.label, self.bar, None, spacing=6)
        self.setLayout(row((lines, 1), self.cancel_button))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.hide()

    def start(self, text: str, on_cancel: Callable[[], object] | None = None) -> None:
        self._on_cancel = on_cancel
        self.cancel_button.setVisible(on_cancel is not None)
        self.set(0, 0, text)
        self.show()

    def set(self, done: int, total: int, text: str | None = None) -> None:
        """A total of 0 means that the end is unknown."""
        self.bar.setRange(0, total)
        self.bar.setValue(done)
        if text is not None:
            self.label.setText(text)

    def _cancel(self) -> None:
        self.hide()
        if self._on_cancel:
            self._on_cancel()


class Segments(QFrame):
    """A choice of one among a few, all in sight."""

    changed = Signal(object)

    def __init__(self, choices: Mapping[str, str]) -> None:
        super().__init__()
        set_style(self, role="segments")
        self.buttons = {key: button(text, kind="segment") for key, text in choices.items()}
        self._group = QButtonGroup(self)
        for each in self.buttons.values():
            self._group.addButton(each)
        self.set_current(next(iter(choices)))
        self._group.buttonClicked.connect(lambda: self.changed.emit(self.current))
        self.setLayout(row(*self.buttons.values(), spacing=0))
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    @property
    def current(self) -> str:
        return next(key for key, each in self.buttons.items() if each.isChecked())

    def set_current(self, key: str) -> None:
        """It does not emit `changed`."""
        self.buttons[key].setChecked(True)


def style_table(view: QTableView) -> None:
    view.setShowGrid(False)
    view.setWordWrap(False)
    view.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
    view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    view.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
    view.verticalHeader().hide()
    view.verticalHeader().setDefaultSectionSize(TOUCH_PX)
    header = view.horizontalHeader()
    header.setHighlightSections(False)
    header.setStretchLastSection(True)
    header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)


def set_row(table: QTableWidget, index: int, texts: Iterable[str]) -> list[QTableWidgetItem]:
    """Each cell has its text as its tooltip too, in case it is cut short."""
    cells = [QTableWidgetItem(text) for text in texts]
    for number, cell in enumerate(cells):
        cell.setToolTip(plain_tip(cell.text()))
        table.setItem(index, number, cell)
    return cells


def scrolled(widget: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(widget)
    return area
