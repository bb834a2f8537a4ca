import pytest

from boresight.cli.spreadsheet import safe_cell


@pytest.mark.parametrize("text", ["=1+1", " =A1", "+A1", "-2+3", "@SUM(A1)", "\tx", "1/6", "\uff1d1"])
def test_what_a_spreadsheet_would_run_or_take_for_a_date_stays_text(text):
    assert safe_cell(text) == f"'{text}"


@pytest.mark.parametrize("value", [-1, "+1", "-0.5", "-0,5", 0.25, "12.5%", "T-34/85", "'1/6", ""])
def test_numbers_and_plain_text_are_left_alone(value):
    assert safe_cell(value) == str(value)
