"""From a situation to an attack: legality, declaration, and each unit's To Hit numbers and effect."""

from msgspec.structs import replace

from boresight.core.values import Value
from boresight.model.combatant import Combatant
from boresight.model.numbers import Note, total
from boresight.model.situation import SMOKE, Declaration, Situation
from boresight.rules.attack_numbers import AttackNumbers, UnitNumbers
from boresight.rules.attacks.ift_fire import ordnance_on_ift, straight_on_ift
from boresight.rules.cover import Approach, TerrainEffects, approach, is_sealed, terrain_effects
from boresight.rules.declaration import declare
from boresight.rules.effects.effect import Effect, IftEffect
from boresight.rules.effects.on_ift import ift_effect
from boresight.rules.effects.smoke import smoke_effect
from boresight.rules.effects.to_kill import DELIBERATE_IMMOBILIZATION, to_kill_effect
from boresight.rules.firing import weapon_test
from boresight.rules.legality import check_shot, forbid
from boresight.rules.legality.reach import out_of_elevation
from boresight.rules.movement import draws_first_fire
from boresight.rules.to_hit import ToHitSteps, to_hit
from boresight.rules.to_hit.roll import ATTACKED, IMMUNE, HitTest, NoTest
from boresight.rules.to_hit.target_cases import hindrances


class UnderFire(Value, frozen=True):
    """One unit under the attack, with the steps that explain its `UnitNumbers`."""

    unit: Combatant
    cover: TerrainEffects
    to_hit: ToHitSteps | None
    effect: Effect | None
    immune: Note | None = None


class Plan(Value, frozen=True):
    shot: Situation
    declared: Declaration
    under_fire: tuple[UnderFire, ...]
    attack: AttackNumbers


def plan_shot(shot: Situation) -> Plan:
    """Raises if the rules forbid the shot."""
    check_shot(shot)
    declared = declare(shot)
    under_fire = [_under_fire(shot, declared, index, unit) for index, unit in enumerate(shot.units)]
    if shot.others:
        under_fire = _with_unseen(shot, declared, under_fire)
    parts = tuple(map(part_of, under_fire, map(_test, under_fire)))
    attack = AttackNumbers(
        weapon_test(shot, declared), parts, declared.target_type is None, shot.weapon.is_panzerfaust
    )
    return Plan(shot, declared, tuple(under_fire), attack)


def _test(attacked: UnderFire) -> HitTest | NoTest:
    return IMMUNE if attacked.immune else attacked.to_hit.test if attacked.to_hit else ATTACKED


def part_of(attacked: UnderFire, test: HitTest | NoTest) -> UnitNumbers:
    unit, effect = attacked.unit, attacked.effect
    most = effect.most_vehicles if isinstance(effect, IftEffect) else None
    return UnitNumbers(
        test, effect.resolution if effect else None, location_of(unit), unit.hull is None, most
    )


def location_of(unit: Combatant) -> int:
    """A number for each Location of the hex: each level is one, and a pillbox another."""
    return 2 * unit.cover.level + ("pillbox" in unit.cover.tags)


def _under_fire(shot: Situation, declared: Declaration, index: int, unit: Combatant) -> UnderFire:
    way = approach(shot, unit, ordnance=declared.target_type is not None)
    cover = terrain_effects(unit, way)
    # B.10: enough Hindrance blocks the LOS.
    if total(hindrances(shot, cover)) >= 6:
        forbid(index == declared.aimed_at, "Hindrances of +6 or more block the LOS", "B.10")
        unit = replace(unit, in_los=False)
    numbers = to_hit(shot, declared, declared.target_type, unit, cover) if declared.target_type else None
    if shot.others and index != declared.aimed_at and (immune := _immunity(shot, declared, unit, way)):
        return UnderFire(unit, cover, numbers, None, immune)
    return UnderFire(unit, cover, numbers, effect_of(shot, declared, unit, way, cover))


def effect_of(
    shot: Situation, declared: Declaration, unit: Combatant, way: Approach, cover: TerrainEffects
) -> Effect:
    if declared.target_type is None:
        return ift_effect(straight_on_ift(shot, declared, unit, way, cover), unit)
    if declared.ammo in SMOKE:
        return smoke_effect(declared.ammo, unit, way, full_strength=shot.phase == "prep")
    if shot.deliberate_immobilization:
        return DELIBERATE_IMMOBILIZATION
    if declared.target_type == "vehicle" and unit.hull:
        return to_kill_effect(shot, declared.ammo, unit, unit.hull, way, cover)
    return ift_effect(ordnance_on_ift(shot, declared, unit, way, cover), unit)


def _immunity(shot: Situation, declared: Declaration, unit: Combatant, way: Approach) -> Note | None:
    """C3.4: why the attack cannot touch this unit, if it cannot."""
    if declared.target_type == "vehicle":
        return Note("C3.31", "the Vehicle Target Type strikes one vehicle alone")
    if shot.phase == "defensive_first" and not draws_first_fire(unit.movement):
        return Note("A8.1", "First Fire affects only those who are moving")
    if not (unit.in_los or shot.weapon.role == "mortar" or _in_the_cloud(declared, unit)):
        return Note("C3.4", "out of LOS")
    if out_of_elevation(shot, unit.cover.level):
        return Note("C2.6", "too close for the difference in level")
    if declared.target_type == "area":
        return None
    if unit.friendly and declared.ammo != "wp":
        return Note("C3.32", "a friendly unit is not attacked")
    if location_of(unit) != location_of(shot.units[declared.aimed_at]):
        return Note("C3.41", "in another Location of the hex")
    if is_sealed(unit, way) and declared.target_type:
        return Note("C3.32", "an AFV is immune on the Infantry Target Type")
    return None


def _with_unseen(shot: Situation, declared: Declaration, under_fire: list[UnderFire]) -> list[UnderFire]:
    """Those who are hit whenever somebody else is."""
    seen = [
        each.to_hit
        for index, each in enumerate(under_fire)
        if each.to_hit and not each.immune and (not index or (each.unit.in_los and not each.unit.friendly))
    ]
    seen.sort(key=lambda numbers: numbers.test.drm.value)

    def shared(index: int, attacked: UnderFire) -> UnderFire:
        if seen and _in_the_cloud(declared, attacked.unit):
            return replace(attacked, to_hit=seen[0])
        # C3.33: a mortar hits those it cannot see when it hits the hardest of the enemies that it can.
        unseen = shot.weapon.role == "mortar" and index and not attacked.unit.in_los
        return replace(attacked, to_hit=seen[-1]) if unseen else attacked

    return [shared(index, attacked) for index, attacked in enumerate(under_fire)]


def _in_the_cloud(declared: Declaration, unit: Combatant) -> bool:
    """A24.31, C8.52: WP lands at ground level, on everyone there."""
    return declared.ammo == "wp" and not unit.cover.upstairs
