"""The look: a calm neutral base, with strong colour kept for what needs attention."""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import QCoreApplication, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QWidget

from ringsight.domain.inspection import Verdict
from ringsight.paths import bundled

GAP = 12
TOUCH_PX = 44
VERDICT_TONES = {Verdict.PASS: "ok", Verdict.FAIL: "fail", Verdict.ERROR: "error"}
"""A bad part is red and a broken machine amber, so that the two never look alike."""

_ICON_PX = 96


@dataclass(frozen=True)
class Colours:
    base: str
    panel: str
    raised: str
    field: str
    border: str
    text: str
    muted: str
    faint: str
    accent: str
    ok: str
    fail: str
    error: str
    simulated: str
    series: tuple[str, ...]
    canvas: str = "#0a0c0f"
    """Behind images. It is dark in both themes, so that a frame looks the same in both."""
    ink: str = "#17130a"
    accent_fill: str = "#2563d6"
    fail_fill: str = "#d42f35"
    error_fill: str = "#f5b324"

    def of_verdict(self, verdict: Verdict) -> str:
        return str(getattr(self, VERDICT_TONES[verdict]))


THEMES = {
    "dark": Colours(
        base="#101318",
        panel="#181c23",
        raised="#232932",
        field="#101318",
        border="#2e3540",
        text="#e7eaef",
        muted="#98a2b1",
        faint="#626c7a",
        accent="#6ea8ff",
        ok="#4cc98a",
        fail="#ff6b6f",
        error="#f5b324",
        simulated="#bb9cff",
        series=(
            *("#6ea8ff", "#4fd1c5", "#bb9cff", "#f59fc8"),
            *("#c3d36a", "#f2a56b", "#8fd3f4", "#aab3c0"),
        ),
    ),
    "light": Colours(
        base="#eceff3",
        panel="#ffffff",
        raised="#f1f3f6",
        field="#ffffff",
        border="#d3d9e0",
        text="#171c24",
        muted="#576273",
        faint="#949dab",
        accent="#1c58c4",
        ok="#0f7040",
        fail="#bd2329",
        error="#8a5700",
        simulated="#6a3fc9",
        series=(
            *("#2563d6", "#0d8a80", "#7b4fd8", "#c2418b"),
            *("#748a12", "#c4661c", "#2a8fbd", "#667182"),
        ),
    ),
}


def theme_name() -> str:
    application = QCoreApplication.instance()
    return (application and application.property("theme")) or "dark"


def colours() -> Colours:
    return THEMES[theme_name()]


def install_font(application: QApplication) -> None:
    """The shipped typeface, so that a layout that fits here fits on every PC."""
    for path in bundled("resources", "fonts").glob("*.otf"):
        QFontDatabase.addApplicationFont(str(path))
    font = QFont(["Inter", "Microsoft YaHei UI", "Noto Sans CJK SC", "WenQuanYi Micro Hei"])
    font.setPixelSize(14)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    application.setFont(font)


def apply_theme(application: QApplication, name: str) -> None:
    application.setProperty("theme", name)
    theme = THEMES[name]
    tokens = asdict(theme) | {"folder": bundled("resources", "styles").as_posix()}
    for tone in ("accent", "ok", "fail", "error", "simulated"):
        strong = theme.error_fill if tone == "error" else tokens[tone]
        tokens[f"{tone}_wash"] = _mixed(theme.panel, strong, 0.15)
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.raised), QColor(theme.base))
    for colour, roles in (
        (theme.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (theme.panel, (role.Base, role.AlternateBase, role.ToolTipBase)),
        (theme.faint, (role.PlaceholderText,)),
        (theme.accent_fill, (role.Highlight, role.Accent, role.Link)),
        ("white", (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    application.setPalette(palette)
    sheet = bundled("resources", "styles", "ringsight.qss").read_text("utf-8")
    application.setStyleSheet(Template(sheet).substitute(tokens))


def set_style(widget: QWidget, **properties: str | None) -> None:
    """Sets the properties that the stylesheet selects on. It costs nothing when none changes."""
    changed = {key: value for key, value in properties.items() if widget.property(key) != value}
    for key, value in changed.items():
        widget.setProperty(key, value)
    if changed and widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()


def icon(name: str, colour: str | None = None, gap: float = 0.0) -> QIcon:
    """`gap` is empty room at its right, as a share of its size: Qt sets text too close to it."""
    theme = colours()
    drawing = bundled("resources", "icons", f"{name}.svg").read_text("utf-8")
    result = QIcon()
    for tint, mode, state in (
        (colour or theme.text, QIcon.Mode.Normal, QIcon.State.Off),
        (theme.accent, QIcon.Mode.Normal, QIcon.State.On),
        (theme.faint, QIcon.Mode.Disabled, QIcon.State.Off),
    ):
        pixmap = QPixmap(round(_ICON_PX * (1 + gap)), _ICON_PX)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            renderer = QSvgRenderer(drawing.replace("currentColor", tint).encode())
            renderer.render(painter, QRectF(0, 0, _ICON_PX, _ICON_PX))
        result.addPixmap(pixmap, mode, state)
    return result


def _mixed(under: str, over: str, share: float) -> str:
    pairs = zip(bytes.fromhex(under[1:]), bytes.fromhex(over[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
