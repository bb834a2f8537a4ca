"""The cells of a listing: fragments of HTML in which bold, italics and daggers all mean something."""

import html
import re

from boresight.core.errors import InvalidError, quoted
from boresight.model.counter import YearMonth

_DAGGER = re.compile(r"†(?:(?:<sup>)+\d{1,2}(?:</sup>)+)?")
_TAG = re.compile(r"<[^<>]*>")
_SUPERSCRIPT = re.compile(r"<sup>([^<>]*)</sup>")
_MONTH_AND_YEAR = r"(?:(1[0-2]|0?[1-9])/)?(\d\d)"
_SPAN = re.compile(rf"(?:{_MONTH_AND_YEAR}-)?{_MONTH_AND_YEAR}", re.ASCII)
_MONTHS_OF_ONE_YEAR = re.compile(r"(1[0-2]|0?[1-9])-(1[0-2]|0?[1-9])/(\d\d)", re.ASCII)


def plain(cell: str) -> str:
    """The cell's text without markup or daggers. A superscript stays, as `^{...}`."""
    text = html.unescape(_TAG.sub("", _SUPERSCRIPT.sub(r"^{\1}", _DAGGER.sub("", cell))))
    text = " ".join(text.replace("–", "-").replace("−", "-").split())
    # A spreadsheet that saved the table may have written 11 as 11.0.
    return "" if text == "-" else text.removesuffix(".0")


def has_dagger(*cells: str) -> bool:
    return any("†" in cell for cell in cells)


def matched(pattern: str, cell: str, column: str) -> re.Match[str]:
    """The match for the whole of a cell's plain text. A cell that does not fit is never guessed at."""
    match = re.fullmatch(pattern, plain(cell), re.ASCII)
    if match is None:
        raise unreadable(plain(cell), column)
    return match


def unreadable(text: str, column: str) -> InvalidError:
    return InvalidError(
        f"cannot read {quoted(text)} in the column {column}" if text else f"it has no {column}"
    )


def service_dates(cell: str) -> tuple[YearMonth | None, YearMonth | None]:
    """Read `42-45`, `8/42-5/45` or `7-12/43`. Garbled dates are dropped: no shot depends on them."""
    text = plain(cell)
    if match := _MONTHS_OF_ONE_YEAR.fullmatch(text):
        first, last = (_year(match[3]), int(match[1])), (_year(match[3]), int(match[2]))
    elif match := _SPAN.fullmatch(text):
        month, year = (match[1], match[2]) if match[2] else (match[3], match[4])
        first, last = (_year(year), int(month or 1)), (_year(match[4]), int(match[3] or 12))
    else:
        return None, None
    return (first, last) if first <= last else (None, None)


def _year(digits: str) -> int:
    return int(digits) + (1800 if int(digits) >= 60 else 1900)
