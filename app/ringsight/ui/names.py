"""How classes, verdicts, messages, sizes and times are written on screen."""

import re
from datetime import datetime
from functools import cache
from string import Formatter

from PySide6.QtCore import QT_TRANSLATE_NOOP, QCoreApplication

from ringsight.domain.inspection import Detection, Verdict
from ringsight.domain.settings import name_key
from ringsight.ui.language import language
from ringsight.ui.messages import CURES, MESSAGES

_SYMBOLS = {Verdict.PASS: "✓", Verdict.FAIL: "✗", Verdict.ERROR: "⚠"}
_LONGEST_TRANSLATED = 800
_CLASS_IN_REASON = re.compile(r"\b\w+(?= [\d.]+ × [\d.]+ mm|, score \d)")
_NO_PREFIX = r"(?:(?!: ).)+?"
"""A field ends before ": ", so that it cannot swallow the station that a message starts with."""
_FIELDS = {
    "cause": ".+",
    "detail": ".+",
    "cure": "|".join(re.escape(str(cure)) for cure in CURES),
    "serial": r"\S+",
    "camera": r"Camera \S+",
    "check": r"[^:]+: [a-z ]+",
    "measures": r"[\d.]+ × [\d.]+ mm(?:, [\d.]+ mm²)?",
    **dict.fromkeys(("value", "limit", "score", "count", "allowed"), r"-?\d[\d.e+-]*%?"),
}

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
    """A logged reason, as a sentence."""
    text = _CLASS_IN_REASON.sub(lambda name: name[0].replace("_", " "), message_text(reason))
    return text[:1].upper() + text[1:]


def message_text(message: str) -> str:
    """A lower layer's English in the console's language, as far as `MESSAGES` knows it."""
    if language() == "en" or len(message) > _LONGEST_TRANSLATED:
        return message
    for template in map(str, MESSAGES):
        if match := _pattern(template).fullmatch(message):
            fields = {name: _field_text(name, text) for name, text in match.groupdict().items()}
            return QCoreApplication.translate("Messages", template).format(**fields)
    return message


def _field_text(name: str, text: str) -> str:
    """Some fields are messages in their turn. Numbers and users' names are left as they are."""
    if name in ("cause", "cure", "camera", "check", "expected", "found"):
        return message_text(text)
    if name == "items":
        return ", ".join(map(message_text, text.split(", ")))
    return class_name(text) if name == "label" else text


@cache
def _pattern(template: str) -> re.Pattern[str]:
    pieces = (
        re.escape(words) + (f"(?P<{name}>{_FIELDS.get(name, _NO_PREFIX)})" if name else "")
        for words, name, _, _ in Formatter().parse(template)
    )
    return re.compile("".join(pieces), re.DOTALL)


def local_time(time: datetime, date: bool = False) -> str:
    return time.astimezone().strftime("%Y-%m-%d %H:%M:%S" if date else "%H:%M:%S")
