"""The log as a spreadsheet, one row a part, in constant memory."""

import csv
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from ringsight.domain.errors import RingsightError
from ringsight.domain.records import PartFilter
from ringsight.files.atomic import replacing
from ringsight.store import Store

COLUMNS = {
    "id": 10,
    "part_id": 10,
    "time": 29,
    "verdict": 9,
    "reason": 64,
    "class": 16,
    "station": 16,
    "local_time": 20,
    "shift": 9,
    "lot": 16,
    "recipe": 24,
    "recipe_version": 16,
    "model_hash": 19,
    "cycle_ms": 11,
    "simulated": 12,
    "purpose": 12,
}
"""With their widths in Excel."""
SHEET_ROWS = 1_048_576
_PROGRESS_ROWS = 2000
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
Cells = tuple[str | int | float | bool | datetime, ...]


def export_parts(
    store: Store, wanted: PartFilter, path: Path, progress: Callable[[int], object] | None = None
) -> int:
    """Writes CSV or XLSX, by the suffix, and returns the number of parts.

    If `progress` raises, the export ends and leaves whatever was at `path`.
    """
    write = {".csv": _write_csv, ".xlsx": _write_xlsx}.get(path.suffix.lower())
    if write is None:
        raise RingsightError(f"End the name {path.name!r} in .csv or .xlsx to choose the format")
    written = 0

    def counted() -> Iterator[Cells]:
        nonlocal written
        for written, cells in enumerate(_cells(store, wanted), 1):
            if progress and written % _PROGRESS_ROWS == 0:
                progress(written)
            yield cells

    with replacing(path) as partial:
        write(partial, counted())
    return written


def _cells(store: Store, wanted: PartFilter) -> Iterator[Cells]:
    calendar, shift = store.settings.calendar, None
    for part in store.log.rows(wanted):
        if shift is None or part.time >= shift.end:
            shift = calendar.shift_at(part.time)
        yield (
            *(part.id, part.part_id, part.time.isoformat(timespec="milliseconds")),
            *(part.verdict.value, part.reason, part.label or "", part.station or ""),
            part.time.astimezone().replace(tzinfo=None, microsecond=0),
            *(shift.name, part.lot, part.recipe, part.version, part.models),
            *(round(part.cycle_ms, 1), part.simulated, part.purpose.value),
        )


def _write_csv(path: Path, rows: Iterable[Cells]) -> None:
    # Without the byte order mark, Excel reads UTF-8 in the computer's own code page.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(COLUMNS)
        writer.writerows(map(_inert, cells) for cells in rows)


def _inert(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    if isinstance(value, str):
        return f"'{value}" if value.lstrip().startswith(_FORMULA_STARTS) else value
    return str(value).lower() if isinstance(value, bool) else value


def _write_xlsx(path: Path, rows: Iterable[Cells]) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    # The sheets are spooled beside the result: the system's temporary folder may be in memory.
    with tempfile.TemporaryDirectory(prefix=".", dir=path.parent) as spool:
        options = {"constant_memory": True, "tmpdir": spool, "use_zip64": True}
        book = Workbook(path, options | {"default_date_format": "yyyy-mm-dd hh:mm:ss"})
        try:
            sheet, line = _add_sheet(book), 1
            for cells in rows:
                if line == SHEET_ROWS:
                    sheet, line = _add_sheet(book), 1
                sheet.write_row(line, 0, cells)
                line += 1
            book.close()
        except FileCreateError as error:
            raise OSError(str(error)) from error
        finally:
            for sheet in book.worksheets():  # Windows cannot remove an open file.
                with suppress(OSError):
                    sheet.row_data_fh.close()


def _add_sheet(book: Any) -> Any:
    number = len(book.worksheets()) + 1
    sheet = book.add_worksheet(f"Parts {number}" if number > 1 else "Parts")
    sheet.add_write_handler(str, _write_text)
    for index, width in enumerate(COLUMNS.values()):
        sheet.set_column(index, index, width)
    sheet.write_row(0, 0, COLUMNS, book.add_format({"bold": True, "bottom": 1}))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, SHEET_ROWS - 1, len(COLUMNS) - 1)
    return sheet


def _write_text(sheet: Any, line: int, column: int, text: str, style: Any = None) -> int:
    """Never a formula, a link or a number."""
    if text:
        sheet.write_string(line, column, text, style)
    return 0
