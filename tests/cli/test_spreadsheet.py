import pytest

from boresight.formats.sheets.writing import safe_cell


@pytest.mark.parametrize("text", ["=1+1", " =A1", "+A1", "-2+3", "@SUM(A1)", "\tx", "1/6", "\uff1d1"])
def test_what_a_spreadsheet_would_run_or_take_for_a_date_stays_text(text):
    assert safe_cell(text) == f"'{text}"


@pytest.mark.parametrize("value", [-1, "+1", "-0.5", "-0,5", 0.25, "12.5%", "T-34/85", "'1/6", ""])
def test_numbers_and_plain_text_are_left_alone(value):
    assert safe_cell(value) == str(value)


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("x;=1+1;", "x;'=1+1;"),
        ('x; "@A1', "x;' \"@A1"),
        ("x\t+A1\n-A1", "x\t'+A1\n'-A1"),
        ("1-1", "'1-1"),
        ("8/3/2", "'8/3/2"),
        ("a; b", "a; b"),
    ],
)
def test_no_other_separator_frees_a_formula_and_a_second_run_adds_nothing(text, written):
    assert safe_cell(text) == safe_cell(written) == written
