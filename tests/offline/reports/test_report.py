from datetime import UTC, datetime, timedelta

import pytest
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.text import Text

from builders import detection, shot, steel_plate
from log_builders import inspection, log_mixed_parts, ring_recipe, scratched
from ringsight.domain.errors import RingsightError
from ringsight.domain.records import EVERYTHING, PartFilter
from ringsight.offline.reports.report import write_report
from ringsight.offline.reports.sheets import font_families
from ringsight.store import Store


@pytest.fixture
def store(home):
    with Store(home) as opened:
        yield opened


@pytest.fixture
def pages(monkeypatch):
    """The texts on each page that is written."""
    written, save = [], PdfPages.savefig

    def note(pdf, figure, **options):
        save(pdf, figure, **options)
        written.append([text.get_text() for text in figure.findobj(Text)])

    monkeypatch.setattr(PdfPages, "savefig", note)
    return written


def test_a_lot_report_has_its_figures_charts_and_pictures(store, pages, tmp_path):
    log_mixed_parts(store, 80, datetime.now(UTC) - timedelta(hours=7), hours=7)
    version = store.recipes.adopt(ring_recipe(r"$\frac{$ <b>ring"))
    for found in (scratched(), shot(detection("dent")), shot(error="dark")):
        part = inspection(version, found, lot="L-1", part_id=777, time=datetime.now(UTC))
        store.log.record(part, [steel_plate()])
    store.images.flush()
    store.alarms.add("camera", "Top: lost", part.time)
    store.alarms.add("plc", "Long ago", part.time - timedelta(days=2))
    report = write_report(store, wanted := PartFilter(lot="L-1"), path := tmp_path / "报告.pdf")
    assert report.counts == store.log.counts(wanted)
    assert {"Lot report: L-1", str(report.counts.total), "Control limits"} <= set(pages[0])
    texts = [text for page in pages for text in page]
    assert {version.recipe.name, "Alarms in these shifts: 1", "Top: lost"} <= set(texts)
    assert sum(text.startswith("Part 777") for text in texts) == 2
    assert not any("SIMULATED" in text for text in texts)
    assert path.read_bytes().count(b"/Subtype /Image") >= 2


def test_chinese_is_drawn_or_its_lack_is_told(store, pages, tmp_path):
    version = store.recipes.adopt(ring_recipe("轴承外圈"))
    store.log.record(inspection(version, simulated=True, lot="批次"))
    report = write_report(store, PartFilter(lot="批次", simulated=True), tmp_path / "lot.pdf")
    assert report.lacks_font == (len(font_families()) == 1)
    assert all("SIMULATED PARTS: not production figures" in page for page in pages)


@pytest.mark.parametrize(("wanted", "why"), [(PartFilter(), "nothing to"), (EVERYTHING, "mix")])
def test_no_misleading_report_is_written(store, tmp_path, wanted, why):
    store.log.record(inspection(store.recipes.adopt(ring_recipe()), simulated=True))
    with pytest.raises(RingsightError, match=why):
        write_report(store, wanted, tmp_path / "report.pdf")
    assert not list(tmp_path.iterdir())
