import pytest

from boresight.core.dates import Date, parse_date
from boresight.core.errors import InvalidError


@pytest.mark.parametrize(
    "typed",
    [
        "1944-06",
        "6/44",
        "Jun 44",
        "Jun-44",
        "June 1944",
        "1944-06-06",
        "6 June '44",
        "25.6.1944",
        "1944-06-06 00:00:00",
    ],
)
def test_june_1944(typed):
    assert parse_date(typed) == Date(1944, 6)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("6/7/44", "either number could be the month"),
        ("13/44", "not a date"),
        ("2044-06", "from 1914 to 1959"),
    ],
)
def test_a_doubtful_date_is_refused(typed, cause):
    with pytest.raises(InvalidError, match=cause):
        parse_date(typed)


def test_a_bare_year_serves_until_the_month_matters():
    assert Date(1944).reached(1943, 10)
    with pytest.raises(InvalidError, match="the month matters"):
        Date(1944).reached(1944, 6)


@pytest.mark.parametrize(("text", "month"), [("Okt-44", 10), ("août-44", 8), ("Mär 44", 3), ("juil.-44", 7)])
def test_a_spreadsheet_may_name_the_month_in_its_own_language(text, month):
    assert parse_date(text) == Date(1944, month)
