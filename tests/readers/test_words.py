import pytest

from boresight.core.errors import InvalidError
from boresight.core.words import read_name, read_number, read_whole_number, read_yes_no


@pytest.mark.parametrize(
    ("typed", "number"),
    [("6.0", 6), (" +1 ", 1), ("−1", -1), ("3½", 3.5), ("3 1/2", 3.5), ("½", 0.5), ("3,5", 3.5)],
)
def test_numbers(typed, number):
    assert read_number(typed, "range") == number


@pytest.mark.parametrize("typed", ["", "six", "1e3", "1,000", "31/2", "6.5", "nan", True, float("inf")])
def test_what_is_not_plainly_a_whole_number_is_refused(typed):
    with pytest.raises(InvalidError, match="range"):
        read_whole_number(typed, "range")


def test_a_spreadsheets_scientific_format():
    assert read_whole_number("1.40E+01", "range") == 14


def test_yes_and_no():
    assert [read_yes_no(typed, "pinned") for typed in ("yes", " X ", "TRUE", 1, "1.0")] == [True] * 5
    assert [read_yes_no(typed, "pinned") for typed in ("No", "FALSE", 0, "0.0")] == [False] * 4
    with pytest.raises(InvalidError, match="not yes or no"):
        read_yes_no("maybe", "pinned")


def test_names():
    names = ["american", "russian", "axis_minor"]
    assert [read_name(typed, names, "nationality") for typed in ("US", "Soviet", "Axis-Minor")] == names
    with pytest.raises(InvalidError, match="did you mean russian"):
        read_name("rusian", names, "nationality")
