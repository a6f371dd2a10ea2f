"""The Chinese translation against the source. docs/operating.md says how to refresh it."""

import ast
import importlib
import re
from functools import cache
from pathlib import Path
from string import Formatter
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QDialogButtonBox, QFileDialog, QLabel

import ringsight
from builders import detection, shot
from ringsight.domain.inspection import Verdict
from ringsight.domain.judging import judge
from ringsight.domain.line_settings import LineSettings
from ringsight.domain.standard import Rule, Standard
from ringsight.line import alarms
from ringsight.line.snapshot import AlarmKind
from ringsight.line.trend import Trend
from ringsight.paths import bundled
from ringsight.ui.history.events import AlarmList
from ringsight.ui.language import apply_language
from ringsight.ui.messages import COMPOSED, CURES, MESSAGES
from ringsight.ui.names import class_name, message_text, reason_text
from ringsight.vision.models import installed_models, open_model

PACKAGE = Path(ringsight.__file__).parent
REFRESH = "Refresh the translation: see 'Kiosk, theme and language' in docs/operating.md"
CATALOGUE = {
    (context.findtext("name"), message.findtext("source")): message.find("translation")
    for context in ElementTree.parse(bundled("resources", "translations", "ringsight_zh_CN.ts"))
    .getroot()
    .iter("context")
    for message in context.iter("message")
}


@pytest.fixture
def chinese(qapp, _tidy_console):
    apply_language(qapp, "zh_CN")


@cache
def wrapped_strings():
    """Each (context, text) of the console, with the module if the context is a class's name."""
    found = {}

    def visit(node, module, owner):
        if isinstance(node, ast.Call):
            name = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
            texts = [getattr(argument, "value", None) for argument in node.args[:2]]
            if name == "tr":
                assert isinstance(texts[0], str), f"{module}:{node.lineno} hides its text"
                assert ast.unparse(node.func) == "self.tr", f"{module}:{node.lineno}"
                found[owner, texts[0]] = module
            elif name in ("translate", "QT_TRANSLATE_NOOP") and [*map(type, texts)] == [str, str]:
                found.setdefault(tuple(texts), None)
        for child in ast.iter_child_nodes(node):
            visit(child, module, node.name if isinstance(node, ast.ClassDef) else owner)

    for path in (PACKAGE / "ui").rglob("*.py"):
        module = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        visit(ast.parse(path.read_text("utf-8")), module, None)
    return found


def fields(text):
    return sorted(part[1:] for part in Formatter().parse(text) if part[1] is not None)


def test_the_catalogue_holds_the_strings_of_the_source_and_no_others():
    assert wrapped_strings().keys() ^ CATALOGUE.keys() == set(), REFRESH


def test_every_string_is_translated_with_its_placeholders_and_compiled(chinese):
    for (context, source), translation in CATALOGUE.items():
        assert translation.text and translation.get("type") is None, (source, REFRESH)
        assert fields(translation.text) == fields(source), source
        assert QCoreApplication.translate(context, source) == translation.text, REFRESH


def test_each_class_finds_its_strings_at_run_time(chinese):
    for (context, source), module in wrapped_strings().items():
        if module and (context, source) in CATALOGUE:
            owner = getattr(importlib.import_module(module), context)
            for each in (owner, *owner.__subclasses__()):
                assert each.tr(source) == CATALOGUE[context, source].text, each


def test_qt_s_own_buttons_and_file_dialog_are_chinese(chinese, show, tmp_path):
    box = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    assert box.buttons()[0].text().startswith("取消")
    dialog = QFileDialog(directory=str(tmp_path), options=QFileDialog.Option.DontUseNativeDialog)
    texts = [label.text() for label in show(dialog).findChildren(QLabel)]
    assert texts and not any(map(str.isascii, texts)), texts


def test_every_shipped_class_has_its_own_chinese_name(chinese):
    assert installed_models()
    for model in installed_models():
        classes = open_model(model).manifest.classes
        names = {class_name(label) for label in classes}
        assert len(names) == len(classes) and not any(map(str.isascii, names)), names
    assert class_name("my_burr") == "My burr"


def test_each_template_mirrors_a_string_of_the_lower_layers():
    worded = set()
    for layer in ("domain", "vision", "devices", "store", "line", "files", "offline"):
        for path in (PACKAGE / layer).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                if isinstance(node, ast.Constant):
                    worded.add(node.value)
                elif isinstance(node, ast.JoinedStr):
                    pieces = (p.value if isinstance(p, ast.Constant) else "{}" for p in node.values)
                    worded.add("".join(pieces))
    mirrored = {re.sub(r"{\w+}", "{}", each) for each in MESSAGES if each not in COMPOSED}
    assert mirrored - worded == set(), "Reword these in ui/messages.py too"
    assert set(alarms.CURES.values()) <= set(CURES)


def test_no_template_hides_another(chinese):
    examples = {
        "camera": "Camera 1",
        "check": "Too bright: grey level",
        "cure": CURES[0],
        "measures": "1.00 × 1.00 mm",
    }
    for template in MESSAGES:
        english = {name: examples.get(name, "7") for name, *_ in fields(template)}
        shown = {name: message_text(text) for name, text in english.items()}
        wanted = CATALOGUE["Messages", template].text.format(**shown)
        assert message_text(template.format(**english)) == wanted


@pytest.mark.parametrize(
    ("rule", "shots", "shown"),
    [
        ({}, [shot()], "无超标缺陷"),
        ({}, [shot(detection())], "划伤，置信度 0.90（限值 0.5），未标定"),
        (
            {},
            [shot(detection(length_mm=2))],
            "划伤 2.00 × 2.00 mm（限值：任何尺寸均计），置信度 0.90（限值 0.5）",
        ),
        (
            {"length_mm": 1, "width_mm": 0.1, "area_mm2": 0.2, "allowed": 1},
            [shot(), shot(*[detection(length_mm=2, zone="seal")] * 2, station="A: {0}")],
            "A: {0}: 划伤 2.00 × 2.00 mm, 4.000 mm²（限值：长 1 mm, 宽 0.1 mm, 面积 0.2 mm²），"
            "置信度 0.90（限值 0.5），位于分区 seal；检出 2 个，允许 1 个",
        ),
        (
            {},
            [shot(), shot(station="Bore", error="Too bright: grey level 251 (limit 240)")],
            "Bore: 过亮：灰度 251（限值 240）",
        ),
        ({}, [shot(error="words from a driver: {code}")], "Words from a driver: {code}"),
    ],
)
def test_a_verdict_s_reason_reads_in_chinese(chinese, rule, shots, shown):
    standard = Standard(classes={"scratch": Rule(score=0.5, **rule)})
    assert reason_text(judge(shots, standard).reason) == shown


def test_english_is_shown_as_it_is_logged():
    reason = "Top: black_spot, score 0.90 (limit 0.5), uncalibrated"
    assert message_text(reason) == reason


def test_alarms_are_logged_in_english_and_shown_in_chinese(chinese, context, show, qtbot):
    trend, line = Trend(), LineSettings(min_yield=0.9)
    for second in range(max(line.yield_parts, line.rejects_in_a_row)):
        trend.add(Verdict.FAIL, second)
    board = alarms.AlarmBoard(alarms.Journal(context.store, lambda write: write()))
    board.update(dict(trend.warnings(line)))
    board.notify(AlarmKind.CAMERA, "内孔: Camera 0815-0000 was unplugged")
    assert context.store.alarms.latest()[0].text.endswith("It reconnects by itself.")
    listed = show(AlarmList(context))
    listed.refresh()
    qtbot.waitUntil(lambda: len(listed.table.records) == 3, timeout=60_000)
    texts = [listed.table.model().index(row, 3).data() for row in range(3)]
    assert texts[0] == "内孔: 相机 0815-0000 已被拔出。请检查相机、线缆和参数。相机会自动重连。"
    assert not re.search("[a-z]", "".join(texts))
