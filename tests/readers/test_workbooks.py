import csv
import io
from datetime import date

import openpyxl
import pytest
from click.testing import CliRunner
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

from boresight.cli import main
from boresight.formats.sheets import workbooks

SHOT = [["gun", "target", "range"], ["75L", "squad", 6]]


def xlsx(sheets, change=lambda sheet: None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        change(sheet)
    book.save(file)
    return file.getvalue()


def ods(sheets, repeats=1):
    book, file = OpenDocumentSpreadsheet(), io.BytesIO()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(table := Table(name=name))
        for row in rows:
            table.addElement(line := TableRow(numberrowsrepeated=repeats))
            for value in row or [None]:
                line.addElement(ods_cell(value))
    book.save(file)
    return file.getvalue()


def ods_cell(value):
    if value is None:
        return TableCell()
    if isinstance(value, date):
        return TableCell(valuetype="date", datevalue=value.isoformat())
    if not isinstance(value, str):
        return TableCell(valuetype="float", value=value)
    # LibreOffice saves an error as empty text, and shows its name.
    cell = TableCell(valuetype="string", **({"stringvalue": ""} if value == "#N/A" else {}))
    cell.addElement(P(text=value))
    return cell


def batch(data):
    result = CliRunner().invoke(main, ["batch", "-"], input=data)
    return result, list(csv.DictReader(io.StringIO(result.stdout)))


either = pytest.mark.parametrize("saved", [xlsx, ods])


@either
def test_a_workbook_gives_what_its_csv_gives(saved):
    header = ["id", "unit", "at", "range", "date", "roll"]
    rows = [["Shots by range"], [], header, [1, "PaK 38", "KV-1E", 3.0, date(1944, 6, 1), 3.4]]
    result, _ = batch(saved({"Shots": rows, "Empty": []}))
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout == batch(",".join(header) + "\n1,PaK 38,KV-1E,3,1944-06-01,3.4\n")[0].stdout


@either
@pytest.mark.parametrize(
    ("column", "cell", "cause"),
    [
        ("armor", date(2026, 8, 3), "row 3: column 'armor': '2026-08-03' looks as if"),
        ("tem", "#N/A", "'#N/A'"),
    ],
)
def test_a_spoilt_cell_is_named(saved, column, cell, cause):
    _, (row,) = batch(saved({"Shots": [[], [*SHOT[0], column], [*SHOT[1], cell]]}))
    assert cause in row["error"]


@either
def test_every_sheet_is_answered_or_named(saved):
    second = [
        ["range", "gun", "target", "note", "color"],
        [7, "75", "squad", "far", "black"],
        ["six", "75", "squad"],
    ]
    result, rows = batch(saved({"One": SHOT, "Read me": [["Hello"]], "Two": second}))
    # C3.3: at Infantry the black Basic TH# is 8 up to six hexes, and 7 from seven.
    assert [(row["sheet"], row["gun"], row["note"], row["modified_th"]) for row in rows[:2]] == [
        ("One", "75L", "", "8"),
        ("Two", "75", "far", "7"),
    ]
    assert "sheet 'Two', row 3: " in rows[2]["error"]
    assert "the sheet 'Read me' has no header" in result.stderr


def test_a_cell_merged_down_counts_in_each_row():
    rows = [[*SHOT[0], "terrain"], [*SHOT[1], "stone building"], SHOT[1]]
    _, answered = batch(xlsx({"Shots": rows}, lambda sheet: sheet.merge_cells("D2:D3")))
    assert [row["total_drm"] for row in answered] == ["3", "3"]


@either
def test_a_damaged_workbook_is_refused(saved):
    result, _ = batch(saved({"Shots": SHOT})[:-100])
    assert (result.exit_code, result.stdout) == (1, "")
    assert "damaged" in result.stderr


def test_a_stray_cell_in_the_far_corner_does_not_exhaust_memory():
    result, _ = batch(xlsx({"Shots": SHOT}, lambda sheet: sheet.cell(1_048_576, 16_384, "x")))
    assert "1,048,576 rows by 16,384 columns" in result.stderr


@either
def test_a_workbook_that_unpacks_too_large_is_refused(saved, monkeypatch):
    monkeypatch.setattr(workbooks, "UNPACKED_BYTES", 100)
    assert "unpacks to more than" in batch(saved({"Shots": SHOT}))[0].stderr


def test_repeated_rows_count_toward_the_limit():
    assert "over 10,000,000 cells" in batch(ods({"Shots": SHOT}, repeats=2_000_000))[0].stderr
