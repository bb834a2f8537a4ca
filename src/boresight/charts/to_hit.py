"""The To Hit Table (C3), its colors (A25) and the LATW's own tables (C13)."""

import msgspec

from boresight.charts import load
from boresight.charts.terms import Color, Nationality, TargetType

_CHART = load("to_hit")
_BASIC: dict[str, dict[str, list[int]]] = _CHART["basic"]


class LatwTable(msgspec.Struct, frozen=True):
    rule: str
    first: tuple[int, int]
    to_hit: tuple[int, ...]
    firepower: int
    breakdown: int | None = None
    x_number: int | None = None
    wp: int | None = None


LATW_TABLES = msgspec.convert(_CHART["latw"], dict[str, LatwTable])


def basic_to_hit(target_type: TargetType, color: Color, hexes: int) -> int:
    return _BASIC[target_type][color][min(max(hexes - 1, 0) // 6, 9)]


def national_color(nationality: Nationality) -> Color | None:
    if nationality in _CHART["color"]["black"]:
        return "black"
    return "red" if nationality in _CHART["color"]["red"] else None
