"""Shots in the Movement Phase are paid for in the mover's MP (C2.24, C6.17)."""

from msgspec.structs import replace

from boresight.core.errors import IllegalError
from boresight.model.actions import Fire
from boresight.model.combatant import Combatant
from boresight.model.game import Watch
from boresight.rules.legality import forbid
from boresight.rules.movement import is_moving_target

# C6.11, C6.12: the least MP in LOS that escape Case J2, and then Case J1.
_MP_TO_ESCAPE = (3.5, 1.5)
# C5.33: any more than three are all one to a Bounding First Firer.
_LONG_ENOUGH = 4


def first_fire(watch: Watch | None, action: Fire, target: Combatant) -> tuple[float | None, Watch | None]:
    """The target's MP in LOS at this shot, and the count that the shot leaves. Raises if no MP is left.

    The shot waits for just enough MP to get the DRM that all of them would give, unless it is to `spread_mp`.
    """
    moving = is_moving_target(target.movement)
    if watch is None or watch.on != action.target:
        seen = target.facts.mp_in_los if action.mp_in_los is None else action.mp_in_los
        here = seen if target.facts.mp_in_location is None else target.facts.mp_in_location
        if here is None:
            return None, None
        watch = Watch(
            on=action.target,
            seen=seen,
            spare=here if seen is None or not moving else min(here, seen),
            fresh=True,
        )
    elif action.mp_in_los is not None:
        watch = replace(watch, seen=action.mp_in_los)
    assert watch.spare is not None
    forbid(
        watch.spare < 1 and not watch.fresh,
        "this weapon has had a shot for every MP or MF that the target has spent here",
        "C6.17",
    )
    seen, used = watch.seen, min(1, watch.spare)
    if seen is not None and moving:
        earlier = max(seen - watch.spare, 0)
        wanted = 0 if action.spread_mp else next((least for least in _MP_TO_ESCAPE if seen > least - 0.5), 0)
        used = min(max(wanted - earlier, 1), watch.spare)
        seen = min(earlier + used, seen)
    return seen, replace(watch, spare=watch.spare - used, fresh=False)


def first_fire_schedule(action: Fire, target: Combatant) -> list[float | None] | None:
    """The target's MP in LOS at each shot that one weapon could take, or None if nothing limits them."""
    seen, watch = first_fire(None, action, target)
    schedule = [seen]
    while watch:
        try:
            seen, watch = first_fire(watch, action, target)
        except IllegalError:
            return schedule
        schedule.append(seen)
    return None


def bounding_fire(watch: Watch | None, action: Fire, firer: Combatant) -> tuple[float | None, Watch]:
    """The firer's own MP in LOS at this shot, and the count that the shot leaves."""
    if watch:
        forbid((watch.spare or 0) < 1, "a Bounding First Firer must spend an MP between shots", "C2.24")
    seen = action.mp_in_los
    if seen is None:
        seen = watch.seen if watch and watch.on == action.target else firer.facts.mp_in_los
    return seen, Watch(on=action.target, seen=seen and min(seen, _LONG_ENOUGH), spare=0)


def after_own_mp(watch: Watch, mp: float) -> Watch:
    seen = None if watch.seen is None else min(watch.seen + mp, _LONG_ENOUGH)
    return replace(watch, seen=seen, spare=min((watch.spare or 0) + mp, 1))


def after_targets_mp(watch: Watch, mp: float, *, afresh: bool) -> Watch:
    """`afresh` is for MP spent in a new Location, or in turning to a new Target Facing."""
    seen = None if watch.seen is None else watch.seen + mp
    return replace(
        watch, seen=seen, spare=mp if afresh else (watch.spare or 0) + mp, fresh=afresh or watch.fresh
    )
