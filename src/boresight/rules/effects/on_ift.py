"""Attacks resolved on the IFT: against Infantry and Guns (C11); vehicles have a module of their own."""

from functools import lru_cache

from msgspec.structs import replace

from boresight.rules.cover import Shelter, shelter
from boresight.rules.effects.attacks import Automatic, GunAttack, IftAttack, Outcome
from boresight.rules.effects.effect import IftEffect, IftLine
from boresight.rules.effects.ift_lines import Blast, unarmored_lines
from boresight.rules.effects.resolution import anywhere
from boresight.rules.effects.vehicles_on_ift import against_vehicle
from boresight.rules.numbers import Modifier, Note
from boresight.units.unit import Unit

_GUN_DESTROYED = Automatic(Outcome("eliminated", gun="destroyed"))
_CRITICAL_ON_GUN = (Note("C11.4", "a Critical Hit destroys the Gun and its crew outright"),)


@lru_cache(maxsize=4096)
def ift_effect(blast: Blast, unit: Unit) -> IftEffect:
    cover = shelter(unit, blast.way)
    if unit.hull:
        return against_vehicle(blast, unit, unit.hull, cover)
    normal, critical = unarmored_lines(blast, unit, cover)
    attack = IftAttack(normal.column, normal.drm, blast.cowers, blast.twelve_is_dud)
    if unit.kind == "gun":
        return _against_gun(blast, unit, cover, normal, attack)
    doubled = IftAttack(critical.column, critical.drm, 0, blast.twelve_is_dud)
    return IftEffect(anywhere(attack, doubled), normal, critical if blast.shell else None)


def _gunshield(blast: Blast, unit: Unit, cover: Shelter) -> int:
    """C11.5: what the gunshield adds, given that it is not cumulative with TEM on the same DR."""
    on_the_move = blast.first_fire and unit.movement.moves
    crewed = unit.crew.strength == "crew" and not (unit.crew.broken or on_the_move)
    if not (unit.cover.gunshield and crewed and unit.cover.facing == "front") or blast.within_hex:
        return 0
    already = cover.protection.value if cover.protection and blast.tem_on_ift else 0
    return max((2 if blast.way.fire == "direct" else 1) - already, 0)


def _against_gun(blast: Blast, unit: Unit, cover: Shelter, line: IftLine, bare: IftAttack) -> IftEffect:
    gunshield = _gunshield(blast, unit, cover)
    if blast.shell:
        resolution = anywhere(GunAttack(bare, gunshield, blast.armor_piercing), _GUN_DESTROYED)
        return IftEffect(
            resolution, line, unarmored_lines(blast, unit, cover)[1], gunshield, notes=_CRITICAL_ON_GUN
        )
    if gunshield:
        kept = tuple(modifier for modifier in line.modifiers if modifier != cover.protection)
        line = replace(line, drm=line.drm + gunshield, modifiers=(*kept, Modifier("C11.5", "gunshield", 2)))
    attack = replace(bare, drm=line.drm)
    return IftEffect(anywhere(attack, attack), line, None)
