"""The course of a fire phase: where the weapon and its target stand, and what each shot makes of that."""

from typing import NamedTuple

from msgspec.structs import replace

from boresight.charts.terms import Ammo, TargetType
from boresight.core import work
from boresight.core.errors import IllegalError, InvalidError, UnsupportedError
from boresight.model.numbers import DRM, total
from boresight.model.situation import SMOKE, Situation
from boresight.rules.attack_numbers import AttackNumbers
from boresight.rules.effects.condition import UNTOUCHED, Condition, victim
from boresight.rules.firing import Firing
from boresight.rules.next_shot import (
    as_left,
    first_fire_schedule,
    having_turned,
    may_intensive_fire,
    seen_for,
)
from boresight.rules.plan import Plan, plan_shot
from boresight.rules.to_hit import applied
from boresight.rules.to_hit.acquisition import acquisition_after, laying
from boresight.rules.to_hit.roll import HitTest


class Tactic(NamedTuple):
    """One way to take a shot. None leaves it to the rules (C.9, C2.21)."""

    ammo: Ammo | None
    target_type: TargetType | None
    deliberate_immobilization: bool = False


class Moment(NamedTuple):
    """The state of affairs before a shot."""

    condition: Condition
    fired: int
    """Shots so far, counted only as far as it matters."""
    held: int
    intensive: bool = False
    low_ammo: bool = False
    spent: frozenset[Ammo] = frozenset()
    after_area: bool = False


class Salvo:
    """A planned shot, ready to be taken at any Acquisition."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.ammo = plan.declared.ammo
        self.smoke = self.ammo in SMOKE
        self.area_only_once = plan.declared.target_type == "area" and plan.shot.weapon.role != "mortar"
        self._volleys = {plan.shot.firer.aim.acquisition: plan.attack}

    def attack(self, held: int) -> AttackNumbers:
        if held not in self._volleys:
            self._volleys[held] = self._relaid(held)
        return self._volleys[held]

    def _relaid(self, held: int) -> AttackNumbers:
        shot, declared, attack = self.plan.shot, self.plan.declared, self.plan.attack
        part = attack.parts[0]
        if not isinstance(part.test, HitTest):
            return attack
        old, new = [
            total(applied(laying(shot, declared, shot.target, each)))
            for each in (shot.firer.aim.acquisition, held)
        ]
        test = replace(part.test, drm=DRM(part.test.drm.value - old + new))
        return replace(attack, parts=(replace(part, test=test), *attack.parts[1:]))


class Course:
    """Plans each shot of the phase when it is first reached.

    `remember` names the damage worth telling apart; forgetting the rest leaves fewer moments to solve.
    """

    def __init__(
        self, shot: Situation, *, one_shot: bool, intensive: bool, spread: bool, remember: frozenset[str]
    ) -> None:
        target = shot.target
        if target.hull is None and target.crew.morale is None:
            raise InvalidError(
                "what becomes of Personnel depends on their Morale Level", field="target.morale"
            )
        self.shot, self.one_shot = shot, one_shot
        # After OVR Prevention that turns on the crew's NMC too (C5.64), which is not followed here.
        self.intensive = intensive and not shot.overrun_prevention
        self.who = victim(target)
        self.schedule = None if one_shot else first_fire_schedule(shot, spread=spread)
        self.start = Moment(UNTOUCHED, 0, shot.firer.aim.acquisition, intensive=shot.intensive_fire)
        # Halting a vehicle matters to the next shot only where it allows Case L (C6.3).
        self._halting_matters = target.movement.motion != "stopped" and shot.range <= 2
        if self._halting_matters:
            remember |= {"immobilized", "shock", "stunned", "broken"}
        # A crew that is pinned, Stunned or Shocked buttons up, and is safe from then on (A7.82, D5.34).
        self._hatch_matters = (
            target.closed_topped and not target.crew.buttoned_up and bool(target.crew.morale)
        )
        self.remember = remember | {"pinned", "shock", "stunned"} if self._hatch_matters else remember
        self._men_matter = target.hull is None and (target.kind == "gun" or bool(target.movement.moves))
        self._target_matters = (
            self._halting_matters or self._hatch_matters or self._men_matter or target.cover.concealed
        )
        aiming = shot.firer.movement.mp_in_los if shot.phase == "bounding_first" else None
        self.counted = len(self.schedule) if self.schedule else 1 if aiming is None else 4
        self._every_shot_alike = not (self.schedule or shot.firer.aim.hexspines or aiming is not None)
        self._salvos: dict[tuple[object, ...], Salvo | None] = {}
        self.objection: IllegalError | None = None

    def salvo(self, moment: Moment, tactic: Tactic) -> Salvo | None:
        """This tactic's shot at this moment, or None if it is not allowed."""
        condition = moment.condition
        if tactic.ammo in moment.spent or (tactic.deliberate_immobilization and condition.immobilized):
            return None
        condition = self._as_it_shows(condition) if self._target_matters else UNTOUCHED
        fired = 0 if self._every_shot_alike else moment.fired
        # D2.321 is the one DRM besides Case N that Acquisition touches.
        held = moment.held if self.shot.firer.aim.bypass_side else self.start.held
        key = (fired, held, moment.intensive, moment.low_ammo, condition, tactic)
        if key not in self._salvos:
            self._salvos[key] = self._planned(
                moment._replace(fired=fired, held=held, condition=condition), tactic
            )
        salvo = self._salvos[key]
        # After another shot, neither SMOKE (C8.6) nor a Gun's turning to the Area Target Type (C3.33).
        if salvo and moment.fired and (salvo.smoke or (salvo.area_only_once and not moment.after_area)):
            return None
        return salvo

    def _as_it_shows(self, condition: Condition) -> Condition:
        """Only what changes the next shot's numbers."""
        halted, men = self._halting_matters and condition.halted, self._men_matter
        shut = self._hatch_matters and (condition.pinned or condition.stunned or condition.shock == "shock")
        if not (halted or men or shut or condition.revealed):
            return UNTOUCHED
        return Condition(
            stunned=halted,
            revealed=condition.revealed,
            broken=men and condition.broken,
            pinned=shut or (men and condition.pinned),
        )

    def _planned(self, moment: Moment, tactic: Tactic) -> Salvo | None:
        work.spend(2)  # Planning a shot takes about twice as long as weighing it.
        shot = having_turned(self.shot) if moment.fired else self.shot
        firer, weapon, target = shot.firer, shot.weapon, shot.target
        if self.schedule:
            target = seen_for(target, self.schedule[moment.fired])
        elif moment.fired and shot.phase == "bounding_first" and firer.movement.mp_in_los is not None:
            firer = seen_for(firer, firer.movement.mp_in_los + moment.fired)  # C2.24: an MP between shots
        if moment.held != firer.aim.acquisition:
            firer = replace(firer, aim=replace(firer.aim, acquisition=moment.held))
        shot = replace(
            shot,
            firer=firer,
            weapon=replace(weapon, low_ammo=True) if moment.low_ammo else weapon,
            target=target if moment.condition is UNTOUCHED else as_left(target, moment.condition),
            ammo=tactic.ammo,
            target_type=tactic.target_type,
            deliberate_immobilization=tactic.deliberate_immobilization,
            intensive_fire=moment.intensive,
        )
        try:
            plan = plan_shot(shot)
        except IllegalError as error:
            self.objection = self.objection or error
            return None
        if shot.others and not self.one_shot and any(part.resolution for part in plan.attack.parts[1:]):
            raise UnsupportedError(
                "a fire phase follows one target; ask about each unit of a stack by itself"
            )
        return Salvo(plan)

    def after(self, moment: Moment, salvo: Salvo, firing: Firing, *, revealed: bool = False) -> Moment | None:
        """The moment that follows this shot, but for the target's condition; None if the weapon is done."""
        spent = moment.spent | {salvo.ammo} if firing.depleted else moment.spent
        if not firing.fired:
            return moment._replace(spent=spent)
        if self.one_shot or firing.broke_down or (self.schedule and moment.fired + 1 == self.counted):
            return None
        if salvo.smoke:
            return None  # Its cloud would hinder the next shot, which is then a question of its own.
        shot, declared = salvo.plan.shot, salvo.plan.declared
        if not (firing.keeps_rof or (self.intensive and may_intensive_fire(shot, declared))):
            return None
        return Moment(
            moment.condition,
            min(moment.fired + 1, self.counted),
            acquisition_after(shot, declared, moment.held, still_concealed=not revealed),
            not firing.keeps_rof,
            moment.low_ammo or firing.trouble == "low_ammo",
            spent,
            salvo.area_only_once,
        )
