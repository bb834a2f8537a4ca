"""What a result leaves of its target: Morale and Task Checks (A7.3, A7.8, A10.3), Shock and Stun."""

from functools import lru_cache
from typing import Literal, NamedTuple

from boresight.charts.terms import Strength
from boresight.core.dice import Rolls
from boresight.core.values import Value
from boresight.model.combatant import Combatant
from boresight.model.situation import Goal
from boresight.rules.effects.attacks import DESTROYED, NOTHING, VEHICLE_RESULTS, Outcome
from boresight.rules.to_hit.roll import Result

PERSONNEL_ENDS = ("eliminated", "reduced", "broken", "pinned", "none")


class HitEffect(NamedTuple):
    """All that one shot deals to one unit."""

    hit: Result
    outcome: Outcome = NOTHING
    spared: bool = False
    """Random Selection gave the K, the KIA or the harm to a vehicle to another unit."""

    @property
    def result(self) -> str:
        if self.spared and self.outcome.result in VEHICLE_RESULTS:
            return "none"
        # C11.5: a K that passes a Gun by is a Near Miss on it.
        near_miss = self.spared and self.outcome.gun != "none" and self.outcome.result.startswith("K/")
        return self.outcome.crew if near_miss else self.outcome.result

    @property
    def gun(self) -> str:
        return "none" if self.spared else self.outcome.gun


class Condition(NamedTuple):
    """What has become of a unit since the question was asked."""

    destroyed: Literal["burn", "eliminated"] | None = None
    immobilized: bool = False
    shock: Literal["shock", "possible_shock"] | None = None
    stunned: bool = False
    reduced: bool = False
    broken: bool = False
    pinned: bool = False
    revealed: bool = False

    @property
    def end(self) -> str:
        """Its name among the results: the worst that applies."""
        if self.destroyed:
            return self.destroyed
        if self.shock == "shock":
            return "shock_and_immobilized" if self.immobilized else "shock"
        if self.immobilized or self.shock:
            return "immobilized" if self.immobilized else "possible_shock"
        if self.stunned:
            return "stun"
        return "reduced" if self.reduced else "broken" if self.broken else "pinned" if self.pinned else "none"

    @property
    def silenced(self) -> bool:
        """Unable to fire back (C2.2401)."""
        return bool(self.destroyed) or self.shock == "shock" or self.stunned or self.broken

    @property
    def halted(self) -> bool:
        """Of a vehicle: it stops at once."""
        return self.immobilized or self.shock == "shock" or self.stunned or self.broken

    def meets(self, goal: Goal) -> bool:
        if goal == "stop":
            return bool(self.destroyed) or self.immobilized
        return bool(self.destroyed) or (goal == "break" and (self.reduced or self.broken))


UNTOUCHED, ELIMINATED = Condition(), Condition("eliminated")


class Victim(Value, frozen=True, cache_hash=True):
    """All about a unit that its checks depend on."""

    vehicle: bool
    strength: Strength
    morale: int | None
    broken_morale: int | None
    check_drm: int = 0
    broken: bool = False
    pinned: bool = False
    pinnable: bool = True
    concealed: bool = False


@lru_cache(maxsize=4096)
def victim(unit: Combatant, *, morale_change: int = 0) -> Victim:
    crew = unit.crew
    # A7.7: of men in a vehicle, only the exposed crew of one that cannot move is Encircled.
    surrounded = unit.hull is None or (unit.hull.immobilized and not crew.buttoned_up)
    change = morale_change - (crew.encircled and surrounded)
    morale, broken_morale = [
        None if level is None else level + change
        for level in (crew.morale, crew.broken_morale or crew.morale)
    ]
    # A10.22: a leader cannot help himself, so a SMC's modifier is taken to be a better leader's.
    # D3.44: an Armor Leader's does not help his crew's checks.
    drm = crew.stunned if unit.hull else crew.leadership or 0
    pinnable = "fording" not in unit.movement.moves and crew.mounted is None
    return Victim(
        unit.hull is not None,
        crew.strength,
        morale,
        broken_morale,
        drm,
        crew.broken,
        crew.pinned,
        pinnable,
        unit.cover.concealed,
    )


def is_wiped_out(who: Victim, dealt: HitEffect) -> bool:
    """Of Personnel: eliminated with no check, so that no Morale Level is needed to tell."""
    if dealt.spared:
        return False
    few = who.strength in ("half_squad", "crew")
    return dealt.gun == "destroyed" or dealt.result.endswith("KIA") or (few and dealt.result.startswith("K/"))


def befall(who: Victim, before: Condition, dealt: HitEffect, rolls: Rolls) -> Condition:
    """The unit after this blow and the checks that it calls for. Personnel need a Morale Level."""
    if who.vehicle:
        return _vehicle(who, before, dealt, rolls)
    if dealt.result in ("none", "smoke"):
        return before
    if is_wiped_out(who, dealt):
        return ELIMINATED
    after = _personnel(who, before, dealt.result, dealt.spared, dealt.outcome.check_drm, rolls)
    return after._replace(revealed=True) if who.concealed and not after.destroyed else after


def _vehicle(who: Victim, before: Condition, dealt: HitEffect, rolls: Rolls) -> Condition:
    result, after = dealt.result, before
    if result in DESTROYED:
        return Condition("burn") if result == "burn" else ELIMINATED
    if who.concealed and dealt.hit in ("normal", "critical"):
        after = after._replace(revealed=True)  # A12.2
    if result == "immobilized":
        after = after._replace(immobilized=True)
    elif result == "stun":
        after = after._replace(stunned=True)
    elif result == "shock" or (result == "possible_shock" and before.shock != "shock"):
        if result == "shock" or who.morale is None:
            after = after._replace(shock="shock" if result == "shock" else "possible_shock")
        elif fails_task_check(who, "shock_check", "C7.41", rolls):
            after = after._replace(shock="shock")
    if who.morale is None or after.shock == "shock" or after.stunned or after.broken:
        return after
    crew = crew_after(who, dealt.outcome, rolls)
    if crew.destroyed or crew.broken:
        # D5.311: men without the AFV's cover are not Stunned but break, and the vehicle is left without them.
        return after._replace(stunned=True) if dealt.outcome.protected else after._replace(broken=True)
    return after._replace(pinned=True) if crew.pinned else after


def crew_after(who: Victim, outcome: Outcome, rolls: Rolls) -> Condition:
    """A vehicle's crew after the Collateral Attack, told as if it were Infantry."""
    if outcome.crew == "none":
        return UNTOUCHED
    return _personnel(who, UNTOUCHED, outcome.crew, False, outcome.check_drm, rolls)


def fails_task_check(who: Victim, purpose: str, rule: str, rolls: Rolls) -> bool:
    return rolls.dice(purpose, rule).total + who.check_drm > _morale(who, UNTOUCHED)


def _personnel(who: Victim, state: Condition, result: str, spared: bool, drm: int, rolls: Rolls) -> Condition:
    broken = who.broken or state.broken
    if result == "PTC":
        if broken or who.pinned or state.pinned or not who.pinnable:
            return state
        failed = rolls.dice("pin_check", "A7.305").total + who.check_drm > _morale(who, state)
        return state._replace(pinned=True) if failed else state
    if result.endswith("KIA"):
        if not spared:
            return ELIMINATED
        return _reduced(who, state, rolls) if broken else state._replace(broken=True, pinned=False)
    if result.startswith("K/") and not spared:
        state = _reduced(who, state, rolls)
        if who.strength != "squad":
            return state  # A7.302: the MC is for the others, and for a HS just Reduced.
    if state.destroyed:
        return state
    severity = 0 if result == "NMC" else int(result[2] if result.startswith("K/") else result[0])
    return _morale_check(who, state, severity + drm, rolls)


def _morale_check(who: Victim, state: Condition, drm: int, rolls: Rolls) -> Condition:
    broken = who.broken or state.broken
    original = rolls.dice("morale_check", "A10.1").total
    margin = _morale(who, state) - (original + drm + who.check_drm)
    if original == 12:  # A10.31
        return ELIMINATED if broken else _reduced(who, state._replace(broken=True, pinned=False), rolls)
    if margin < 0:
        return _reduced(who, state, rolls) if broken else state._replace(broken=True, pinned=False)
    # A7.8: passing with nothing to spare pins.
    pinned = margin == 0 and who.pinnable and not (broken or who.pinned)
    return state._replace(pinned=True) if pinned else state


def _reduced(who: Victim, state: Condition, rolls: Rolls) -> Condition:
    """Casualty Reduction (A7.302); for a SMC, a wound (A17.11)."""
    if who.strength == "smc":
        survives = rolls.die("wound_severity", "A17.11") + state.reduced <= 4
    else:
        survives = who.strength == "squad" and not state.reduced
    return state._replace(reduced=True) if survives else ELIMINATED


def _morale(who: Victim, state: Condition) -> int:
    broken = who.broken or state.broken
    level = who.broken_morale if broken else who.morale
    assert level is not None
    # A broken HS stands one below its broken squad (A1.122); a wounded SMC one below himself (A17.3).
    return level - (state.reduced and (broken or who.strength == "smc"))
