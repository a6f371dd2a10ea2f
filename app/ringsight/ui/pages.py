"""The pages, in the order of the rail. Each is imported and built when it is first visited."""

import importlib
from dataclasses import dataclass

from PySide6.QtCore import QT_TRANSLATE_NOOP, QCoreApplication
from PySide6.QtWidgets import QWidget

from ringsight.ui.context import Context

_TITLES = {
    "live": QT_TRANSLATE_NOOP("Pages", "Live"),
    "review": QT_TRANSLATE_NOOP("Pages", "Review"),
    "tune": QT_TRANSLATE_NOOP("Pages", "Tune"),
    "history": QT_TRANSLATE_NOOP("Pages", "History"),
    "statistics": QT_TRANSLATE_NOOP("Pages", "Statistics"),
    "models": QT_TRANSLATE_NOOP("Pages", "Models"),
    "setup": QT_TRANSLATE_NOOP("Pages", "Set-up"),
}


@dataclass(frozen=True)
class Page:
    """The class `name` in `ui/<key>/page.py`. It takes the context, and may have these methods:

    `open(**what)` for `Context.navigate`, `shutdown()` to end what it runs, and `unfinished()`,
    a sentence on the work that closing it would lose, or None.
    """

    key: str
    name: str

    @property
    def title(self) -> str:
        return QCoreApplication.translate("Pages", str(_TITLES[self.key]))

    def build(self, context: Context) -> QWidget:
        module = importlib.import_module(f"ringsight.ui.{self.key}.page")
        page: QWidget = getattr(module, self.name)(context)
        return page


PAGES = (
    Page("live", "LivePage"),
    Page("review", "ReviewPage"),
    Page("tune", "TunePage"),
    Page("history", "HistoryPage"),
    Page("statistics", "StatisticsPage"),
    Page("models", "ModelsPage"),
    Page("setup", "SetupPage"),
)
