from datetime import timedelta

import pytest
from PySide6.QtCore import QPointF, Qt

from builders import detection, shot
from log_builders import NOON, inspection, log_mixed_parts, ring_recipe
from ringsight.domain.records import PartFilter
from ringsight.domain.shifts import Grain
from ringsight.ui.statistics.page import StatisticsPage
from ringsight.ui.tasks import Tasks


@pytest.fixture
def settle(qtbot):
    def wait(page):
        groups = page.findChildren(Tasks)
        qtbot.waitUntil(lambda: not any(tasks.busy for tasks in groups), timeout=60_000)
        page.grab()
        return page

    return wait


def touch(qtbot, chart, x, y):
    point = chart.mapFromScene(chart.getViewBox().mapViewToScene(QPointF(x, y)))
    qtbot.mouseClick(chart.viewport(), Qt.MouseButton.LeftButton, pos=point)


def test_touching_a_bar_leads_to_exactly_its_parts(context, show, settle, qtbot):
    log, went = context.store.log, []
    log_mixed_parts(context.store, 150, hours=8)
    context.navigated.connect(lambda page, what: went.append(what["filter"]))
    page = show(StatisticsPage(context))
    page.open(PartFilter(since=NOON + timedelta(minutes=77), lot="L-1"))
    figures = settle(page).figures
    assert page.numbers["parts"].value.text() == str(log.counts(figures.wanted).total)
    assert figures.grain is Grain.HOUR
    assert not page.caution.isVisible()

    touch(qtbot, page.views["yield"].counts, 0, 0.5)
    assert log.counts(went[0]).total == figures.counts[0].sum()
    page.chooser.buttons["defects"].click()
    second = settle(page).figures.classes[1]
    touch(qtbot, page.views["defects"].pareto, 0.5, 1)
    assert went[1].label == second.label
    assert log.counts(went[1]).total == second.parts
    assert page.views["defects"].ring.isVisible()
    page.chooser.buttons["cycle"].click()
    assert "99 % within" in settle(page).views["cycle"].note.text()


def test_the_demonstration_sees_its_figures_marked(context, show, settle, tmp_path):
    page = settle(show(StatisticsPage(context)))
    assert page.empty.isVisible()
    assert not page.exports.report_button.isEnabled()

    version = context.store.recipes.adopt(ring_recipe())
    uncalibrated = shot(detection("<b>dent", length_px=30))
    context.store.log.record(inspection(version, uncalibrated, simulated=True))
    page.hide()
    page.show()
    for name, view in page.views.items():
        page.chooser.buttons[name].click()
        assert settle(page).stack.currentWidget() is view
    assert page.caution.isVisible()
    assert page.numbers["fail"].value.text() == "1"
    assert page.views["defects"].measure.currentText() == "Length, pixels"
    page.exports.report_to(tmp_path / "demo.pdf")
    settle(page)
    assert (tmp_path / "demo.pdf").read_bytes().startswith(b"%PDF")

    page.open(PartFilter())
    assert settle(page).empty.isVisible()
