"""The arguments by which `report` and `export` choose logged parts."""

import argparse
from datetime import UTC, date, datetime, time, timedelta
from typing import TYPE_CHECKING

from ringsight.domain.errors import RingsightError

if TYPE_CHECKING:
    from ringsight.domain.records import PartFilter
    from ringsight.store import Store

_YEARS = range(1971, 3000)


def add_selection(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(
        "which parts (times are local unless they name an offset)"
    ).add_argument
    add("--since", metavar="TIME", type=_instant, help="such as 2026-03-02 or '2026-03-02 14:00'")
    add("--until", metavar="TIME", type=_instant, help="a date alone includes that whole day")
    add("--day", metavar="DATE", type=_day, help="with --shift, the turn that starts on this day")
    add("--shift", metavar="NAME")
    add("--lot", metavar="TEXT")
    add("--recipe", metavar="NAME")
    add("--part-id", metavar="N", type=int)
    add("--verdict", type=str.upper, choices=("PASS", "FAIL", "ERROR"))
    add("--station", metavar="NAME", help="parts that this station rejected")
    add("--class", dest="label", metavar="NAME", help="parts rejected for this class")
    add(
        "--parts",
        type=str.lower,
        choices=("production", "simulated", "challenge", "manual"),
        help="only parts of this kind",
    )


def selection(arguments: argparse.Namespace, store: "Store") -> "PartFilter":
    """Without `--parts`, parts of every kind."""
    from ringsight.domain.inspection import Purpose, Verdict
    from ringsight.domain.records import PartFilter

    calendar, since, until = store.settings.calendar, arguments.since, arguments.until
    if arguments.day and (since or until):
        raise RingsightError("Give either --day, or --since and --until")
    shift = None if arguments.shift is None else calendar.shift_named(arguments.shift).name
    if arguments.day and shift:
        turn = calendar.shift_on(arguments.day, shift)
        since, until = turn.start, turn.end
    else:
        since, until = _utc(since or arguments.day, 0), _utc(until or arguments.day, 1)
    if since and until and since >= until:
        raise RingsightError("--since must be earlier than --until")
    if arguments.part_id is not None and not 0 <= arguments.part_id < 2**63:
        raise RingsightError(f"{arguments.part_id} is not a part ID")
    kind = arguments.parts
    return PartFilter(
        since=since,
        until=until,
        shift=shift,
        lot=arguments.lot,
        part_id=arguments.part_id,
        recipe=_known("recipe", arguments.recipe, store.log.recipe_names()),
        station=_known("station", arguments.station, store.log.stations()),
        verdict=arguments.verdict and Verdict(arguments.verdict),
        label=_known("class", arguments.label, store.log.labels()),
        simulated=kind and kind == "simulated",
        purpose=kind and Purpose("production" if kind == "simulated" else kind),
    )


def _known(what: str, name: str | None, known: list[str]) -> str | None:
    """A misspelt class would otherwise look like one that never rejected a part."""
    from ringsight.domain.settings import name_key

    if name is not None and name_key(name) not in map(name_key, known):
        raise RingsightError(
            f"The log has no {what} {name!r}; it has: {', '.join(known) or 'none'}"
        )
    return name


def _instant(text: str) -> date | datetime:
    text = text.strip().upper()
    try:
        found = date.fromisoformat(text) if len(text) <= 10 else datetime.fromisoformat(text)
    except ValueError:
        found = None
    if found is None or found.year not in _YEARS:
        raise argparse.ArgumentTypeError(f"write {text!r} as 2026-03-02 or '2026-03-02 14:00'")
    return found


def _day(text: str) -> date:
    if isinstance(found := _instant(text), datetime):
        raise argparse.ArgumentTypeError(f"write {text!r} as a date alone, such as 2026-03-02")
    return found


def _utc(given: date | None, days_on: int) -> datetime | None:
    if given is None:
        return None
    if not isinstance(given, datetime):
        given = datetime.combine(given + timedelta(days_on), time())
    return given.astimezone(UTC)
