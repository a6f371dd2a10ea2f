"""The language on screen, from Qt's translation files."""

from PySide6.QtCore import QT_TRANSLATE_NOOP, QCoreApplication, QLibraryInfo, QLocale, QTranslator

from ringsight.paths import bundled

_PREFIX = "ringsight_"

QT_GAPS = (
    QT_TRANSLATE_NOOP("QFileDialog", "&Look in:"),
    QT_TRANSLATE_NOOP("QFileDialog", "Files of &type:"),
    QT_TRANSLATE_NOOP("QAbstractFileIconProvider", "Folder"),
)
"""Texts of Qt's file dialog that Qt's own Chinese lacks, listed so that ours supplies them."""


def languages() -> list[str]:
    """English, and the locale of each `resources/translations/ringsight_<locale>.qm`."""
    files = sorted(bundled("resources", "translations").glob("*.qm"))
    return ["en", *(path.stem.removeprefix(_PREFIX) for path in files)]


def language() -> str:
    application = QCoreApplication.instance()
    return (application and application.property("language")) or "en"


def apply_language(application: QCoreApplication, code: str) -> None:
    """Only widgets built afterwards speak it."""
    for translator in application.findChildren(QTranslator):
        application.removeTranslator(translator)
        translator.deleteLater()
    application.setProperty("language", code)
    QLocale.setDefault(QLocale.system() if code == "en" else QLocale(code))  # Calendars follow it.
    if code == "en":
        return
    for name, folder in (
        (f"qtbase_{code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)),
        (f"{_PREFIX}{code}", str(bundled("resources", "translations"))),
    ):
        translator = QTranslator(application)
        if translator.load(name, folder):
            application.installTranslator(translator)
