"""Attacks resolved on the IFT: against Infantry, Guns (C11) and vehicles (A7.308, C1.55)."""

from functools import lru_cache

from msgspec.structs import replace

from boresight.charts import ift
from boresight.rules.cover import Approach, Shelter, bare_aspects, lies_open, shelter
from boresight.rules.effects.attacks import (
    Attack,
    Automatic,
    ByAspect,
    Collateral,
    CrewAttack,
    GunAttack,
    IftAttack,
    IndirectAttack,
    Outcome,
    VehicleLineAttack,
)
from boresight.rules.effects.crew import CE_DRM, has_crew_at_risk
from boresight.rules.effects.effect import IftEffect, IftLine
from boresight.rules.effects.firepower import Cut, Round, Strength, strength
from boresight.rules.effects.resolution import anywhere
from boresight.rules.movement import is_hazardous
from boresight.rules.numbers import Modifier, Note, total
from boresight.rules.to_hit.roll import CRITICAL, NORMAL
from boresight.units.unit import Hull, Unit
from boresight.values import Value

_GUN_DESTROYED = Automatic(Outcome("eliminated", gun="destroyed"))
_CRITICAL_ON_GUN = (Note("C11.4", "a Critical Hit destroys the Gun and its crew outright"),)


class Blast(Value, frozen=True, kw_only=True):
    """An attack as it arrives, whatever fired it."""

    round: Round
    way: Approach
    cuts: tuple[Cut, ...] = ()
    tem_on_ift: bool = False
    """C.3: the TEM falls on this DR because it fell on no To Hit DR."""
    modifiers: tuple[Modifier, ...] = ()
    movement: tuple[Modifier, ...] = ()
    """FFNAM and the like, already spent on the To Hit DR, that a Critical Hit uses again (C3.71)."""
    shell: bool = True
    """Ordnance or OBA, which can score Critical and Direct Hits."""
    armor_piercing: bool = False
    ignores_tem: bool = False
    twelve_is_dud: bool = False
    cowers: int = 0
    within_hex: bool = False

    @property
    def bursts(self) -> bool:
        """Area Target Type or OBA: the kind of attack that can harm an AFV from the IFT."""
        return self.shell and self.tem_on_ift


@lru_cache(maxsize=4096)
def ift_effect(blast: Blast, unit: Unit) -> IftEffect:
    cover = shelter(unit, blast.way)
    if unit.hull:
        return _against_vehicle(blast, unit, unit.hull, cover)
    normal, critical = _lines(blast, unit, cover)
    attack = IftAttack(normal.column, normal.drm, blast.cowers, blast.twelve_is_dud)
    if unit.kind == "gun":
        return _against_gun(blast, unit, cover, normal, attack)
    doubled = IftAttack(critical.column, critical.drm, 0, blast.twelve_is_dud)
    return IftEffect(anywhere(attack, doubled), normal, critical if blast.shell else None)


def _line(power: Strength, modifiers: list[Modifier]) -> IftLine:
    every = (*modifiers, *power.payload)
    return IftLine(power.column, total(every), every, power.steps)


def _lines(blast: Blast, unit: Unit, cover: Shelter) -> tuple[IftLine, IftLine]:
    """A normal and a Critical Hit on anything unarmored."""
    tem = cover.tem if blast.tem_on_ift else []
    normal = _line(strength(blast.round, blast.cuts), [*tem, *blast.modifiers])
    reversed_tem = []
    protection = None if blast.ignores_tem or _behind_pillbox(blast, unit) else cover.protection
    if protection and not (cover.hull_down and not blast.tem_on_ift):
        reversed_tem.append(Modifier("C3.71", f"{protection.reason}, reversed", -protection.value))
    unreversed = [*cover.exposure, *([cover.overhead] if cover.overhead else []), *blast.movement]
    critical = _line(
        strength(blast.round, blast.cuts, critical=True), [*reversed_tem, *unreversed, *blast.modifiers]
    )
    return normal, critical


def _behind_pillbox(blast: Blast, unit: Unit) -> bool:
    """B30.113: a Critical Hit ignores the NCA number rather than reversing it."""
    through_ca = "pillbox_through_ca" in unit.cover.terrain and blast.way.fire == "direct"
    return "pillbox" in unit.cover.tags and not through_ca


def _gunshield(blast: Blast, unit: Unit, cover: Shelter) -> int:
    """C11.5: what the gunshield adds, given that it is not cumulative with TEM on the same DR."""
    crewed = unit.crew.strength == "crew" and not unit.crew.broken and not is_hazardous(unit)
    if not (unit.cover.gunshield and crewed and unit.cover.facing == "front") or blast.within_hex:
        return 0
    already = cover.protection.value if cover.protection and blast.tem_on_ift else 0
    return max((2 if blast.way.fire == "direct" else 1) - already, 0)


def _against_gun(blast: Blast, unit: Unit, cover: Shelter, line: IftLine, bare: IftAttack) -> IftEffect:
    gunshield = _gunshield(blast, unit, cover)
    if blast.shell:
        resolution = anywhere(GunAttack(bare, gunshield, blast.armor_piercing), _GUN_DESTROYED)
        return IftEffect(resolution, line, _lines(blast, unit, cover)[1], gunshield, notes=_CRITICAL_ON_GUN)
    if gunshield:
        kept = tuple(modifier for modifier in line.modifiers if modifier != cover.protection)
        line = replace(line, drm=line.drm + gunshield, modifiers=(*kept, Modifier("C11.5", "gunshield", 2)))
    attack = replace(bare, drm=line.drm)
    return IftEffect(anywhere(attack, attack), line, None)


def _against_vehicle(blast: Blast, unit: Unit, hull: Hull, cover: Shelter) -> IftEffect:
    bare = bare_aspects(unit) if blast.way.fire == "direct" else []
    if len(bare) != 1:
        return _against_aspect(blast, unit, hull, cover, bare=bool(bare))
    soft, hard = [_against_aspect(blast, unit, hull, cover, bare=each) for each in (True, False)]
    below, above = (soft, hard) if bare == ["hull"] else (hard, soft)
    attacks = [
        ByAspect(below.resolution.attack(hit), above.resolution.attack(hit)) for hit in (NORMAL, CRITICAL)
    ]
    note = Note(
        "D5.311", f"only its {bare[0]} is unarmored from here; the IFT DR's dice are taken to find the Aspect"
    )
    return replace(soft, resolution=anywhere(*attacks), notes=(*soft.notes, note))


def _against_aspect(blast: Blast, unit: Unit, hull: Hull, cover: Shelter, *, bare: bool) -> IftEffect:
    open_top = lies_open(unit, blast.way)
    # C1.55: a shell bursting nearby finds a partly armored AFV no softer than any other.
    soft = hull.armor is None or (open_top and blast.bursts) or ((open_top or bare) and not blast.shell)
    collateral = _collateral(blast, unit, bare=bare or hull.armor is None, open_top=open_top)
    normal, critical = _lines(blast, unit, cover)
    attacks: list[Attack]
    if soft:
        normal, critical = [replace(line, kill_number=_kill_number(line)) for line in (normal, critical)]
        attacks = [
            VehicleLineAttack(line.column, line.drm, cover.hull_down, collateral, blast.cowers)
            for line in (normal, critical)
        ]
        note = Note("D5.311", "its open top leaves it as good as unarmored") if open_top else None
    elif blast.bursts:
        normal, critical = _against_armor(blast, hull, cover)
        attacks = [
            IndirectAttack(line.column, line.drm, hull.red_cs, cover.hull_down, collateral)
            for line in (normal, critical)
        ]
        note = Note("C1.55", "a KIA destroys it; a K/#, or one more, shocks or immobilizes it")
    else:
        crew_only = CrewAttack(collateral)
        note = Note(
            "C3.32" if blast.shell else "A7.307", "the AFV itself is immune; only an exposed crew is not"
        )
        return IftEffect(anywhere(crew_only, crew_only), normal, None, 0, collateral, (note,))
    most = (ift.k_number(normal.column), ift.k_number(critical.column)) if normal.column else None
    notes = (note,) if note else ()
    return IftEffect(
        anywhere(*attacks), normal, critical if blast.shell else None, 0, collateral, notes, most
    )


def _kill_number(line: IftLine) -> int | None:
    return ift.vehicle_line(line.column) if line.column else None


def _against_armor(blast: Blast, hull: Hull, cover: Shelter) -> tuple[IftLine, IftLine]:
    factors = hull.armor.factors() if hull.armor else []
    causes = (
        (max(factors) <= 4, "every AF is 4 or less", -1),
        (hull.open_topped, "open-topped", -1),
        (min(factors) >= 8, "every AF is 8 or more", 1),
    )
    own = [Modifier("C1.55", reason, value) for applies, reason, value in causes if applies]
    # C3.72: a Critical Hit on armor takes no TEM of any kind.
    return (
        _line(strength(blast.round, blast.cuts), [*cover.tem, *own]),
        _line(strength(blast.round, blast.cuts, critical=True), own),
    )


def _collateral(blast: Blast, unit: Unit, *, bare: bool, open_top: bool) -> Collateral | None:
    """D.8B: the attack as it would fall on the crew alone. A Critical Hit adds nothing to it (C3.74)."""
    unprotected = bare or open_top
    if not has_crew_at_risk(unit) or (unit.crew.buttoned_up and not unprotected):
        return None
    cover, power = shelter(unit, blast.way, crew=True), strength(blast.round, blast.cuts)
    overlooked = blast.way.looking_down if open_top and blast.way.fire == "direct" else 0
    armor_cover = 0 if bare else max(CE_DRM - overlooked, 0)
    drm = armor_cover + total((*blast.modifiers, *power.payload))
    if blast.tem_on_ift:
        protection = cover.protection.value if cover.protection else 0
        drm += total(cover.tem) - min(protection, armor_cover)
    return Collateral(power.column, drm, not unprotected, blast.cowers)
