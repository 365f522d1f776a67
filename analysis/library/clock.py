"""Instants, which are stored with their offset, and the calendar days on which they fall."""

from datetime import date, datetime, time, timedelta, tzinfo

from engine import InputError
from engine.errors import quoted

_DAY_TURNS = timedelta(hours=4)  # after midnight, so that a late evening is one day
_YEARS = range(2, 9999)  # which leaves room to add an offset or a wait


def now(zone: tzinfo | None = None) -> datetime:
    """The present second in that time zone, or else in this computer's."""
    return datetime.now().astimezone(zone).replace(microsecond=0)


def instant(text: str) -> datetime:
    """A stored time. One without an offset, as from a sheet or an earlier release, is on this computer's clock."""
    moment = datetime.fromisoformat(text)
    return moment if moment.tzinfo else moment.astimezone()


def checked_time(given: object, meaning: str) -> str:
    try:
        if instant(str(given)).year not in _YEARS:
            raise OverflowError
        return datetime.fromisoformat(str(given)).isoformat(timespec="seconds")
    except (OSError, OverflowError, ValueError):
        raise InputError(f"{meaning} is {quoted(given)}, not a time such as 2026-03-01T20:15:00+01:00.") from None


def day_of(moment: datetime, zone: tzinfo | None = None) -> date:
    """The day on which a moment falls in that time zone, or else in its own. Days turn at four in the morning."""
    return (moment.astimezone(zone or moment.tzinfo) - _DAY_TURNS).date()


def days_after(moment: datetime, days: int) -> datetime:
    """The start of the day that comes so many days after the moment's own."""
    return datetime.combine(day_of(moment) + timedelta(days), time(), moment.tzinfo) + _DAY_TURNS
