"""Sheets as spreadsheets save them: CSV, TSV or a workbook under a header, or else JSON."""

import io
import re
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from boresight.core import limits
from boresight.core.errors import InvalidError, quoted
from boresight.formats.sheets.workbooks import is_workbook, read_workbook
from boresight.formats.streams import Line, Record, read_json, read_lines

_DELIMITERS = ",;\t|"
# No title has this many names of columns in it.
_SURELY_A_HEADER = 3
_JSON_START = re.compile(r"\s*(\{|\[\s*(\{|\]|$))")
_NO_HEADER = (
    f"no header in the first {limits.SHEET_TITLE_LINES} lines; "
    "name the columns, as in gun,target,terrain,range"
)
_CELL = {
    delimiter: re.compile(rf' *+(?:"((?:[^"]++|"")*+)" *|(?!")([^{delimiter}]*))([{delimiter}]|\Z)')
    for delimiter in _DELIMITERS
}
_OPEN_QUOTE = re.compile(r' *"(?:[^"]++|"")*+\Z')


class Sheet(NamedTuple):
    """With a `header`, each row's value is a list of as many cells. Without one, it is a JSON value."""

    header: list[str] | None
    rows: Iterator[Record]
    unread: tuple[str, ...] = ()
    """The names of a workbook's sheets that hold something, but no header."""


class _UnclosedQuoteError(InvalidError):
    pass


def read_sheet(file: io.BufferedReader, is_column: Callable[[str], bool]) -> Sheet:
    """Find the header, below any title: it is the line with the most names that `is_column` knows.

    Text is read a row at a time. Several sheets of a workbook come as one, under all their columns.
    """
    if is_workbook(file):
        return _of_workbook(read_workbook(file), is_column)
    lines = read_lines(file)
    first = next((line for line in lines if line.fault or line.text.strip()), None)
    if first is None:
        raise InvalidError("this file is empty")
    if _JSON_START.match(first.text):
        return Sheet(None, read_json(chain([first], lines)))
    delimiter, header, below = _find_header(chain([first], lines), is_column)
    return Sheet(header, _rows(chain(below, lines), delimiter, header))


def _of_workbook(book: dict[str, Iterator[list[str]]], is_column: Callable[[str], bool]) -> Sheet:
    tables, unread = {}, []
    for name, rows in book.items():
        top = list(islice(rows, limits.SHEET_TITLE_LINES))
        known = [min(sum(map(is_column, set(cells) - {""})), _SURELY_A_HEADER) for cells in top]
        if any(known):
            above = known.index(max(known))
            tables[name] = top[above], enumerate(chain(top[above + 1 :], rows), above + 2)
        elif any(map(any, chain(top, rows))):
            unread.append(name)
    if not tables:
        raise InvalidError(_NO_HEADER if unread else "this workbook is empty")
    columns = list(dict.fromkeys(column for header, _ in tables.values() for column in _counted(header)))
    several = len(tables) > 1

    def records() -> Iterator[Record]:
        for name, (header, rows) in tables.items():
            own = _counted(header)
            for number, cells in rows:
                place = f"sheet {quoted(name)}, row {number}" if len(book) > 1 else f"row {number}"
                for row in _fitted(place, cells, header, "name the column"):
                    cell_in = dict(zip(own, cells, strict=True))
                    yield row._replace(value=[name] * several + [cell_in.get(each, "") for each in columns])

    return Sheet(["sheet"] * several + [name for name, _ in columns], records(), tuple(unread))


def _counted(header: list[str]) -> list[tuple[str, int]]:
    """Each name with how often it has come so far, which tells two columns of one name apart."""
    seen: Counter[str] = Counter()
    columns = []
    for name in header:
        seen[name] += 1
        columns.append((name, seen[name]))
    return columns


def _find_header(
    lines: Iterator[Line], is_column: Callable[[str], bool]
) -> tuple[str, list[str], list[Line]]:
    """The delimiter, the header, and the lines that were read past it."""
    most, delimiter, header = 0, "", [""]
    below: list[Line] = []
    for line in islice(lines, limits.SHEET_TITLE_LINES):
        below.append(line)
        for mark, names in _splits(line.text):
            if (known := sum(map(is_column, set(names) - {""}))) > most:
                most, delimiter, header, below = known, mark, names, []
        if most >= _SURELY_A_HEADER:
            break
    if not most:
        raise below[0].fault or InvalidError(_NO_HEADER)
    while not header[-1]:
        header.pop()
    return delimiter, header, below


def _splits(text: str) -> Iterator[tuple[str, list[str]]]:
    for delimiter in _DELIMITERS:
        with suppress(InvalidError):
            yield delimiter, [cell.strip() for cell in _cells(text, delimiter)]


def _rows(lines: Iterator[Line], delimiter: str, header: list[str]) -> Iterator[Record]:
    ahead: deque[Line] = deque()
    while line := ahead.popleft() if ahead else next(lines, None):
        place = f"line {line.number}"
        try:
            cells = [cell.strip() for cell in _row(line, ahead, lines, delimiter)]
        except InvalidError as error:
            yield Record(place, [line.text.strip(), *[""] * (len(header) - 1)], error)
            continue
        yield from _fitted(
            place, cells, header, f"put quotes round a cell that holds {delimiter!r}, or name the column"
        )


def _fitted(place: str, cells: list[str], header: list[str], advice: str) -> Iterator[Record]:
    """The row at the header's width; nothing for an empty row, a comment or the header repeated."""
    fitted = cells[: len(header)] + [""] * (len(header) - len(cells))
    if any(cells[len(header) :]):
        yield Record(place, fitted, InvalidError(f"this row has more cells than the header; {advice}"))
    elif any(cells) and fitted != header and not (cells[0].startswith("#") and not any(cells[1:])):
        yield Record(place, fitted)


def _row(line: Line, ahead: deque[Line], lines: Iterator[Line], delimiter: str) -> list[str]:
    """A quoted cell may span lines. If its quote never closes, the lines that it took stay in `ahead`."""
    if line.fault:
        raise line.fault
    text = line.text
    for taken in range(limits.SHEET_LINES_IN_A_ROW):
        try:
            cells = _cells(text, delimiter)
        except _UnclosedQuoteError:
            if len(ahead) == taken:
                ahead.extend(islice(lines, 1))
            if len(ahead) == taken or ahead[taken].fault or len(text) > limits.LINE_BYTES:
                break
            text += ahead[taken].text
        except InvalidError:
            if not taken:
                raise
            break
        else:
            for _ in range(taken):
                ahead.popleft()
            return cells
    raise InvalidError("a quote opens a cell and never closes it")


def _cells(text: str, delimiter: str) -> list[str]:
    """Unlike the csv module, this allows spaces round a quoted cell and yet refuses a stray quote."""
    text = text.removesuffix("\n")
    cells = text.split(delimiter) if '"' not in text else _quoted_cells(text, delimiter)
    while len(cells) > limits.SHEET_COLUMNS and not cells[-1]:
        cells.pop()
    if len(cells) > limits.SHEET_COLUMNS:
        raise InvalidError(f"this row has more than {limits.SHEET_COLUMNS:,} cells")
    return cells


def _quoted_cells(text: str, delimiter: str) -> list[str]:
    cells, position = [], 0
    while match := _CELL[delimiter].match(text, position):
        cells.append(match[2] if match[1] is None else match[1].replace('""', '"'))
        if not match[3]:
            return cells
        position = match.end()
    if _OPEN_QUOTE.match(text, position):
        raise _UnclosedQuoteError("a quote is not closed")
    raise InvalidError(f"cell {len(cells) + 1} has text after its closing quote")
