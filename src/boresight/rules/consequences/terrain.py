"""What HE and HEAT do to a pillbox, a building, or terrain that can burn."""

from collections.abc import Iterator

from boresight.charts import ift
from boresight.core.dice import Dice
from boresight.core.values import Value
from boresight.model.combatant import Combatant
from boresight.model.numbers import total
from boresight.rules.consequences.consequence import Consequence
from boresight.rules.effects.effect import IftEffect
from boresight.rules.plan import Plan, UnderFire
from boresight.rules.referee import Call


class Shell(Value, frozen=True):
    """What the terrain cares about in an HE or HEAT attack."""

    caliber: float
    heat: bool = False
    area: bool = False
    indirect: bool = False


def shell_of(plan: Plan) -> Shell | None:
    declared, weapon = plan.declared, plan.shot.weapon
    if declared.ammo not in ("he", "heat") or "flame" in weapon.traits:
        return None
    return Shell(
        weapon.gun.caliber, declared.ammo == "heat", declared.target_type == "area", weapon.role == "mortar"
    )


def for_terrain(attacked: UnderFire, call: Call, shell: Shell) -> Iterator[Consequence]:
    cover = attacked.unit.cover
    if "pillbox" in cover.tags and call.critical and shell.indirect and shell.caliber >= 70:
        which = "the pillbox" if shell.caliber >= 100 else "a brown pillbox"
        yield Consequence("pillbox", "B30.92", f"{which} is eliminated, with all in it")
    if call.effect_dice and isinstance(attacked.effect, IftEffect):
        if kia := _original_kia(attacked.effect, call.effect_dice):
            yield from _after_kia(attacked.unit, kia, shell)
    elif call.dealt and call.dealt.gun == "destroyed" and not cover.tags.isdisjoint(("burnable", "pillbox")):
        yield Consequence("terrain_dr", "C3.73", "make an IFT DR all the same, for rubble or a Flame")


def _original_kia(effect: IftEffect, dice: Dice) -> int:
    """C.7, C3.73: against terrain the DR takes the Heavy Payload bonus, and nothing from a Critical Hit."""
    payload = total(modifier for modifier in effect.normal.modifiers if modifier.rule == "C.7")
    return ift.kia_count(ift.result(effect.normal.column, dice.total + payload))


def _after_kia(unit: Combatant, kia: int, shell: Shell) -> Iterator[Consequence]:
    cover = unit.cover
    if "pillbox" in cover.tags and not shell.area and kia >= (unit.facts.tem or 0):
        yield Consequence("pillbox", "B30.92", "the pillbox is eliminated, with all in it")
    limit = kia - ("stone" in cover.tags)
    if "building" in cover.tags and limit > 0 and (shell.heat or shell.caliber >= 70):
        yield Consequence("rubble", "B24.11", f"the building is rubbled on a dr of {min(limit, 6)} or less")
    if "burnable" in cover.tags:
        yield Consequence("flame", "B25.13", "unless it is rubbled, roll for a Flame against the Kindling #")
