"""Which of the open points a shot rests on, so that its answer can say which reading it took."""

from collections.abc import Iterator
from functools import lru_cache

from boresight.model.context import Rulings
from boresight.model.facts import facts_of
from boresight.rules.cover import in_close_terrain, terrain_effects, wall_tem
from boresight.rules.effects.attacks import IndirectAttack
from boresight.rules.effects.effect import IftEffect
from boresight.rules.plan import Plan, UnderFire
from boresight.rules.to_hit.firer_cases import is_bounding, is_underway
from boresight.rules.to_hit.roll import NORMAL


def rulings_taken(plan: Plan) -> list[str]:
    """A line for each ruling whose other reading could change this shot."""
    shot, names = plan.shot, []
    if (
        plan.declared.target_type
        and in_close_terrain(shot.firer)
        and (is_bounding(shot) or is_underway(shot))
    ):
        names.append("case_b_in_case_c")
    for attacked in plan.under_fire:
        if plan.declared.ammo == "heat" and attacked.unit.kind == "infantry":
            names += ["heat_overlooked_wall"] * (wall_tem(attacked.unit, attacked.way) == 0)
        if not attacked.immune:
            names += at_stake(attacked)
    return [taken(name, shot.context.rulings) for name in dict.fromkeys(names)] if names else []


def at_stake(attacked: UnderFire) -> Iterator[str]:
    """The rulings that bear on what an attack does to this unit."""
    unit, steps, effect = attacked.unit, attacked.to_hit, attacked.effect
    if steps and steps.test.critical in ("infantry", "infantry_one") and steps.test.only_lowest_hits:
        yield "infantry_lowest_roll"
    if effect is None or effect.resolution.to_kill or unit.kind == "infantry":
        return
    if unit.kind == "gun":
        smaller_tem = attacked.cover.protection and attacked.cover.protection.value < 2
        if (
            isinstance(effect, IftEffect)
            and smaller_tem
            and attacked.cover.protection in effect.normal.modifiers
        ):
            yield from ["gunshield_or_tem"] * (
                unit.cover.gunshield and attacked.sight.facings.hull == "front"
            )
        return
    if isinstance(effect.resolution.attack(NORMAL), IndirectAttack):
        yield "ift_dud"
    elif steps and unit.armor and isinstance(effect, IftEffect) and effect.critical is None:
        yield "ce_afv_critical"
    if unit.armor and unit.crew.at_risk and terrain_effects(unit, attacked.way, crew=True).protection:
        yield "ce_and_tem"


@lru_cache(maxsize=256)
def taken(name: str, rulings: Rulings) -> str:
    fact = facts_of(Rulings)[name]
    rule = fact.meaning[fact.meaning.rindex("(") :]
    return (
        f"{fact.label[0].lower()}{fact.label[1:]} follows the ruling {name}={getattr(rulings, name)} {rule}"
    )
