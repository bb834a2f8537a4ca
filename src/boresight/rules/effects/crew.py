"""The men in a vehicle: their exposure (D5.3), their survival (D5.6) and the end of a Shock (C7.42)."""

from boresight.dice import Rolls
from boresight.units.unit import Unit

CE_DRM = 2  # D5.31


def has_crew_at_risk(unit: Unit) -> bool:
    """A bare truck has only a driver (D5.1); a Morale Level says that someone rides in it."""
    return unit.armor is not None or unit.weapon is not None or unit.crew.morale is not None


def crew_survives(cs: int, shaken: bool, rolls: Rolls) -> bool:
    return rolls.dice("crew_survival", "D5.6").total + shaken <= cs


def shock_ends_as_wreck(rolls: Rolls) -> bool:
    """Two recovery dr, a Rally Phase apart."""
    return rolls.die("shock_recovery", "C7.42") > 2 and rolls.die("unconfirmed_kill", "C7.42") > 3
