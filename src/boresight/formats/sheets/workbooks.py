"""The cells of an Excel or OpenDocument workbook, as the text that a CSV file would hold."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import TYPE_CHECKING

from boresight.core import limits
from boresight.core.errors import InvalidError

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

UNPACKED_BYTES = 10 * limits.FILE_BYTES
CELLS = 10_000_000
"""From A1 to the last filled row and column. calamine holds them all, and aborts if memory runs out."""

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^>]*)>")
_ODS_REPEATED = re.compile(rb'-repeated="(\d+)"')


def is_workbook(file: io.BufferedReader) -> bool:
    return file.peek(4).startswith((_ZIP, _XLS))


def read_workbook(file: io.BufferedReader) -> dict[str, Iterator[list[str]]]:
    """Each sheet's rows from row 1, by its name. Raises InvalidError if the file is damaged or too large."""
    from python_calamine import CalamineWorkbook

    data = file.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise _too_large(f"is larger than {limits.FILE_BYTES:,} bytes")
    try:
        book = CalamineWorkbook.from_filelike(_repacked(data) if data.startswith(_ZIP) else io.BytesIO(data))
        return {name: _rows(_cells(book.get_sheet_by_name(name))) for name in book.sheet_names}
    except (InvalidError, KeyboardInterrupt):
        raise
    except BaseException:  # A panic in calamine is no Exception.
        raise InvalidError(
            "this workbook is damaged, has a password, or is another kind of file; "
            "save it again as .xlsx, .ods or CSV"
        ) from None


def _repacked(data: bytes) -> io.BytesIO:
    """The workbook, checked for size, with errors such as #N/A as text. calamine reads those as empty."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(copy, "w") as new:
        if sum(part.file_size for part in old.infolist()) > UNPACKED_BYTES:
            raise _too_large(f"unpacks to more than {UNPACKED_BYTES:,} bytes")
        for name in old.namelist():
            part = old.read(name)
            if "worksheets/" in name:
                _check_xlsx_extent(part)
                part = part.replace(b' t="e"', b' t="str"')
            elif name == "content.xml":
                _check_ods_extent(part)
                part = part.replace(b' office:string-value=""', b"")
            new.writestr(name, part)
    copy.seek(0)
    return copy


def _check_xlsx_extent(sheet: bytes) -> None:
    height, columns = 0, set()
    for cell in _FILLED_CELL.finditer(sheet):
        height = max(height, int(cell[2]))
        columns.add(cell[1])
    width = max((sum((c - 64) * 26**n for n, c in enumerate(name[::-1])) for name in columns), default=0)
    _check_extent(height, width)


def _check_ods_extent(content: bytes) -> None:
    """A row or a cell may stand for many like it, so a small file can describe a vast sheet."""
    row = column = width = 0
    for tag in _ODS_TAG.finditer(content):
        count = int(repeated[1]) if (repeated := _ODS_REPEATED.search(tag[2])) else 1
        if tag[1] == b"table":
            row = width = 0
        elif tag[1] == b"table-row":
            row, column = row + count, 0
        else:
            column += count
            if b"value-type" in tag[2]:
                width = max(width, column)
                _check_extent(row, width)


def _check_extent(height: int, width: int) -> None:
    if height * width > CELLS:
        raise _too_large(f"has a sheet of {height:,} rows by {width:,} columns, over {CELLS:,} cells")


def _too_large(how: str) -> InvalidError:
    return InvalidError(f"this workbook {how}; save the sheet as CSV")


def _cells(sheet: "CalamineSheet") -> list[list[object]]:
    """Cells merged down a column show one value beside several rows, so each of those rows gets it."""
    rows: list[list[object]] = [list(row) for row in sheet.to_python(skip_empty_area=False)]
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _rows(rows: list[list[object]]) -> Iterator[list[str]]:
    return (
        [f"{cell:.15g}" if isinstance(cell, float) else str(cell).strip() for cell in row] for row in rows
    )
