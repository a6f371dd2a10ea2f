"""How classes, verdicts, sizes and times are written on screen."""

from datetime import datetime

from PySide6.QtCore import QT_TRANSLATE_NOOP, QCoreApplication

from ringsight.domain.inspection import Detection, Verdict
from ringsight.domain.settings import name_key

_SYMBOLS = {Verdict.PASS: "✓", Verdict.FAIL: "✗", Verdict.ERROR: "⚠"}

SHIPPED_CLASSES = (
    QT_TRANSLATE_NOOP("Classes", "Black spot"),
    QT_TRANSLATE_NOOP("Classes", "Dent"),
    QT_TRANSLATE_NOOP("Classes", "Groove"),
    QT_TRANSLATE_NOOP("Classes", "Material waste"),
    QT_TRANSLATE_NOOP("Classes", "Scratch"),
    QT_TRANSLATE_NOOP("Classes", "Wear"),
    QT_TRANSLATE_NOOP("Classes", "Abraded tooth"),
    QT_TRANSLATE_NOOP("Classes", "Broken tooth"),
    QT_TRANSLATE_NOOP("Classes", "Missing tooth"),
    QT_TRANSLATE_NOOP("Classes", "Pitting"),
    QT_TRANSLATE_NOOP("Classes", "Crazing"),
    QT_TRANSLATE_NOOP("Classes", "Inclusion"),
    QT_TRANSLATE_NOOP("Classes", "Patches"),
    QT_TRANSLATE_NOOP("Classes", "Pitted surface"),
    QT_TRANSLATE_NOOP("Classes", "Rolled in scale"),
    QT_TRANSLATE_NOOP("Classes", "Scratches"),
)
"""Listed so that the translation tools find them."""


def class_name(label: str) -> str:
    """`black_spot` reads `Black spot`. A name that the user capitalised stays as it is."""
    words = label.replace("_", " ")
    known = name_key(label).replace("_", " ").capitalize()
    translated = QCoreApplication.translate("Classes", known)
    return translated if translated != known else words[:1].upper() + words[1:]


def verdict_word(verdict: Verdict) -> str:
    return {
        Verdict.PASS: QCoreApplication.translate("Verdict", "PASS"),
        Verdict.FAIL: QCoreApplication.translate("Verdict", "FAIL"),
        Verdict.ERROR: QCoreApplication.translate("Verdict", "ERROR"),
    }[verdict]


def verdict_text(verdict: Verdict) -> str:
    return f"{_SYMBOLS[verdict]} {verdict_word(verdict)}"


def size_text(detection: Detection) -> str:
    if detection.length_mm is None or detection.width_mm is None:
        return ""
    return f"{detection.length_mm:.2f} × {detection.width_mm:.2f} mm"


def defect_text(detection: Detection) -> str:
    """Its class, with its size or, where it has none, its score."""
    return f"{class_name(detection.label)} {size_text(detection) or f'{detection.score:.2f}'}"


def reason_text(reason: str) -> str:
    """A logged reason, as a sentence. The log itself is in English."""
    if reason == "No defect beyond the standard":
        return QCoreApplication.translate("Verdict", "No defect beyond the standard")
    return reason[:1].upper() + reason[1:]


def local_time(time: datetime, date: bool = False) -> str:
    return time.astimezone().strftime("%Y-%m-%d %H:%M:%S" if date else "%H:%M:%S")
