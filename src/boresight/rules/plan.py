"""From a situation to an attack: legality, declaration, and each unit's To Hit numbers and effect."""

from msgspec.structs import replace

from boresight.rules.cover import Approach, Shelter, approach, is_sealed, shelter
from boresight.rules.declaration import declare
from boresight.rules.effects.blasts import direct_blast, ordnance_blast
from boresight.rules.effects.effect import Effect, IftEffect
from boresight.rules.effects.on_ift import ift_effect
from boresight.rules.effects.smoke import smoke_effect
from boresight.rules.effects.to_kill import DELIBERATE_IMMOBILIZATION, to_kill_effect
from boresight.rules.firing import weapon_test
from boresight.rules.legality import check_shot, forbid
from boresight.rules.legality.reach import out_of_elevation
from boresight.rules.movement import draws_first_fire
from boresight.rules.numbers import Note, total
from boresight.rules.shot import SMOKE, Declaration, Shot
from boresight.rules.to_hit import ToHit, to_hit
from boresight.rules.to_hit.roll import ATTACKED, IMMUNE, HitTest, NoTest
from boresight.rules.to_hit.target_cases import hindrances
from boresight.rules.volley import Part, Volley
from boresight.units.unit import Unit
from boresight.values import Value


class Exposure(Value, frozen=True):
    """One unit under the attack, with the steps that explain its `Part`."""

    unit: Unit
    cover: Shelter
    to_hit: ToHit | None
    effect: Effect | None
    immune: Note | None = None


class Plan(Value, frozen=True):
    shot: Shot
    declared: Declaration
    exposures: tuple[Exposure, ...]
    volley: Volley


def plan_shot(shot: Shot) -> Plan:
    """Raises if the rules forbid the shot."""
    check_shot(shot)
    declared = declare(shot)
    exposures = [_exposure(shot, declared, index, unit) for index, unit in enumerate(shot.units)]
    if shot.others:
        exposures = _with_unseen(shot, declared, exposures)
    parts = tuple(map(part_of, exposures, map(_test, exposures)))
    volley = Volley(
        weapon_test(shot, declared), parts, declared.target_type is None, shot.weapon.is_panzerfaust
    )
    return Plan(shot, declared, tuple(exposures), volley)


def _test(exposure: Exposure) -> HitTest | NoTest:
    return IMMUNE if exposure.immune else exposure.to_hit.test if exposure.to_hit else ATTACKED


def part_of(exposure: Exposure, test: HitTest | NoTest) -> Part:
    unit, effect = exposure.unit, exposure.effect
    most = effect.most_vehicles if isinstance(effect, IftEffect) else None
    return Part(test, effect.resolution if effect else None, location_of(unit), unit.hull is None, most)


def location_of(unit: Unit) -> int:
    """A number for each Location of the hex: each level is one, and a pillbox another."""
    return 2 * unit.cover.level + ("pillbox" in unit.cover.tags)


def _exposure(shot: Shot, declared: Declaration, index: int, unit: Unit) -> Exposure:
    way = approach(shot, unit, ordnance=declared.target_type is not None)
    cover = shelter(unit, way)
    # B.10: enough Hindrance blocks the LOS.
    if total(hindrances(shot, cover)) >= 6:
        forbid(index == declared.aimed_at, "Hindrances of +6 or more block the LOS", "B.10")
        unit = replace(unit, in_los=False)
    numbers = to_hit(shot, declared, declared.target_type, unit, cover) if declared.target_type else None
    if shot.others and index != declared.aimed_at and (immune := _immunity(shot, declared, unit, way)):
        return Exposure(unit, cover, numbers, None, immune)
    return Exposure(unit, cover, numbers, effect_of(shot, declared, unit, way, cover))


def effect_of(shot: Shot, declared: Declaration, unit: Unit, way: Approach, cover: Shelter) -> Effect:
    if declared.target_type is None:
        return ift_effect(direct_blast(shot, declared, unit, way, cover), unit)
    if declared.ammo in SMOKE:
        return smoke_effect(declared.ammo, unit, way, full_strength=shot.phase == "prep")
    if shot.deliberate_immobilization:
        return DELIBERATE_IMMOBILIZATION
    if declared.target_type == "vehicle" and unit.hull:
        return to_kill_effect(shot, declared.ammo, unit, unit.hull, way, cover)
    return ift_effect(ordnance_blast(shot, declared, unit, way, cover), unit)


def _immunity(shot: Shot, declared: Declaration, unit: Unit, way: Approach) -> Note | None:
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


def _with_unseen(shot: Shot, declared: Declaration, exposures: list[Exposure]) -> list[Exposure]:
    """Those who are hit whenever somebody else is."""
    seen = [
        each.to_hit
        for index, each in enumerate(exposures)
        if each.to_hit and not each.immune and (not index or (each.unit.in_los and not each.unit.friendly))
    ]
    seen.sort(key=lambda numbers: numbers.test.drm.value)

    def shared(index: int, exposure: Exposure) -> Exposure:
        if seen and _in_the_cloud(declared, exposure.unit):
            return replace(exposure, to_hit=seen[0])
        # C3.33: a mortar hits those it cannot see when it hits the hardest of the enemies that it can.
        unseen = shot.weapon.role == "mortar" and index and not exposure.unit.in_los
        return replace(exposure, to_hit=seen[-1]) if unseen else exposure

    return [shared(index, exposure) for index, exposure in enumerate(exposures)]


def _in_the_cloud(declared: Declaration, unit: Unit) -> bool:
    """A24.31, C8.52: WP lands at ground level, on everyone there."""
    return declared.ammo == "wp" and not unit.cover.upstairs
