import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boresight.core.errors import InvalidError
from boresight.formats.sheets.tables import read_sheet


def sheet(text):
    header, rows, _ = read_sheet(
        io.BufferedReader(io.BytesIO(text.encode())), lambda name: name in ("gun", "roll")
    )
    return header, [f"{row.place}: {row.fault}" if row.fault else row.value for row in rows]


@pytest.mark.parametrize(
    "text",
    [
        'gun,roll\n75L,"1,1"\n37,\n',
        "gun;roll\r\n75L;1,1\r\n37;\r\n",
        "gun\troll\n75L\t1,1\n37",
        'sep=,\n"gun","roll"\n"75L","1,1"\n"37",""',
        '\nShots, by gun,,\n,,\ngun , roll ,\n 75L , "1,1" ,\n,,\n\n# later\ngun,roll\n37,,\n',
    ],
)
def test_ordinary_sheets_give_the_same_rows(text):
    assert sheet(text) == (["gun", "roll"], [["75L", "1,1"], ["37", ""]])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("75L,1,1", "more cells than the header"),
        ('"75L,2', "never closes"),
        ('"75"L,2', "after its closing quote"),
    ],
)
def test_a_broken_row_spoils_only_itself(row, cause):
    _, (broken, *rest) = sheet(f'gun,roll\n{row}\n37,2\n50,"3,4"\n')
    assert broken.startswith("line 2: ")
    assert cause in broken
    assert rest == [["37", "2"], ["50", "3,4"]]


def test_line_numbers_count_the_lines_inside_a_cell():
    _, rows = sheet('gun,roll\n"a\nb",1\n1,2,3')
    assert rows[0] == ["a\nb", "1"]
    assert rows[1].startswith("line 4: ")


@pytest.mark.parametrize(
    ("text", "cause"), [(" \n", "empty"), ("75L,6\n", "no header"), ("PK\x03\x04", "damaged")]
)
def test_what_is_no_sheet_is_refused(text, cause):
    with pytest.raises(InvalidError, match=cause):
        sheet(text)


def test_json_has_no_header():
    assert sheet('\n[{"gun": 75}]') == (None, [{"gun": 75}])


@given(st.lists(st.lists(st.text('a,;" \n', max_size=6), min_size=2, max_size=2)), st.sampled_from(",;\t"))
def test_it_reads_what_the_csv_module_writes(rows, delimiter):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows([["gun", "roll"], *rows])
    stripped = [[cell.strip() for cell in row] for row in rows]
    assert sheet(file.getvalue())[1] == [row for row in stripped if any(row)]
