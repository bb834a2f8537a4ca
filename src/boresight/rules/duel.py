"""Gun Duels (C2.2401): who may declare one, and who fires first."""

from typing import Literal

from msgspec.structs import replace

from boresight.model.combatant import Combatant
from boresight.model.guns import parse_gun
from boresight.model.numbers import Modifier
from boresight.model.situation import Situation
from boresight.rules.legality import forbid
from boresight.rules.plan import Plan
from boresight.rules.to_hit import applied
from boresight.rules.to_hit.acquisition import acquired
from boresight.rules.to_hit.firer_cases import GYROSTABILIZER, LOWER_DIE_TWICE, firer_cases

First = Literal["attacker", "defender", "lower_roll"]


def check_duel(attacker: Combatant, defender: Combatant) -> None:
    forbid(not (attacker.hull or attacker.crew.passenger), "only a vehicle can declare a Gun Duel", "C2.2401")
    forbid(defender.cover.concealed, "no Gun Duel can be declared against a concealed DEFENDER", "C2.2401")
    forbid(attacker.aim.hexspines, "a vehicle that must change its CA cannot declare a Gun Duel", "C2.2401")


def duel_modifiers(plan: Plan, *, renewed: bool) -> list[Modifier]:
    """Firer-based DRM and Acquisition, less the Motion part of Case C4; in a renewed duel, ROF too."""
    shot = plan.shot
    ranked = shot if plan.declared.target_type else _as_ordnance(shot)
    cases = applied(
        [*firer_cases(ranked), acquired(shot, plan.declared, shot.target, shot.firer.aim.acquisition)]
    )
    modifiers = [case for case in cases if case not in (GYROSTABILIZER, LOWER_DIE_TWICE)]
    if renewed and shot.weapon.rof:
        modifiers.append(Modifier("C2.2401", "printed ROF, in a renewed duel", -shot.weapon.rof))
    return modifiers


def _as_ordnance(shot: Situation) -> Situation:
    """How fire with no To Hit DR is ranked: it pays Case A only on a vehicle, and is NT outside a turret."""
    firer, weapon = shot.firer, shot.weapon
    if not firer.hull:
        return replace(shot, firer=replace(firer, aim=replace(firer.aim, hexspines=0)))
    if weapon.gun.name not in ("AAMG", "BMG"):
        return shot
    hexspines = firer.aim.hexspines if weapon.gun.name == "BMG" or firer.aim.turned == "hull" else 0
    aim = replace(firer.aim, hexspines=hexspines, stabilized=False)
    bow = replace(weapon, gun=parse_gun("BMG"), mount="NT")
    return replace(shot, firer=replace(firer, aim=aim), weapon=bow)


def first_to_fire(attacker_drm: int, defender_drm: int) -> First:
    return (
        "lower_roll"
        if attacker_drm == defender_drm
        else "attacker"
        if attacker_drm < defender_drm
        else "defender"
    )


def as_faced(defender: Combatant, first: First) -> Combatant:
    """The DEFENDER as the ATTACKER's shot finds it: already turned, unless that shot comes first."""
    hull = defender.hull
    if not defender.aim.hexspines or (hull and first == "attacker"):
        return defender
    if hull is None:
        # Nothing about where the gunshield points is assumed any more.
        defender = replace(
            defender, assumed=tuple(line for line in defender.assumed if "gunshield" not in line)
        )
        return replace(
            defender, cover=replace(defender.cover, facing="side" if first == "attacker" else "front")
        )
    defender = replace(defender, hull=replace(hull, turret_facing="front"))
    return replace(defender, cover=replace(defender.cover, facing="front")) if defender.pivots else defender
