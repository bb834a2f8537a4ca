"""The men in a vehicle: their exposure (D5.3), their survival (D5.6) and the end of a Shock (C7.42)."""

from msgspec.structs import replace

from boresight.charts.terms import Nationality
from boresight.core.dice import Rolls
from boresight.model.combatant import Combatant

CE_DRM = 2  # D5.31

_ELITE_OF_SEVEN: tuple[Nationality, ...] = ("american", "italian", "axis_minor", "chinese", "partisan")
_FIRST_LINE_MORALE: dict[Nationality | None, int] = {"american": 6, "finnish": 8}


def has_crew_at_risk(unit: Combatant) -> bool:
    """A bare truck has only a driver (D5.1); a Morale Level says that someone rides in it."""
    return unit.armor is not None or unit.weapon is not None or unit.crew.morale is not None


def stun_recalls(unit: Combatant) -> bool:
    """D5.341, D5.342: a Stun is a Recall for a one-man turret, and the second time."""
    return unit.crew.stunned or bool(unit.hull and unit.hull.mount == "1MT")


def with_usual_morale(unit: Combatant) -> tuple[Combatant, list[str]]:
    """The unit with a Morale Level for its crew, if none was given, and the line that says so."""
    if unit.crew.morale is not None or unit.kind == "infantry":
        return unit, []
    morale = _usual_morale(unit)
    assumed = f"the crew of {unit.name or unit.field} has a Morale Level of {morale}"
    return replace(unit, crew=replace(unit.crew, morale=morale)), [assumed]


def _usual_morale(unit: Combatant) -> int:
    """A1.123, D5.1: that of the nation's elite, but of its 1st Line in an unarmored vehicle."""
    if unit.hull and unit.crew.inexperienced:
        return 6  # D3.45
    if unit.hull and not unit.armor:
        return _FIRST_LINE_MORALE.get(unit.nationality, 7)
    return 7 if unit.nationality in _ELITE_OF_SEVEN else 8


def crew_survives(cs: int, shaken: bool, rolls: Rolls) -> bool:
    return rolls.dice("crew_survival", "D5.6").total + shaken <= cs


def shock_ends_as_wreck(rolls: Rolls) -> bool:
    """Two recovery dr, a Rally Phase apart."""
    return rolls.die("shock_recovery", "C7.42") > 2 and rolls.die("unconfirmed_kill", "C7.42") > 3
