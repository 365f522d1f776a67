"""When a sheet's games were played. A date is read rightly or refused."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cached_property, lru_cache

from engine.errors import InputError, quoted
from engine.formats.sheet_rows import SheetGame

_DAY_FIRST, _MONTH_FIRST = _ORDERS = ("DMY", "MDY")
_LONGEST = 80
_YEARS = range(1971, 3000)
_SERIAL = re.compile(r"[3-7]\d{4}([.,]\d+)?")  # a spreadsheet's count of days, from a cell that lost its format
_SERIAL_ZERO = datetime(1899, 12, 30)
_DOTTED = re.compile(r"^\D*\d\d?\. ?\d\d?\. ?\d\d")
_YEAR_FIRST = re.compile(r"^\D*\d{4}\D{1,2}(\d\d?)\D{1,2}\d")
_NO_DATE = re.compile(
    r"(?i)\D*(\d\d?(:\d\d)+\D*)?|(day|night|tag|jour)? ?\d\d?"
)  # such as “Friday”, “day 2” or “20:15”
_DAY = r"\d\d?(?:st|nd|rd|th|er)?"
_CLOCK = r"(?:,?[T ]\d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?(?:Z|[+-]\d\d:\d\d| ?(?:GMT|UTC)[-+:\d]*)?)?"
_IN_FIGURES = re.compile(
    rf"(?<![\d/.-])(?:\d{{4}}[-/.年] ?\d\d?[-/.月] ?\d\d?日?|\d\d?[-/.] ?\d\d?[-/.] ?\d{{4}}|\d\d?([/.])\d\d?\1\d\d)"
    rf"(?![\d/]|\.\d){_CLOCK}"
)
_IN_WORDS = re.compile(
    rf"(?=\b((?:{_DAY}\.?[ -](?:of |de )?[^\W\d]{{3,}}\.?,?[ -](?:de )?|[^\W\d]{{3,}}\.? {_DAY},? )\d{{4}}\b{_CLOCK}))"
)


class SheetDates:
    """The dates of a sheet's games.

    Day and month are in doubt unless there are dots, or other dates settle their order.
    """

    def __init__(self, games: Sequence[SheetGame]) -> None:
        self._games = games

    @cached_property
    def _days(self) -> list[str]:
        """Each game's date as written: in its own cells, in the last title with one, or with the game before it."""
        days: list[str] = []
        for at, game in enumerate(self._games):
            cell = "" if _NO_DATE.fullmatch(game.cell("date")) else game.cell("date")
            before = days[-1] if at and self._games[at - 1].tab == game.tab else ""
            own = [title for title in game.titles if not before or title not in self._games[at - 1].titles]
            days.append(cell or next(filter(None, map(_date_in, reversed(own))), before))
        return days

    @cached_property
    def _order(self) -> str | None:
        """The day order, if the dates that only one order can read all agree on it."""
        shown = set()
        for found in filter(None, (re.search(r"(?<![\d/-])(\d\d?)[/-](\d\d?)[/-]\d\d", day) for day in self._days)):
            shown |= {order for order, day in zip(_ORDERS, found.groups(), strict=True) if int(day) > 12}
        return shown.pop() if len(shown) == 1 else None

    def played(self, index: int) -> str:
        """One game's date in ISO 8601, with any time and offset. It is empty if the sheet gives none."""
        if not (written := self._days[index]):
            return ""
        orders = [_DAY_FIRST] if _DOTTED.search(written) else [self._order] if self._order else _ORDERS
        days = {order: day for order in orders if (day := _parsed(written, order))}
        if len(set(days.values())) != 1:
            fault = "may have the day first, or the month" if days else "is not a day with its month and year"
            raise InputError(f"The date {quoted(written)} {fault}. Write dates as 2026-03-01.")
        order, day = days.popitem()
        clock = self._games[index].cell("time")
        timed = _parsed(f"{day.date()} {clock}", order) if clock else None
        return (timed if timed and timed.date() == day.date() else day).isoformat(timespec="seconds")


@lru_cache(maxsize=4096)
def _date_in(title: str) -> str:
    """The part of a title that is a date. Figures in a date's form always are, and words if one names a month."""
    if found := _IN_FIGURES.search(title[:1000]):
        return found[0]
    # With 1 for its day, even a wrong date is told from words such as “game 3, 2026”.
    worded = _IN_WORDS.findall(title[:1000])
    return next((text for text in worded if _parsed(re.sub(_DAY, "1", text, count=1), _DAY_FIRST)), "")


@lru_cache(maxsize=4096)
def _parsed(text: str, order: str) -> datetime | None:
    import dateparser  # which takes longer to load than most commands take to run

    if _SERIAL.fullmatch(text):
        return _SERIAL_ZERO + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text[:_LONGEST])
    year_first = _YEAR_FIRST.search(text)
    settings = {"DATE_ORDER": "YMD" if year_first else order, "STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    try:
        found: datetime | None = dateparser.parse(text, settings=settings)
    except (OverflowError, ValueError):
        return None
    is_swapped = found and year_first and found.month != int(year_first[1])  # as 2026-13-01 would be
    return found if found and found.year in _YEARS and not is_swapped else None
