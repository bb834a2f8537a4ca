"""A question's unit, with its name looked up in the catalogue."""

from boresight.core.dates import Date
from boresight.core.errors import InvalidError
from boresight.model.combatant import Combatant
from boresight.model.counter import Counter
from boresight.model.unit import Unit
from boresight.rules.units.assembly import assemble


def build_unit(
    spec: Unit, field: str, date: Date | None, *, firing: bool = False, level: int = 0
) -> Combatant:
    return assemble(spec, counter_of(spec, field, date), field, date, firing, level)


def counter_of(spec: Unit, field: str, date: Date | None) -> Counter | None:
    if spec.unit is None:
        return spec.counter
    if spec.counter:
        raise InvalidError("give a unit's name or its counter, not both", field=f"{field}.counter")
    # Most shots name no unit, and need not pay for loading the catalogue.
    from boresight.formats.units.catalogue import find_counter

    return find_counter(spec.unit, spec.nationality, date, f"{field}.unit")
