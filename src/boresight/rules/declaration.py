"""Which Target Type and ammunition a shot uses, declared or not (C.9, C2.21, C3.31-.33)."""

from collections.abc import Iterator

from boresight.charts.terms import TARGET_TYPES, Ammo, TargetType
from boresight.core.errors import IllegalError
from boresight.model.combatant import Combatant
from boresight.model.situation import SMOKE, Declaration, Situation
from boresight.rules.ammunition import loaded, ordinary_ammo
from boresight.rules.cover import shows_armor
from boresight.rules.legality.declared import check_declared, check_deliberate_immobilization
from boresight.rules.movement import draws_first_fire


def declare(shot: Situation) -> Declaration:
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


def _candidates(shot: Situation) -> Iterator[tuple[Ammo, TargetType | None, int]]:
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


def _is_small_arms_fire(shot: Situation) -> bool:
    """An MG at anything but armor (A9.6), or a rifle-caliber ATR at Infantry (C13.24)."""
    if shot.weapon.role == "mg":
        return not any(_is_fair_game(shot, unit) and shows_armor(unit) for unit in shot.units)
    at_infantry = shot.target.kind == "infantry" and _aimed_at(shot, "vehicle") is None
    return shot.weapon.gun.name == "ATR" and at_infantry


def _is_fair_game(shot: Situation, unit: Combatant) -> bool:
    if unit is shot.target:
        return True
    return (
        unit.in_los
        and not unit.friendly
        and (shot.phase != "defensive_first" or draws_first_fire(unit.movement))
    )


def _aimed_at(shot: Situation, target_type: TargetType) -> int | None:
    for index, unit in enumerate(shot.units):
        suits = (
            unit.hull is not None if target_type == "vehicle" else target_type == "area" or unit.armor is None
        )
        if suits and _is_fair_game(shot, unit):
            return index
    return None


def _checked(shot: Situation, ammo: Ammo, target_type: TargetType | None, index: int) -> Declaration:
    unit = shot.units[index]
    check_declared(shot, ammo, target_type, unit)
    load = loaded(shot.firer, ammo, shot.date)
    if shot.deliberate_immobilization:
        check_deliberate_immobilization(shot, ammo, target_type, unit)
    return Declaration(ammo, target_type, index, load.depletion)
