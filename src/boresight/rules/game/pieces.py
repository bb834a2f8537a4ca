"""A piece with other facts, or as it is when it fires another of its weapons."""

from functools import lru_cache

from msgspec.structs import replace

from boresight.core.dates import Date
from boresight.core.errors import IllegalError, InvalidError
from boresight.model.combatant import Combatant, Weapon
from boresight.model.game import Piece
from boresight.model.unit import FACTS, WeaponName
from boresight.rules.effects.crew import usual_morale
from boresight.rules.units.assembly import restated

# These describe one weapon, and so say nothing of the counter's other.
_OF_ONE_WEAPON = {
    name: None for name, fact in FACTS.items() if (fact.topic, fact.lasts) == ("Weapon", "printed")
}


def with_facts(piece: Piece, date: Date | None, **facts: object) -> Piece:
    unit = restated(piece.unit, piece.counter, date, **facts)
    return piece if unit is piece.unit else replace(piece, unit=unit)


def with_status(piece: Piece, **status: object) -> Piece:
    return replace(piece, status=replace(piece.status, **status))


def weapon_names(piece: Piece) -> list[WeaponName]:
    """The weapons that it has, whatever their state."""
    described = piece.unit.facts.weapon or "main"
    printed = {
        "main": piece.counter and piece.counter.main,
        "secondary": piece.counter and piece.counter.secondary,
    }
    return [
        name for name, _ in piece.weapons() if (piece.unit.weapon if name == described else printed[name])
    ]


def armed(piece: Piece, name: WeaponName, date: Date | None) -> tuple[Combatant, Weapon]:
    """The unit as it fires this weapon, and the weapon. Raises if it has none."""
    unit = piece.unit
    if name != (unit.facts.weapon or "main"):
        if name not in weapon_names(piece):
            raise InvalidError(f"{piece.label} has no {name} weapon", field="weapon")
        unit = restated(unit, piece.counter, date, **_OF_ONE_WEAPON | {"weapon": name})
    if unit.weapon:
        return unit, unit.weapon
    if unit.name:
        raise IllegalError(f"the {unit.name} has no MA that fires as ordnance", rule="C.2")
    raise InvalidError("give the firer a gun, such as 75L, or a unit's name", field=f"{unit.field}.gun")


@lru_cache(maxsize=1024)
def with_usual_morale(unit: Combatant) -> Combatant:
    """A Gun or a crewed vehicle with a Morale Level, which it lists as assumed if none was given."""
    if (
        unit.facts.morale is not None
        or unit.kind == "infantry"
        or (unit.hull and not (unit.armor or unit.weapon))
    ):
        return unit
    morale = usual_morale(unit)
    line = f"the crew of {unit.name or unit.field} has a Morale Level of {morale}"
    return replace(unit, facts=replace(unit.facts, morale=morale), assumed=(*unit.assumed, line))
