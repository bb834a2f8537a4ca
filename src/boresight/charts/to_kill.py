"""The To Kill Tables (C7.31-.34), their range rows (C7.24) and the Armor Factors (C7.11)."""

from bisect import bisect_left, bisect_right

from boresight.charts import load
from boresight.charts.terms import Ammo, Nationality

_CHART = load("to_kill")
_BASIC = {
    ammo: {gun: int(number) for number, guns in _CHART[ammo]["by_basic_tk"].items() for gun in guns}
    for ammo in ("ap", "apcr", "apds", "heat")
}
_NATIONAL = {(ammo, entry.split()[0]) for ammo, table in _BASIC.items() for entry in table if " " in entry}
_HE: dict[str, list[int]] = _CHART["he"]
_UNARMORED: dict[str, list[int]] = _CHART["ap_unarmored"]
_RANGE: dict[str, list[int]] = _CHART["range"]
_AERIAL: list[int] = _CHART["armor"]["aerial"]

ARMOR_FACTORS: tuple[int, ...] = tuple(_CHART["armor"]["factors"])


def table_rule(ammo: Ammo) -> str:
    return str(_CHART[ammo]["rule"])


def basic_to_kill(ammo: Ammo, gun: str, nationality: Nationality | None) -> int | None:
    """The listed Basic TK#, or None where the table has no such weapon."""
    table = _BASIC[ammo]
    return table.get(f"{gun} {nationality}") or table.get(gun)


def varies_by_nationality(ammo: Ammo, gun: str) -> bool:
    return (ammo, gun) in _NATIONAL


def he_to_kill(caliber: float, *, armored: bool) -> int | None:
    column = bisect_right(_HE["caliber"], caliber) - 1
    return _HE["armored" if armored else "unarmored"][column] if column >= 0 else None


def ap_against_unarmored(caliber: float) -> int:
    return _UNARMORED["final_tk"][bisect_right(_UNARMORED["caliber"], caliber) - 1]


def range_effect(ammo: Ammo, caliber: float, hexes: int) -> int | None:
    """To Kill Case D, or None past the round's last band."""
    if ammo == "ap":
        row = _RANGE["ap_small" if caliber < 37 else "ap_medium" if caliber <= 57 else "ap_large"]
    else:
        row = _RANGE["apds" if ammo == "apds" else "apcr_small" if caliber <= 57 else "apcr_large"]
    band = bisect_left(_RANGE["up_to"], hexes)
    return row[band] if band < len(row) else None


def aerial_armor(worst_factor: int) -> int:
    # No listed AFV has a worst AF past the chart's last entry.
    return _AERIAL[min(bisect_right(ARMOR_FACTORS, worst_factor), len(_AERIAL)) - 1]
