"""What must hold of a catalogue entry beyond its types, wherever it was read from."""

from boresight.errors import InvalidError
from boresight.units.counter import Armament, Counter, YearMonth
from boresight.units.guns import parse_gun


def check_counter(counter: Counter) -> Counter:
    """Return the counter, or raise what is wrong with it."""
    if not counter.name.strip() or not counter.id.partition("/")[2]:
        raise InvalidError("a unit needs a name with a letter or a digit in it")
    if counter.kind != "vehicle" and counter.main is None:
        raise InvalidError(f"a {counter.kind} needs its `main` weapon")
    if counter.kind != "vehicle" and counter.armor is not None:
        raise InvalidError("only a vehicle has armor")
    _check_span(counter.first, counter.last)
    for field, weapon in (("main", counter.main), ("secondary", counter.secondary)):
        if weapon is not None:
            _check_weapon(weapon, field)
    return counter


def _check_weapon(weapon: Armament, field: str) -> None:
    parse_gun(weapon.gun, field)
    if weapon.max_range is not None and weapon.min_range > weapon.max_range:
        raise InvalidError("its minimum range is above its maximum", field=field)
    for supply in weapon.supply:
        _check_span(supply.first, supply.last)


def _check_span(first: YearMonth | None, last: YearMonth | None) -> None:
    for date in (first, last):
        if date and not (1 <= date[1] <= 12 and 1800 < date[0] < 2000):
            raise InvalidError("a date is a year and a month from 1 to 12")
    if first and last and first > last:
        raise InvalidError("a period ends before it starts")
