"""Scenario dates, as players type them."""

import re
from functools import lru_cache
from typing import NamedTuple

from boresight.core.errors import InvalidError, quoted

YEARS = range(1914, 1960)
# A spreadsheet writes the month in its owner's language: English, French, German, Spanish, Italian, Dutch.
_MONTHS = (
    "january janvier januar enero gennaio januari",
    "february février februar febrero febbraio februari",
    "march mars märz mrz marzo maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio mei",
    "june juin juni junio giugno",
    "july juillet juli julio luglio",
    "august août agosto augustus",
    "september septembre septiembre settembre",
    "october octobre oktober octubre ottobre",
    "november novembre noviembre",
    "december décembre dezember diciembre dicembre",
)
_TIME_OF_DAY = re.compile(r"[t ]\d\d?:\d\d(:\d\d)?(z| ?[ap]m)?$")
_PARTS = re.compile(r"\d{1,4}(?:st|nd|rd|th)?|[a-zäéû]+", re.ASCII)
_SHAPE = re.compile(r"[a-zäéû0-9 ,./'’–-]+")


class Date(NamedTuple):
    """A scenario's month, or just its year."""

    year: int
    month: int | None = None

    def reached(self, year: int, month: int = 1) -> bool:
        """Whether this date is in or after the given month. Asks for the month if that decides it."""
        if self.year != year or month == 1:
            return self.year >= year
        if self.month is None:
            raise InvalidError(f"the month matters here; give it as in {year}-{month:02}", field="date")
        return self.month >= month

    def __str__(self) -> str:
        return f"{self.year}-{self.month:02}" if self.month else str(self.year)


@lru_cache(maxsize=512)
def parse_date(text: str, field: str = "date") -> Date:
    """Read `1944-06`, `6/44`, `Jun 44`, `June 1944`, `1944-06-06` or `1944`."""
    typed = _TIME_OF_DAY.sub("", text.strip().lower())
    parts = _PARTS.findall(typed) if _SHAPE.fullmatch(typed) else []
    words = [part for part in parts if part.isalpha()]
    numbers = [int(part.rstrip("stndrh")) for part in parts if not part.isalpha()]
    # No day or month is above 31, so such a number is the year wherever it stands.
    years = [number for number in numbers if number > 31]
    small = [number for number in numbers if number <= 31]
    months = _possible_months(words, small, year_first=bool(years) and numbers[0] == years[0])
    year = (years[0] + 1900 if years[0] < 100 else years[0]) if len(years) == 1 else 0
    if year not in YEARS or not months:
        raise InvalidError(
            f"{quoted(text)} is not a date from {YEARS[0]} to {YEARS[-1]}; write it as 1944-06 or June 1944",
            field=field,
        )
    if len(months) > 1:
        raise InvalidError(f"in {quoted(text)} either number could be the month; write 1944-06", field=field)
    return Date(year, months.pop())


def month_named(word: str) -> int | None:
    """The month, from 1 to 12, whose name starts with these three or more lower-case letters."""
    months = [month for month, names in enumerate(_MONTHS, 1) if f" {word}" in f" {names}"]
    return months[0] if len(word) > 2 and len(months) == 1 else None


def _possible_months(words: list[str], numbers: list[int], *, year_first: bool) -> set[int | None]:
    if 0 in numbers or len(words) > 1 or len(words) + len(numbers) > 2:
        return set()
    if words:
        return {month} if (month := month_named(words[0])) else set()
    if not numbers:
        return {None}
    return {number for number in (numbers[:1] if year_first else numbers) if number <= 12}
