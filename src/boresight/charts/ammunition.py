"""When Special Ammunition first reaches an army (C8.12, C8.3)."""

from typing import NamedTuple

from boresight.charts.terms import Ammo, Nationality


class Arrival(NamedTuple):
    month: tuple[int, int]
    rule: str


# By the army that fires it.
_HEAT: dict[Nationality | None, Arrival] = {
    "german": Arrival((1942, 5), "C8.3"),
    "american": Arrival((1943, 1), "C8.3"),
    "british": Arrival((1943, 1), "C8.3"),
    "russian": Arrival((1943, 1), "C8.3"),
    "axis_minor": Arrival((1943, 1), "C8.3"),  # and A25.83
}
# By the nation that built the Gun. A counter prints only the year.
_SHOT: dict[tuple[Ammo, Nationality | None, str], Arrival] = {
    ("apcr", "american", "76L"): Arrival((1944, 8), "C8.12"),
    ("apcr", "american", "90L"): Arrival((1945, 1), "C8.12"),
    ("apds", "british", "57L"): Arrival((1944, 6), "C8.12"),
    ("apds", "british", "76LL"): Arrival((1944, 9), "C8.12"),
}


def arrival(ammo: Ammo, gun: str, user: Nationality | None, maker: Nationality | None) -> Arrival | None:
    """The first month in which this Gun can have this ammunition, where the rules set one."""
    return _HEAT.get(user) if ammo == "heat" else _SHOT.get((ammo, maker or user, gun))
