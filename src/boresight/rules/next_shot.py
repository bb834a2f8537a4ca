"""What carries from one shot to the next (C2.24, C5.12, C5.6, C6.53)."""

from msgspec.structs import replace

from boresight.errors import IllegalError
from boresight.rules.firing import has_conditional_rof
from boresight.rules.legality import check_shot
from boresight.rules.plan import Plan, plan_shot
from boresight.rules.shot import Declaration, Shot


def may_intensive_fire(shot: Shot, declared: Declaration) -> bool:
    """Whether one more shot can be had by Intensive Fire, once this one has used up the ROF."""
    if shot.intensive_fire or declared.ammo == "ife" or (has_conditional_rof(shot) and not shot.weapon.rof):
        return False
    try:
        check_shot(replace(shot, intensive_fire=True))
    except IllegalError:
        return False
    return True


def fallback_plan(shot: Shot) -> Plan | None:
    """C8.9: the same shot with ordinary ammunition, on another Target Type or undeliberately if it must."""
    plain = replace(shot, ammo=None)
    for attempt in (plain, replace(plain, target_type=None, deliberate_immobilization=False)):
        try:
            return plan_shot(attempt)
        except IllegalError:
            continue
    return None
