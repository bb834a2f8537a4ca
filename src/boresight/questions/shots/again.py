"""`roll.again`: when the weapon can fire next, and what this shot changes in that question."""

from msgspec.structs import replace

from boresight.charts.terms import Ammo
from boresight.core.dice import Dice
from boresight.model import combatant as engine
from boresight.model.unit import Unit
from boresight.questions import plain
from boresight.questions.shots.rolled import Again
from boresight.rules.consequences import is_revealed
from boresight.rules.effects.condition import UNTOUCHED, Condition
from boresight.rules.firing import Firing
from boresight.rules.next_shot import as_left, may_intensive_fire
from boresight.rules.plan import Plan
from boresight.rules.referee import Verdict
from boresight.rules.to_hit.acquisition import acquisition_after


def again(plan: Plan, verdict: Verdict, firer: Unit) -> Again:
    shot, firing, call = plan.shot, verdict.firing, verdict.calls[0]
    assert firing is not None and verdict.first_dice is not None
    depleted = (*(firer.depleted or ()), *([plan.declared.ammo] if firing.depleted else [])) or None
    if not firing.fired:
        return Again("now", shot.intensive_fire, plain(Unit(depleted=depleted)), {})
    revealed, condition = is_revealed(plan.under_fire[0], call), call.condition or UNTOUCHED
    changed = _vehicle if shot.target.hull else _personnel
    target = changed(shot.target, condition)
    if revealed and shot.target.cover.concealed:
        target = replace(target, concealed=False)
    when = _when(plan, firing, verdict.first_dice)
    return Again(
        when, when == "intensive_fire", plain(_firer(plan, firing, depleted, revealed)), plain(target)
    )


def _when(plan: Plan, firing: Firing, dice: Dice) -> str:
    if firing.broke_down:
        return "never" if firing.trouble == "disabled" else "after_repair"
    if firing.keeps_rof:
        return "now"
    able = dice.total < plan.attack.weapon.crew_fails and may_intensive_fire(plan.shot, plan.declared)
    return "intensive_fire" if able else "later"


def _firer(plan: Plan, firing: Firing, depleted: tuple[Ammo, ...] | None, revealed: bool) -> Unit:
    shot, aim = plan.shot, plan.shot.firer.aim
    held = acquisition_after(shot, plan.declared, aim.acquisition, still_concealed=not revealed)
    return Unit(
        acquisition=0 if firing.broke_down else held,
        hexspines=0 if aim.hexspines else None,
        turret_hexspines=0 if aim.turret_hexspines else None,
        bore_sighted=False if aim.bore_sighted and shot.firer.pivots else None,  # C6.43
        low_ammo=firing.trouble == "low_ammo" or None,
        depleted=depleted,
    )


def _vehicle(unit: engine.Combatant, condition: Condition) -> Unit:
    moves = as_left(unit, condition).movement.moves
    # C7.42, D5.34
    buttons_up = unit.armor is not None and (condition.shock == "shock" or condition.stunned)
    return Unit(
        immobilized=condition.immobilized or None,
        motion="stopped" if condition.halted else None,
        moves=tuple(sorted(moves)) if moves != unit.movement.moves else None,
        buttoned_up=buttons_up or None,
        broken=condition.broken or None,
        pinned=False if condition.broken else condition.pinned or None,
    )


def _personnel(unit: engine.Combatant, condition: Condition) -> Unit:
    crew = unit.crew
    left = Unit(
        broken=condition.broken or None, pinned=False if condition.broken else condition.pinned or None
    )
    if condition.destroyed or not condition.reduced or crew.morale is None:
        return left
    # A1.122: a HS is one lower only on its broken side. A17.3: a wounded SMC is so on both.
    left = replace(left, broken_morale=max((crew.broken_morale or crew.morale) - 1, 1))
    if crew.strength == "smc":
        return replace(left, morale=max(crew.morale - 1, 1))
    return replace(left, strength="half_squad")
