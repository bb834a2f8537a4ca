"""Which Target Type and ammunition a shot uses, declared or not (C.9, C2.21, C3.31-.33)."""

from collections.abc import Iterator

from boresight.charts import to_kill
from boresight.charts.terms import AMMO_NAMES, TARGET_TYPES, Ammo, TargetType
from boresight.errors import IllegalError
from boresight.rules.ammunition import armor_piercing_number, loaded, ordinary_ammo
from boresight.rules.cover import approach, bare_aspects, is_sealed, shelter
from boresight.rules.firing import area_fire_causes
from boresight.rules.legality import forbid
from boresight.rules.movement import draws_first_fire
from boresight.rules.shot import SMOKE, Declaration, Shot
from boresight.rules.to_hit.firer_cases import is_underway
from boresight.units.unit import Unit

_HEAT_COVER = frozenset({"building", "rubble", "pillbox"})
_VEHICULAR_MG_RANGE = {"CMG": 12, "BMG": 8, "AAMG": 8}  # D1.81-.83


def declare(shot: Shot) -> Declaration:
    """The first legal way to take the shot that fits what the player said."""
    objection = None
    for ammo, target_type, index in _candidates(shot):
        try:
            return _checked(shot, ammo, target_type, index)
        except IllegalError as error:
            objection = objection or error
    raise objection or IllegalError(
        "this weapon has no ordinary ammunition for that shot; declare one", rule="C2.21"
    )


def _candidates(shot: Shot) -> Iterator[tuple[Ammo, TargetType | None, int]]:
    if shot.ammo in ("ife", "canister"):
        yield shot.ammo, None, 0
        return
    if shot.target_type is None and _is_small_arms_fire(shot):
        yield "ife", None, 0
        return
    area_only = shot.weapon.role == "mortar" or (shot.ammo in SMOKE and shot.weapon.role != "latw")
    types: tuple[TargetType, ...] = ("area",) if area_only else TARGET_TYPES
    for target_type in (shot.target_type,) if shot.target_type else types:
        index = _aimed_at(shot, target_type)
        if index is None and shot.target_type is None:
            continue
        armored = target_type != "area" and shot.units[index or 0].armor is not None
        for ammo in (shot.ammo,) if shot.ammo else ordinary_ammo(shot.weapon, armored):
            yield ammo, target_type, index or 0


def _is_small_arms_fire(shot: Shot) -> bool:
    """An MG at anything but armor (A9.6), or a rifle-caliber ATR at Infantry (C13.24)."""
    if shot.weapon.role == "mg":
        return not any(_is_fair_game(shot, unit) and shows_armor(unit) for unit in shot.units)
    return shot.weapon.gun.name == "ATR" and all(unit.kind == "infantry" for unit in shot.units)


def shows_armor(unit: Unit) -> bool:
    return unit.armor is not None and len(bare_aspects(unit)) < 2


def _is_fair_game(shot: Shot, unit: Unit) -> bool:
    if unit is shot.target:
        return True
    return (
        unit.in_los
        and not unit.friendly
        and (shot.phase != "defensive_first" or draws_first_fire(unit.movement))
    )


def _aimed_at(shot: Shot, target_type: TargetType) -> int | None:
    for index, unit in enumerate(shot.units):
        suits = (
            unit.hull is not None if target_type == "vehicle" else target_type == "area" or unit.armor is None
        )
        if suits and _is_fair_game(shot, unit):
            return index
    return None


def _checked(shot: Shot, ammo: Ammo, target_type: TargetType | None, index: int) -> Declaration:
    unit = shot.units[index]
    if target_type is None:
        _check_without_to_hit(shot, ammo)
    elif target_type == "area":
        _check_area(shot, ammo)
    else:
        _check_aimed(shot, ammo, target_type, unit)
    if ammo == "smoke":
        forbid(
            shot.phase not in ("prep", "defensive_final"),
            "Smoke is fired at the start of the PFPh or DFPh",
            "C8.5",
        )
    if ammo in SMOKE:
        forbid(
            "marsh" in unit.cover.terrain and "bridge" not in unit.cover.terrain,
            "SMOKE cannot be placed in marsh",
            "A24.1",
        )
    load = loaded(shot.firer, ammo, shot.date)
    if shot.deliberate_immobilization:
        _check_deliberate_immobilization(shot, ammo, target_type, unit)
    if shot.underbelly:
        forbid(target_type != "vehicle", "an Underbelly Hit uses the Vehicle Target Type", "D4.3")
    return Declaration(ammo, target_type, index, load.depletion)


def _check_area(shot: Shot, ammo: Ammo) -> None:
    forbid(shot.weapon.role in ("latw", "atr"), "a LATW cannot use the Area Target Type", "C13.1")
    forbid(ammo not in ("he", *SMOKE), "the Area Target Type is for HE and SMOKE", "C3.33")
    forbid(shot.range == 0, "the Area Target Type cannot be used within the firer's hex", "C3.33")
    forbid(
        shot.phase == "bounding_first" or is_underway(shot),
        "the Area Target Type cannot be used for Bounding First or Motion Fire",
        "C3.33",
    )


def _check_aimed(shot: Shot, ammo: Ammo, target_type: TargetType, unit: Unit) -> None:
    weapon = shot.weapon
    forbid(weapon.role == "mortar", "a mortar always uses the Area Target Type", "C3.33")
    forbid(ammo in SMOKE and weapon.role != "latw", "SMOKE always uses the Area Target Type", "C3.33")
    if target_type == "vehicle":
        forbid(unit.hull is None, "the Vehicle Target Type needs a vehicle to fire at", "C3.31")
    else:
        forbid(unit.armor, "an AFV cannot be attacked on the Infantry Target Type", "C3.32")
        forbid(weapon.gun.name == "ATR" and unit.kind != "gun", "only a 20mm ATR has this use", "C13.24")
        forbid(
            ammo == "ap" and weapon.role == "gun" and weapon.gun.caliber < 20,
            "15mm AP has no HE Equivalency",
            "C8.31",
        )
        if ammo == "heat" and unit.kind == "infantry":
            walled = "wall" in unit.cover.terrain or "roadblock" in unit.cover.terrain
            covered = walled or not _HEAT_COVER.isdisjoint(unit.cover.tags)
            forbid(not covered, "HEAT needs Infantry to have wall, building, rubble or pillbox TEM", "C8.31")
    if ammo == "heat" and weapon.gun.caliber == 37:
        forbid(shot.range > 9, "37mm HEAT has a range of 9", "C8.31")
    if weapon.role == "mg":
        _check_machine_gun(shot, target_type, unit)


def normal_range(shot: Shot) -> int:
    """For fire straight on the IFT. An MG with no range given gets the benefit of the doubt."""
    weapon = shot.weapon
    if weapon.role == "atr":
        return 12
    if weapon.role != "mg":
        return 16
    return weapon.max_range or _VEHICULAR_MG_RANGE.get(weapon.gun.name, 16)


def _check_machine_gun(shot: Shot, target_type: TargetType, unit: Unit) -> None:
    forbid(
        target_type != "vehicle" or not shows_armor(unit),
        "an MG makes a To Hit DR only against armor",
        "A9.6",
    )
    forbid(shot.range > normal_range(shot), "an MG can attack armor only within its Normal Range", "A9.61")
    on_foot = shot.firer.hull is None
    halved = (
        unit.cover.concealed
        or area_fire_causes(shot)
        or (on_foot and (shot.firer.crew.pinned or shot.advancing))
    )
    forbid(halved, "an MG cannot attack armor when its FP would be halved", "A9.61")


def _check_without_to_hit(shot: Shot, ammo: Ammo) -> None:
    name, rule = AMMO_NAMES[ammo], "C8.4" if ammo == "canister" else "C2.29"
    if shot.weapon.role in ("mg", "atr"):
        name, rule = "fire straight on the IFT", "A7.307"
    forbid(shot.target_type, f"{name} makes no To Hit DR, so it has no Target Type", "C.2")
    safe = all(is_sealed(unit, approach(shot, unit)) for unit in shot.units)
    forbid(safe, f"{name} cannot harm a buttoned-up AFV", rule)
    forbid(
        "pillbox_outside_ca" in shot.target.cover.terrain,
        f"{name} cannot enter a pillbox outside its CA",
        "B30.113",
    )
    if ammo == "canister":
        forbid(not 1 <= shot.range <= 3, "Canister reaches from 1 to 3 hexes", "C8.4")
        level = shot.firer.cover.level == shot.target.cover.level
        forbid(
            shot.range == 1 and not level,
            "Canister strikes an adjacent hex only at the firer's level",
            "C8.41",
        )
    else:
        forbid(shot.intensive_fire, "IFE uses Sustained Fire, not Intensive Fire", "C2.29")
        forbid(
            shot.range > 2 * normal_range(shot),
            "the target is past double the Normal Range",
            "C2.29" if rule == "C2.29" else "A7.22",
        )


def _check_deliberate_immobilization(
    shot: Shot, ammo: Ammo, target_type: TargetType | None, unit: Unit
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
    hull_down = shelter(unit, approach(shot, unit)).hull_down
    forbid(hull_down, "a hull-down target cannot be deliberately immobilized", "C5.71")
    number = (
        to_kill.he_to_kill(weapon.gun.caliber, armored=True)
        if ammo == "he"
        else armor_piercing_number(shot.firer, ammo)
    )
    weakest = min([factor or 0 for factor in hull.armor.hull])
    forbid((number or 0) <= weakest, f"the Basic TK# must exceed the lowest hull AF, {weakest}", "C5.71")
