"""Whether this Target Type and ammunition may be used against this unit (C3.31-.33, C5.71, C8)."""

from boresight.charts import to_kill
from boresight.charts.terms import AMMO_NAMES, Ammo, TargetType
from boresight.core.errors import IllegalError
from boresight.model.combatant import Combatant
from boresight.model.situation import SMOKE, Situation
from boresight.rules.ammunition import armor_piercing_number
from boresight.rules.cover import approach, is_behind_wall, is_sealed, shows_armor, terrain_effects
from boresight.rules.firing import area_fire_causes, is_pinned
from boresight.rules.legality.forbidding import forbid
from boresight.rules.legality.reach import needs_direction, normal_range
from boresight.rules.to_hit.firer_cases import is_underway

_HEAT_COVER = frozenset({"building", "rubble", "pillbox"})


def check_declared(shot: Situation, ammo: Ammo, target_type: TargetType | None, unit: Combatant) -> None:
    if target_type is None:
        _check_without_to_hit(shot, ammo)
    elif target_type == "area":
        _check_area(shot, ammo)
    else:
        _check_aimed(shot, ammo, target_type, unit)
    if ammo in SMOKE:
        _check_smoke(shot, ammo, unit)
    if shot.underbelly:
        forbid(target_type != "vehicle", "an Underbelly Hit uses the Vehicle Target Type", "D4.3")


def _check_smoke(shot: Situation, ammo: Ammo, unit: Combatant) -> None:
    in_time = ammo == "wp" or shot.phase in ("prep", "defensive_final")
    forbid(not in_time, "Smoke is fired at the start of the PFPh or DFPh", "C8.5")
    forbid(unit.cover.in_marsh, "SMOKE cannot be placed in marsh", "A24.1")


def _check_area(shot: Situation, ammo: Ammo) -> None:
    forbid(shot.weapon.role in ("latw", "atr"), "a LATW cannot use the Area Target Type", "C13.1")
    forbid(ammo not in ("he", *SMOKE), "the Area Target Type is for HE and SMOKE", "C3.33")
    forbid(shot.range == 0, "the Area Target Type cannot be used within the firer's hex", "C3.33")
    forbid(
        shot.phase == "bounding_first" or is_underway(shot),
        "the Area Target Type cannot be used for Bounding First or Motion Fire",
        "C3.33",
    )


def _check_aimed(shot: Situation, ammo: Ammo, target_type: TargetType, unit: Combatant) -> None:
    weapon = shot.weapon
    forbid(weapon.role == "mortar", "a mortar always uses the Area Target Type", "C3.33")
    forbid(ammo in SMOKE and weapon.role != "latw", "SMOKE always uses the Area Target Type", "C3.33")
    if target_type == "vehicle":
        forbid(unit.hull is None, "the Vehicle Target Type needs a vehicle to fire at", "C3.31")
    else:
        _check_at_infantry(shot, ammo, unit)
    if ammo == "heat" and weapon.gun.caliber == 37:
        forbid(shot.range > 9, "37mm HEAT is marked H#[9], which is read as a range of 9", "C2.25")
    if weapon.role == "mg":
        _check_machine_gun(shot, target_type, unit)


def _check_at_infantry(shot: Situation, ammo: Ammo, unit: Combatant) -> None:
    weapon = shot.weapon
    forbid(unit.armor, "an AFV cannot be attacked on the Infantry Target Type", "C3.32")
    forbid(weapon.gun.name == "ATR" and unit.kind != "gun", "only a 20mm ATR has this use", "C13.24")
    too_small = ammo == "ap" and weapon.role == "gun" and weapon.gun.caliber < 20
    forbid(too_small, "15mm AP has no HE Equivalency", "C8.31")
    if ammo == "heat" and unit.kind == "infantry":
        covered = is_behind_wall(unit, approach(shot, unit)) or not _HEAT_COVER.isdisjoint(unit.cover.tags)
        covered = covered and (unit.cover.tem is None or unit.cover.tem > 0)
        forbid(not covered, "HEAT needs Infantry to have wall, building, rubble or pillbox TEM", "C8.31")


def _check_machine_gun(shot: Situation, target_type: TargetType, unit: Combatant) -> None:
    at_armor = target_type == "vehicle" and shows_armor(unit)
    forbid(not at_armor, "an MG makes a To Hit DR only against armor", "A9.6")
    forbid(shot.weapon.secondary, "a vehicle's MG can attack armor only if it is the MA", "D3.54")
    forbid(shot.range > normal_range(shot), "an MG can attack armor only within its Normal Range", "A9.61")
    forbid(needs_direction(shot), "an MG cannot attack armor past 16 hexes", "A9.4")
    # D3.53: in the AFPh a vehicle's MG pays Case B instead of being halved.
    advancing = shot.advancing and not shot.firer.hull
    halved = unit.cover.concealed or area_fire_causes(shot) or is_pinned(shot) or advancing
    forbid(halved, "an MG cannot attack armor when its FP would be halved", "A9.61")


def _check_without_to_hit(shot: Situation, ammo: Ammo) -> None:
    name, rule = AMMO_NAMES[ammo], "C8.4" if ammo == "canister" else "C2.29"
    if shot.weapon.role in ("mg", "atr"):
        name, rule = "fire straight on the IFT", "A7.307"
    forbid(shot.target_type, f"{name} makes no To Hit DR, so it has no Target Type", "C.2")
    safe = all(is_sealed(unit, approach(shot, unit, ordnance=False)) for unit in shot.units)
    forbid(safe, f"{name} cannot harm a buttoned-up AFV", rule)
    outside_ca = "pillbox_outside_ca" in shot.target.cover.terrain
    forbid(outside_ca, f"{name} cannot enter a pillbox outside its CA", "B30.113")
    if ammo == "canister":
        _check_canister(shot)
        return
    forbid(shot.intensive_fire, "IFE uses Sustained Fire, not Intensive Fire", "C2.29")
    forbid(
        shot.range > 2 * normal_range(shot),
        "the target is past double the Normal Range",
        "C2.29" if rule == "C2.29" else "A7.22",
    )
    undirected = needs_direction(shot) and shot.firer.crew.leadership is None
    forbid(undirected, "past 16 hexes a leader must direct an MG; give firer.leadership, even 0", "A9.4")


def _check_canister(shot: Situation) -> None:
    forbid(not 1 <= shot.range <= 3, "Canister reaches from 1 to 3 hexes", "C8.4")
    forbid(
        shot.range == 1 and shot.firer.cover.level != shot.target.cover.level,
        "Canister strikes an adjacent hex only at the firer's level",
        "C8.41",
    )


def check_deliberate_immobilization(
    shot: Situation, ammo: Ammo, target_type: TargetType | None, unit: Combatant
) -> None:
    weapon, hull = shot.weapon, unit.hull
    forbid(
        weapon.gun.name == "MOL-Projector", "a MOL-Projector cannot try Deliberate Immobilization", "C13.51"
    )
    if hull is None or hull.armor is None or target_type != "vehicle" or weapon.role == "mg" or ammo in SMOKE:
        raise IllegalError(
            "Deliberate Immobilization is for ordnance, not an MG, against an AFV on the Vehicle Target Type",
            rule="C5.71",
        )
    forbid(shot.range > 6, "Deliberate Immobilization needs a range of 6 or less", "C5.71")
    forbid(hull.immobilized, "the target is already immobilized", "C5.71")
    hull_down = terrain_effects(unit, approach(shot, unit)).hull_down
    forbid(hull_down, "a hull-down target cannot be deliberately immobilized", "C5.71")
    number = (
        to_kill.he_to_kill(weapon.gun.caliber, armored=True)
        if ammo == "he"
        else armor_piercing_number(shot.firer, ammo)
    )
    weakest = min([factor or 0 for factor in hull.armor.hull])
    forbid((number or 0) <= weakest, f"the Basic TK# must exceed the lowest hull AF, {weakest}", "C5.71")
