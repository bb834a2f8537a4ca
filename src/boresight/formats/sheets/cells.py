"""Cells that a spreadsheet has changed: it takes armor of `8/3`, or a roll of `1-1`, for a date."""

import re

from boresight.core.dates import month_named, parse_date
from boresight.core.errors import InvalidError, quoted

_DAY = r"(?:[012]?\d|3[01])"
_DATE_OR_TIME = re.compile(
    rf"""(?: {_DAY} ([-/.]) \ ? {_DAY} \1 \ ? (?: \d{{4}} | [2-9]\d )  # 8/3/26, but not armor of 11/8/6
        | \d{{4}} [-/.] {_DAY} [-/.] {_DAY}
        | [2-9]\d [-/.] (?: 0\d [-/.] \d\d | \d\d [-/.] 0\d )  # 26/08/03
        | {_DAY} \. {_DAY} \.
        | \d\d?:\d\d .*
    ) (?: [t\ ] \d\d?:\d\d .* )?""",
    re.VERBOSE,
)
# Days since 1900, shown when a date's cell is given another format.
_DAY_NUMBER = re.compile(r"(?:[5-9]|[1-5]\d)\d{3}(?:[.,]0+)?")
_LOST_ZERO = re.compile(r"(?:19)?[3-5]\d[.,]1")
_WORD = re.compile(r"[^\W\d_]+")
_TWO_DICE = re.compile(r"([1-6]) ?[-–.+:]? ?([1-6])")
_TOTAL = re.compile(r"[2-9]|1[012]")
_APOSTROPHE = re.compile(r"(?:^|(?<=[;|\t\r\n]))'")


def unguarded(cell: str) -> str:
    """The cell without the apostrophes that kept a spreadsheet from changing or running it."""
    return _APOSTROPHE.sub("", cell.strip()) if "'" in cell else cell.strip()


def check_numbers(text: str) -> None:
    """Refuse a date in a cell meant for small numbers. Which was typed first depends on the country."""
    if _is_date(text):
        raise InvalidError(
            f"{quoted(text)} looks as if the spreadsheet turned it into a date or time; "
            "format the column as text and type it again, or part the numbers with spaces, as in 6 3"
        )


def check_date(text: str) -> None:
    """Refuse a scenario's date that a spreadsheet has made unclear or moved to another century."""
    if _LOST_ZERO.fullmatch(text):
        raise InvalidError(
            f"{quoted(text)} could be January, or October if the spreadsheet dropped a 0; write 1944-10"
        )
    try:
        parse_date(text)
    except InvalidError as error:
        if _is_date(text):
            raise InvalidError(
                f"{error.message}. If the spreadsheet turned it into a date of its own, "
                "format the column as text and type it again"
            ) from None


def two_dice(text: str) -> str:
    """A DR as `3,4`, from `3-4`, `34`, or the `3.4` that a decimal comma makes of it."""
    if _TOTAL.fullmatch(text):
        raise InvalidError(f"{quoted(text)} could be a total; give both dice, colored first, as in 3,4")
    return ",".join(dice.groups()) if (dice := _TWO_DICE.fullmatch(text)) else text


def _is_date(text: str) -> bool:
    if len(text) < 4:
        return False
    typed = text.lower()
    if _DATE_OR_TIME.fullmatch(typed) or _DAY_NUMBER.fullmatch(typed):
        return True
    return any(map(str.isdigit, typed)) and any(map(month_named, _WORD.findall(typed)))
