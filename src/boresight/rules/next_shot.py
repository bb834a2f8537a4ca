"""What carries from one shot to the next (C2.24, C5.12, C5.6, C6.17, C8.9)."""

from msgspec.structs import replace

from boresight.core.errors import IllegalError
from boresight.model.combatant import Combatant
from boresight.model.numbers import Modifier
from boresight.model.situation import Declaration, Situation
from boresight.rules.effects.condition import Condition
from boresight.rules.firing import has_conditional_rof
from boresight.rules.legality import check_intensive_fire
from boresight.rules.movement import is_moving_target
from boresight.rules.plan import Plan, plan_shot
from boresight.rules.to_hit.acquisition import bore_sighting

# C6.11, C6.12: the least MP in LOS that escape Case J2, and then Case J1.
_MP_TO_ESCAPE = (3.5, 1.5)


def may_intensive_fire(shot: Situation, declared: Declaration) -> bool:
    """Whether one more shot can be had by Intensive Fire, once this one has used up the ROF."""
    if shot.intensive_fire or declared.ammo == "ife" or (has_conditional_rof(shot) and not shot.weapon.rof):
        return False
    if shot.phase == "defensive_final":
        return False  # A3.4: it is now marked Final Fire, which bars Intensive Fire (C5.6).
    try:
        check_intensive_fire(shot)
    except IllegalError:
        return False
    return True


def fallback_shots(shot: Situation) -> tuple[Situation, Situation]:
    """C8.9: the same shot with ordinary ammunition; failing that, any ordinary shot."""
    plain = replace(shot, ammo=None)
    return plain, replace(plain, target_type=None, deliberate_immobilization=False)


def fallback_plan(shot: Situation) -> Plan | None:
    for attempt in fallback_shots(shot):
        try:
            return plan_shot(attempt)
        except IllegalError:
            continue
    return None


def having_turned(shot: Situation) -> Situation:
    """C5.12: once it has fired, the weapon points the right way."""
    aim = shot.firer.aim
    if not aim.hexspines:
        return shot
    sighted = isinstance(bore_sighting(shot, shot.target), Modifier)
    aim = replace(aim, hexspines=0, turret_hexspines=0, bore_sighted=sighted)
    return replace(shot, firer=replace(shot.firer, aim=aim))


def first_fire_schedule(shot: Situation, *, spread: bool) -> list[float | None] | None:
    """C6.17: the target's MP in LOS at each shot allowed, or None if nothing limits them.

    The first shot waits for just enough MP to get the DRM that all of them would give, unless
    the firer chooses to `spread` its shots, one for each MP from the first.
    """
    seen, here = shot.target.movement.mp_in_los, shot.target.movement.mp_in_location
    here = seen if here is None else here
    if shot.phase != "defensive_first" or here is None:
        return None
    if seen is None or not is_moving_target(shot.target.movement):
        return [seen] * max(int(here), 1)
    here = min(here, seen)
    earlier = seen - here
    wanted = 0 if spread else next((least for least in _MP_TO_ESCAPE if seen > least - 0.5), 0)
    first = min(max(wanted - earlier, 1), here)
    return [earlier + first + later for later in range(1 + int(here - first))]


def seen_for(unit: Combatant, mp: float | None) -> Combatant:
    return (
        unit
        if mp == unit.movement.mp_in_los
        else replace(unit, movement=replace(unit.movement, mp_in_los=mp))
    )


def as_left(unit: Combatant, condition: Condition) -> Combatant:
    """The unit as earlier fire has left it."""
    if condition.halted and unit.movement.motion != "stopped":
        # C.8: one that was in Motion this turn stays a moving target.
        moves = unit.movement.moves | {"began_in_motion" if unit.movement.motion == "motion" else "started"}
        unit = replace(unit, movement=replace(unit.movement, moves=moves, motion="stopped"))
    if condition.immobilized and unit.hull:
        unit = replace(unit, hull=replace(unit.hull, immobilized=True))
    if condition.revealed:
        unit = replace(unit, cover=replace(unit.cover, concealed=False))
    if condition.broken:
        return replace(unit, crew=replace(unit.crew, broken=True, pinned=False))
    if condition.pinned:
        return replace(
            unit,
            crew=replace(unit.crew, pinned=True, buttoned_up=unit.crew.buttoned_up or unit.closed_topped),
        )
    return unit
