"""The Infantry Fire Table (A7)."""

from bisect import bisect_right

from boresight.charts import load

_CHART = load("ift")
_COLUMN = {int(firepower): column for firepower, column in _CHART["column"].items()}
_RESULTS: dict[int, list[str]] = {
    firepower: column["results"].split() for firepower, column in _COLUMN.items()
}
_CALIBERS = [column["caliber"] for column in _COLUMN.values()]

COLUMNS = tuple(_COLUMN)
CANISTER: dict[float, int] = {
    int(size): firepower for size, firepower in _CHART["canister"]["firepower"].items()
}

# Every result, worst for the target first.
SEVERITY = (
    *(f"{count}KIA" for count in range(7, 0, -1)),
    *(f"K/{count}" for count in range(4, 0, -1)),
    *(f"{count}MC" for count in range(4, 0, -1)),
    *("NMC", "PTC", "none"),
)


def column_for(firepower: float) -> int:
    """The highest column that this FP reaches; 0 below the first."""
    return COLUMNS[bisect_right(COLUMNS, firepower) - 1] if firepower >= 1 else 0


def he_firepower(caliber: float) -> int:
    """C.6: the highest column whose caliber the weapon reaches; 0 below the first."""
    return COLUMNS[bisect_right(_CALIBERS, caliber) - 1] if caliber >= _CALIBERS[0] else 0


def shifted(column: int, steps: int) -> int:
    """The column `steps` to the right, or to the left if negative; 0 off the left edge."""
    index = COLUMNS.index(column) + steps if column else -1
    return COLUMNS[min(index, len(COLUMNS) - 1)] if index >= 0 else 0


def result(column: int, final_dr: int) -> str:
    results = _RESULTS.get(column, ())
    index = max(final_dr, 0)
    return results[index] if index < len(results) else "none"


def kia_count(ift_result: str) -> int:
    """The number in a #KIA; 0 for any other result."""
    return int(ift_result[0]) if ift_result.endswith("KIA") else 0


def k_number(column: int) -> int:
    """The Final DR that gives this column's K/#."""
    return kia_count(_RESULTS[column][0])


def vehicle_line(column: int) -> int:
    return int(_COLUMN[column]["vehicle_line"])
