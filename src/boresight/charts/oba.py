"""Each nationality's Draw Pile (C1.211), Accuracy (C1.3) and, where the rules give it, radio (C1.2)."""

import msgspec

from boresight.charts import load
from boresight.charts.terms import Nationality
from boresight.core.dates import Date
from boresight.core.errors import InvalidError

Month = tuple[int, int]


class PileRow(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    rule: str
    black: int
    red: int
    confirmed: bool = False
    since: Month | None = None
    plentiful: tuple[Month, ...] | None = None
    proviso: str | None = None

    def assumes_plentiful(self, date: Date | None) -> bool:
        if not self.plentiful:
            return self.plentiful is not None
        first, (last_year, last_month) = self.plentiful
        return _reached(date, first) and not _reached(date, (last_year, last_month + 1))


_CHART = load("oba")
_PILES = msgspec.convert(_CHART["pile"], dict[Nationality, list[PileRow]])


def national_pile(nationality: Nationality, date: Date | None) -> PileRow | None:
    rows = [row for row in _PILES.get(nationality, ()) if _reached(date, row.since)]
    return rows[-1] if rows else None


def national_accuracy(nationality: Nationality) -> int | None:
    return next((number for number in (1, 2) if nationality in _CHART["accuracy"][str(number)]), None)


def russian_contact(date: Date | None) -> int:
    rows = _CHART["russian_radio"]["contact"]
    return max(int(row["value"]) for row in rows if _reached(date, row.get("since")))


def _reached(date: Date | None, month: Month | None) -> bool:
    if month is None:
        return True
    if date is None:
        raise InvalidError("the scenario's date matters here; give it as in 1944-06", field="date")
    return date.reached(*month)
