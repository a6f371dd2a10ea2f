"""A shift or lot report as a PDF."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

import matplotlib
from matplotlib.backends.backend_pdf import PdfPages

from ringsight import __version__
from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Purpose
from ringsight.domain.records import Alarm, Counts, PartFilter, percent
from ringsight.domain.shifts import Grain
from ringsight.domain.statistics import Statistics
from ringsight.files.atomic import replacing
from ringsight.offline.reports import charts, pictures
from ringsight.offline.reports.sheets import (
    HEIGHT,
    INK,
    MARGIN,
    MUTED,
    RED,
    ROOM,
    VIOLET,
    WIDTH,
    Sheets,
    fitted,
    style,
)
from ringsight.store import Store

_GRAINS = {Grain.MINUTES: "five minutes"}
_MOST_ALARMS, _MOST_CHECKS, _MOST_SIZE_CHARTS, _MOST_VERSIONS = 40, 20, 6, 20


@dataclass(frozen=True)
class Report:
    counts: Counts
    lacks_font: bool
    """Some of the users' text is in a script for which this computer has no font."""


def write_report(
    store: Store, wanted: PartFilter, path: Path, between_pages: Callable[[], object] = lambda: None
) -> Report:
    """If `between_pages` raises, whatever was at `path` stays."""
    if path.suffix.lower() != ".pdf":
        raise RingsightError(f"End the name {path.name!r} in .pdf")
    if wanted.simulated is None:
        raise RingsightError(
            "A report cannot mix simulated and real parts; choose one or the other"
        )
    if wanted.since and wanted.until and wanted.shift is None:
        turn = store.settings.calendar.shift_at(wanted.since)
        if (turn.start, turn.end) == (wanted.since, wanted.until):
            wanted = replace(wanted, shift=turn.name)
    figures = store.statistics(wanted)
    if not figures.inspected.any():
        raise RingsightError("No logged part matches, so there is nothing to report")
    with matplotlib.rc_context(style()), warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", "Glyph")
        sheets = Sheets()
        _summary(sheets, figures)
        _defects(sheets, figures)
        if chosen := pictures.choose_pictures(store, figures):
            sheets.heading("Latest defects of each class", pictures.ROW_HEIGHT)
            pictures.draw_pictures(sheets, chosen)
        _periods(sheets, figures)
        _traceability(sheets, store, figures)
        about = {"Title": _title(wanted), "Creator": f"Ringsight {__version__}"}
        with replacing(path) as partial, PdfPages(partial, metadata=about) as pdf:
            for number, page in enumerate(sheets.pages, 1):
                between_pages()
                made = f"Ringsight {__version__}, {_local(datetime.now())}"
                footer = f"{made}, page {number} of {len(sheets.pages)}"
                page.text(MARGIN / WIDTH, 9 / HEIGHT, footer, color=MUTED, size=7)
                page.text(
                    1 - MARGIN / WIDTH,
                    1 - 11 / HEIGHT,
                    _caution(wanted),
                    color=VIOLET,
                    size=10,
                    ha="right",
                )
                pdf.savefig(page, dpi=200)
    return Report(figures.total, any("Glyph" in str(warning.message) for warning in caught))


def _title(wanted: PartFilter) -> str:
    if wanted.lot is not None:
        return f"Lot report: {wanted.lot}"
    return "Inspection report" if wanted.shift is None else f"Shift report: {wanted.shift}"


def _caution(wanted: PartFilter) -> str:
    kinds = ["simulated"] if wanted.simulated else []
    kinds += [] if wanted.purpose is Purpose.PRODUCTION else [wanted.purpose or "mixed"]
    return f"{' '.join(kinds).upper()} PARTS: not production figures" if kinds else ""


def _local(instant: datetime | None) -> str:
    return f"{instant.astimezone():%Y-%m-%d %H:%M (UTC%z)}" if instant else ""


def _whole(number: float | None) -> str:
    return "–" if number is None else f"{number:,.0f}"


def _summary(sheets: Sheets, figures: Statistics) -> None:
    wanted, total = figures.wanted, figures.total
    sheets.line(_title(wanted), 18)
    sheets.line(", ".join(dict.fromkeys(v.recipe.name for v in figures.versions)), 10)
    sheets.line(
        f"First part {_local(figures.first)}, last part {_local(figures.last)}", color=MUTED
    )
    named = {"shift": wanted.shift, "part ID": wanted.part_id, "station": wanted.station}
    named |= {"verdict": wanted.verdict, "class": wanted.label}
    if only := [f"{key} {value}" for key, value in named.items() if value is not None]:
        sheets.line(f"Only {', '.join(only)}", color=MUTED)
    if figures.narrowed:
        inspected = f"{figures.inspected.sum():,}"
        sheets.line(
            f"The yield counts only these rejects, among all {inspected} parts", color=MUTED
        )
    headline = {
        "Parts": _whole(total.total),
        "Pass": _whole(total.passed),
        "Fail": _whole(total.failed),
        "Error": _whole(total.errors),
        "Yield": percent(figures.yield_share()),
        "Parts an hour": _whole(figures.per_hour()),
    }
    for index, (name, value) in enumerate(headline.items()):
        colour = RED if name == "Fail" and total.failed else INK
        sheets.put(value, index * ROOM / 6, 4, 15, color=colour)
        sheets.put(name, index * ROOM / 6, 11, color=MUTED)
    sheets.top += 17
    if figures.cycle_ms.counts.any():
        times = (f"{p}%: {_whole(figures.cycle_ms.percentile(p))} ms" for p in (50, 95, 99))
        sheets.line(f"From the last trigger to the verdict, {', '.join(times)}", color=MUTED)
    by = _GRAINS.get(figures.grain, figures.grain)
    for title, draw in (
        (f"Parts by {by}", charts.draw_counts),
        ("Share rejected (Laney p′ chart)", charts.draw_control),
    ):
        sheets.heading(title, 48)
        draw(sheets.axes(14, 5, ROOM - 16, 34), figures)
        sheets.top += 48


def _defects(sheets: Sheets, figures: Statistics) -> None:
    if not figures.classes:
        return
    places = figures.places()
    if figures.classes[0].parts or places.any():
        sheets.heading("Defects by class" + (", and on the ring" if places.any() else ""), 58)
        if figures.classes[0].parts:
            charts.draw_pareto(sheets.axes(28, 1, 70 if places.any() else 140, 46), figures)
        if places.any():
            charts.draw_places(sheets.axes(104, 0, 58, 54), places, figures.ring_step)
        sheets.top += 58
    measured = [found for found in figures.classes if found.sizes][:_MOST_SIZE_CHARTS]
    if measured:
        sheets.heading("Defect sizes (red rejected, grey was tolerated, dashes mark the limit)", 42)
    for first in range(0, len(measured), 3):
        sheets.need(42)
        for column, found in enumerate(measured[first : first + 3]):
            measure = figures.telling_measure(found)
            limit, _ = figures.limit(found.label, measure) or (None, None)
            name = measure.replace("_", ", ").replace("mm2", "mm²")
            name += f" (limit {limit:g})" if limit else ""
            sheets.put(fitted(found.label, 48), 10 + column * 60)
            axes = sheets.axes(10 + column * 60, 5, 48, 25)
            charts.draw_sizes(axes, found.sizes[measure], name, limit)
        sheets.top += 42


def _periods(sheets: Sheets, figures: Statistics) -> None:
    sheets.heading(f"Counts by {_GRAINS.get(figures.grain, figures.grain)}", 20)
    names = ("Pass", "Fail", "Error", "Yield", "Parts an hour", "Control")
    out = figures.control.out_of_control
    rows = [
        (
            figures.period_name(index, year=True),
            *map(_whole, figures.counts[index]),
            percent(figures.yield_share(index)),
            _whole(figures.per_hour(index)),
            "out" if out[index] else "",
        )
        for index in figures.inspected.nonzero()[0].tolist()
    ]
    sheets.table([("From", 40, "left"), *((name, 23, "right") for name in names)], rows)


def _traceability(sheets: Sheets, store: Store, figures: Statistics) -> None:
    sheets.heading("Recipe versions", 12)
    rows = [
        (
            v.recipe.name,
            f"v{v.version}",
            f"{v.time.astimezone():%Y-%m-%d %H:%M}",
            v.author,
            v.reason,
        )
        for v in figures.versions[-_MOST_VERSIONS:]
    ]
    columns = [("Recipe", 50), ("Version", 16), ("Released", 30), ("By", 26), ("Reason", 56)]
    sheets.table([(name, width, "left") for name, width in columns], rows)
    if (earlier := len(figures.versions) - len(rows)) > 0:
        sheets.line(f"and {earlier} earlier ones", color=MUTED)
    # Checks are run before a shift's first part and after its last.
    calendar = store.settings.calendar
    since = calendar.shift_at(figures.first or datetime.now()).start
    until = calendar.shift_at(figures.last or datetime.now()).end
    checks = store.checks.between(since, until, bool(figures.wanted.simulated))
    sheets.heading("Challenge checks in these shifts", 12)
    failed = [check for check in checks if not check.good]
    sheets.line(f"Good checks: {len(checks) - len(failed)}. Misjudged masters: {len(failed)}")
    for check in failed[:_MOST_CHECKS]:
        sheets.line(f"{_local(check.time)}  {check.detail}", color=RED)
    _alarms(sheets, store.alarms.between(since, until))


def _alarms(sheets: Sheets, alarms: list[Alarm]) -> None:
    sheets.heading(f"Alarms in these shifts: {len(alarms)}", 12)
    rows = [
        (
            f"{alarm.raised.astimezone():%Y-%m-%d %H:%M}",
            f"{alarm.cleared.astimezone():%m-%d %H:%M}" if alarm.cleared else "–",
            alarm.acknowledged_by or "–",
            alarm.text,
        )
        for alarm in alarms[-_MOST_ALARMS:]
    ]
    columns = [("Raised", 29), ("Cleared", 21), ("Acknowledged by", 28), ("Alarm", 100)]
    sheets.table([(name, width, "left") for name, width in columns], rows)
    if (earlier := len(alarms) - len(rows)) > 0:
        sheets.line(f"and {earlier} earlier ones", color=MUTED)
