"""What else the dice set off: the things that players forget."""

from collections.abc import Iterator

from boresight.charts import ift
from boresight.charts.terms import AMMO_NAMES
from boresight.dice import Dice, every_roll
from boresight.rules.cover import AIR_BURSTS, in_close_terrain
from boresight.rules.effects.attacks import DESTROYED
from boresight.rules.effects.crew import stun_recalls
from boresight.rules.effects.effect import IftEffect
from boresight.rules.effects.firepower import ordnance_round
from boresight.rules.firing import Firing, cowering, has_conditional_rof
from boresight.rules.numbers import total
from boresight.rules.plan import Exposure, Plan
from boresight.rules.referee import Call, Verdict
from boresight.rules.shot import ARMOR_PIERCING, SMOKE
from boresight.rules.to_hit import applied
from boresight.rules.to_hit.firer_cases import crew_cases, firer_cases, is_confined, outside_covered_arc
from boresight.rules.to_hit.roll import CRITICAL
from boresight.rules.to_hit.target_cases import hindrances
from boresight.values import Value

_STUNNED = {False: "is Stunned (D5.34)", True: "is Recalled (D5.341)"}


class Consequence(Value, frozen=True):
    kind: str
    rule: str
    reason: str


class Shell(Value, frozen=True):
    """What the terrain cares about in an HE or HEAT attack."""

    caliber: float
    heat: bool = False
    area: bool = False
    indirect: bool = False


def of_shot(plan: Plan, verdict: Verdict) -> list[Consequence]:
    """For the firer, and for the hex."""
    dice, firing = verdict.first_dice, verdict.firing
    if dice is None or firing is None:
        return []
    found = list(_weapon(plan, dice, firing))
    if firing.fired:
        found += [
            *_launcher(plan, dice, verdict),
            *_firer_concealment(plan, dice),
            *_snipers(plan, dice, verdict),
        ]
        found += _residual(plan, verdict, dice, firing)
        found += _stray_hit(plan, dice)
    return found


def shell_of(plan: Plan) -> Shell | None:
    declared, weapon = plan.declared, plan.shot.weapon
    if declared.ammo not in ("he", "heat") or weapon.gun.name == "MOL-Projector":
        return None
    return Shell(
        weapon.gun.caliber, declared.ammo == "heat", declared.target_type == "area", weapon.role == "mortar"
    )


def _weapon(plan: Plan, dice: Dice, firing: Firing) -> Iterator[Consequence]:
    name, weapon = AMMO_NAMES[plan.declared.ammo], plan.shot.weapon
    if not firing.had_ammo:
        free = "" if firing.fired else "; it has not fired, and may fire something else"
        yield Consequence("no_ammo", "C8.9", f"it had no {name}, now or later{free}")
    elif firing.depleted:
        yield Consequence("depleted", "C8.9", f"that was its last {name}")
    if firing.trouble == "disabled":
        rule = "D3.71" if weapon.low_ammo else "C13.47" if weapon.x_number else "A.11"
        recall = "; with no other Gun the vehicle is Recalled (D3.7)" if plan.shot.firer.hull else ""
        yield Consequence("disabled", rule, f"the weapon is out of action for good{recall}")
    elif firing.trouble == "malfunction":
        yield Consequence("malfunction", "C2.28", "the weapon malfunctions; it can be repaired")
    elif firing.trouble == "low_ammo":
        yield Consequence("low_ammo", "D3.71", "Low Ammo: its B# becomes an X#, with a new B# one lower")
    if firing.keeps_rof:
        yield Consequence(
            "rof_kept", "C2.24", f"ROF is kept: colored {dice.colored}, ROF {plan.volley.weapon.rof}"
        )
    elif weapon.rof and firing.fired and not firing.broke_down:
        yield Consequence("rof_lost", "C2.24", "ROF is lost")
    firer = plan.shot.firer
    if (
        firer.hull
        and firer.aim.hexspines
        and (firer.aim.turned == "hull" or weapon.mount == "NT")
        and in_close_terrain(firer)
    ):
        yield Consequence("bog_check", "C5.11", "changing its VCA in this terrain needs a Bog Check first")
    if firing.fired and has_conditional_rof(plan.shot) and not weapon.rof:
        yield Consequence(
            "no_intensive_fire", "C2.5", "having turned, it cannot use Intensive Fire this turn"
        )


def _launcher(plan: Plan, dice: Dice, verdict: Verdict) -> Iterator[Consequence]:
    shot, weapon, call = plan.shot, plan.shot.weapon, verdict.calls[plan.declared.aimed_at]
    numbers = plan.exposures[plan.declared.aimed_at].to_hit
    if numbers and dice.total >= numbers.test.fails_from:
        if shot.overrun_prevention:
            yield Consequence("voided", "C5.64", "the DR pins or breaks the crew, which voids the shot")
        else:
            yield Consequence("firer_reduced", "C13.36", "the PF's firer suffers Casualty Reduction")
    scorch = ift.result(1, dice.colored)
    if is_confined(shot) and shot.firer.aim.desperation:
        yield Consequence("backblast", "C13.81", f"Desperation: all in the firer's Location take {scorch}")
    if weapon.role == "rcl":
        reason = f"friends in the backblast zone are TI; any that have fired or moved take {scorch}"
        yield Consequence("backblast", "C12.31", reason)
        if dice.total == 11:
            yield Consequence("flame", "C12.4", "roll for a Flame in each Burnable hex of the backblast zone")
    if weapon.gun.name == "MOL-Projector":
        if call.hit and call.hit.landed:
            yield Consequence(
                "smoke", "C13.58", "place Dispersed Smoke; the colored die may start a Flame (C13.57)"
            )
        if verdict.firing and verdict.firing.trouble == "disabled":
            yield Consequence("flame", "C13.59", "a Flame starts in the firer's Location, if it can burn")


def _firer_concealment(plan: Plan, dice: Dice) -> Iterator[Consequence]:
    shot, cover = plan.shot, plan.shot.firer.cover
    if not cover.concealed:
        return
    quiet = cover.emplaced and shot.range and not shot.firer.aim.hexspines and plan.declared.ammo != "ife"
    if not quiet:
        rule = "C12.22" if shot.weapon.role == "rcl" else "A12.14"
        reach = "" if shot.weapon.role == "rcl" else " within 16 hexes"
        yield Consequence(
            "firer_revealed", rule, f"the firer loses concealment if a Good Order enemy{reach} sees it"
        )
    elif dice.colored >= 5:
        reach = " within 16 hexes" if dice.colored == 5 else ""
        yield Consequence(
            "firer_revealed", "A12.34", f"the Gun loses concealment if a Good Order enemy{reach} sees it"
        )


def _snipers(plan: Plan, dice: Dice, verdict: Verdict) -> Iterator[Consequence]:
    """A14.1: To Hit and IFT DR call a Sniper; To Kill DR do not."""
    rolled = [("IFT", each) for each in verdict.ift_dice]
    for name, each in rolled if plan.volley.one_dr else [("To Hit", dice), *rolled]:
        if each.total == plan.shot.san:
            yield Consequence("sniper", "A14.1", f"the {name} DR equals the enemy's SAN: a Sniper dr follows")


def _residual(plan: Plan, verdict: Verdict, dice: Dice, firing: Firing) -> Iterator[Consequence]:
    struck = [index for index, call in enumerate(verdict.calls) if call.hit and call.hit.landed]
    index = next(
        (index for index in struck if verdict.calls[index].hit == CRITICAL), struck[0] if struck else 0
    )
    shot, ammo, exposure, call = plan.shot, plan.declared.ammo, plan.exposures[index], verdict.calls[index]
    weapon, effect = shot.weapon, exposure.effect
    if shot.phase != "defensive_first" or not (call.hit and call.hit.landed) or firing.broke_down:
        return
    solid = (ammo in ARMOR_PIERCING and weapon.role != "mg") or weapon.role == "atr"
    one_shot = weapon.gun.name in ("PF", "PFk") or (ammo == "heat" and weapon.gun.caliber == 37)
    if solid or one_shot or ammo in SMOKE or shot.intensive_fire or "pillbox" in exposure.unit.cover.tags:
        return
    if isinstance(effect, IftEffect):
        column = (
            effect.critical if call.hit.result == "critical" and effect.critical else effect.normal
        ).column
    elif call.effect_dice is None or call.effect_dice.total == 12:
        return
    else:
        column = (
            ift.column_for(weapon.firepower or 0)
            if weapon.role == "mg"
            else ordnance_round(weapon.gun, ammo).firepower
        )
    if dice.doubles:
        column = ift.shifted(column, -cowering(shot, plan.declared))  # A8.224
    cases = firer_cases(shot) if exposure.to_hit else [outside_covered_arc(shot), *crew_cases(shot)]
    outside = [case for case in applied(cases) if case.value > 0]
    thinning = (
        total(outside)
        + total(hindrances(shot, exposure.cover))
        - exposure.cover.hindrance
        + exposure.cover.hexside
    )
    left = min(
        ift.shifted(ift.column_for(column / 2), (AIR_BURSTS in exposure.cover.exposure) - thinning), 12
    )
    if left:
        price = ", if it gives up its ROF" if firing.keeps_rof else ""
        yield Consequence("residual_fp", "A8.2", f"it leaves {left} Residual FP{price}")


def _stray_hit(plan: Plan, dice: Dice) -> Iterator[Consequence]:
    numbers = plan.exposures[plan.declared.aimed_at].to_hit
    vehicles = sum(unit.hull is not None and unit.in_los for unit in plan.shot.units)
    missed_by = numbers.test.final(dice).value - numbers.test.number.value if numbers else 0
    if plan.declared.target_type == "vehicle" and 0 < missed_by < vehicles:
        reason = f"the miss strikes another vehicle in the hex on a dr of less than {vehicles}"
        yield Consequence("stray_hit", "A5.132", reason)


def on_unit(exposure: Exposure, call: Call, shell: Shell | None) -> list[Consequence]:
    """For one unit that was attacked, and the terrain around it."""
    if call.blow is None or call.hit is None or not call.hit.landed:
        return []
    found = list(_vehicle(exposure, call) if exposure.unit.hull else _gun(exposure, call))
    if exposure.unit.cover.concealed and is_revealed(exposure, call):
        rule = "A12.2" if exposure.unit.hull else "A12.14"
        found.append(Consequence("target_revealed", rule, "the target loses concealment if an enemy sees it"))
    if shell and call.effect_dice and isinstance(exposure.effect, IftEffect):
        found += _terrain(exposure, exposure.effect, call.effect_dice, call.hit.result == "critical", shell)
    elif (
        shell
        and call.blow.gun == "destroyed"
        and not exposure.unit.cover.tags.isdisjoint(("burnable", "pillbox"))
    ):
        found.append(Consequence("terrain_dr", "C3.73", "make an IFT DR all the same, for rubble or a Flame"))
    return found


def is_revealed(exposure: Exposure, call: Call) -> bool:
    if call.blow is None or call.hit is None or not call.hit.landed:
        return False
    harmed = call.blow.result not in ("none", "smoke") or call.blow.outcome.crew != "none"
    if (
        exposure.unit.hull
        and exposure.to_hit is None
        and isinstance(exposure.effect, IftEffect)
        and call.effect_dice
    ):
        # A12.2: OBA, or fire on the Vehicle line, reveals it with a DR that would be at least a PTC.
        line, vulnerable = exposure.effect.normal, exposure.effect.most_vehicles is not None
        harmed = harmed or (
            vulnerable and ift.result(line.column, call.effect_dice.total + line.drm) != "none"
        )
    return harmed or bool(exposure.unit.hull and exposure.to_hit)


def _gun(exposure: Exposure, call: Call) -> Iterator[Consequence]:
    assert call.blow is not None
    if call.blow.gun == "destroyed":
        yield Consequence("gun_destroyed", "C11.4", "Direct Hit: the Gun is destroyed with its crew")
    elif call.blow.gun == "malfunction":
        yield Consequence(
            "gun_malfunction",
            "C11.4",
            "Direct Hit: the Gun malfunctions and its men suffer Casualty Reduction",
        )
    elif exposure.unit.weapon and call.blow.result.endswith("KIA") and not call.blow.spared:
        yield Consequence("weapon_check", "A9.74", "roll one die on the same column for the weapon")


def _vehicle(exposure: Exposure, call: Call) -> Iterator[Consequence]:
    unit, blow, condition = exposure.unit, call.blow, call.condition
    assert unit.hull is not None and blow is not None
    if blow.result == "burn":
        yield Consequence("burning_wreck", "C7.6", "it burns, and nobody in it survives")
    elif call.survives is not None:
        yield Consequence(
            "crew_survival", "D5.6", "its crew gets out" if call.survives else "its crew is lost"
        )
    elif blow.result == "eliminated" and unit.hull.cs is None:
        yield Consequence("crew_survival", "D5.6", "any crew or Passengers roll against its CS#")
    if call.shock_check and unit.crew.morale is None:
        reason = (
            f"the crew is Shocked if its Morale Level is below {call.shock_check.total + unit.crew.stunned}"
        )
        yield Consequence("possible_shock", "C7.41", reason)
    if condition and condition.shock == "shock":
        yield Consequence("shock", "C7.42", "it is Shocked: it halts, buttons up, and rolls in the next RPh")
    elif (
        not (condition and condition.silenced) and (unit.armor or unit.weapon) and _tests_crew(exposure, call)
    ):
        yield Consequence("immobilization_tc", "D5.5", "its crew takes a TC, and abandons it on a failure")
    if blow.result == "stun":
        yield Consequence("stun", "D5.34", f"its crew {_STUNNED[stun_recalls(unit)]}")
    if blow.outcome.crew != "none" and not (condition and condition.shock == "shock"):
        men = "the exposed crew" if unit.armor or unit.weapon else "the unit riding in it"
        yield Consequence(
            "collateral", "D.8", f"{men} takes {blow.outcome.crew}{_crew_fate(call, stun_recalls(unit))}"
        )


def _tests_crew(exposure: Exposure, call: Call) -> bool:
    """D5.5: on being immobilized, or once it is, on a hit that an Original 5 would have made good."""
    assert call.blow is not None and call.hit is not None and exposure.unit.hull and exposure.effect
    if not exposure.unit.hull.immobilized:
        return call.blow.result == "immobilized"
    if call.blow.result in (*DESTROYED, "stun") or not exposure.to_hit or exposure.cover.indirect:
        return False
    attack = exposure.effect.resolution.attack(call.hit)
    on_five = every_roll(lambda rolls: attack.resolve(Dice(2, 3), rolls).result)
    return on_five.chance(*DESTROYED, "shock") > 0


def _crew_fate(call: Call, recalls: bool) -> str:
    if call.crew is None or call.blow is None:
        return ""
    if not call.blow.outcome.protected:
        return f", and ends {'unharmed' if call.crew.end == 'none' else call.crew.end}"
    if call.crew.destroyed or call.crew.broken:
        return f", and {_STUNNED[recalls or bool(call.crew.destroyed)]}"
    return ", and is pinned (A7.82)" if call.crew.pinned else ", and passes"


def _terrain(
    exposure: Exposure, effect: IftEffect, dice: Dice, critical: bool, shell: Shell
) -> Iterator[Consequence]:
    cover = exposure.unit.cover
    # C.7, C3.73: against terrain the DR takes the Heavy Payload bonus, and nothing from a Critical Hit.
    original = dice.total + total(modifier for modifier in effect.normal.modifiers if modifier.rule == "C.7")
    kia = ift.kia_count(ift.result(effect.normal.column, original))
    if "pillbox" in cover.tags:
        if kia and not shell.area and kia >= (cover.tem or 0):
            yield Consequence("pillbox", "B30.92", "the pillbox is eliminated, with all in it")
        elif critical and shell.indirect and shell.caliber >= 70:
            which = "the pillbox" if shell.caliber >= 100 else "a brown pillbox"
            yield Consequence("pillbox", "B30.92", f"{which} is eliminated, with all in it")
    limit = kia - ("stone" in cover.tags)
    if "building" in cover.tags and limit > 0 and (shell.heat or shell.caliber >= 70):
        yield Consequence("rubble", "B24.11", f"the building is rubbled on a dr of {min(limit, 6)} or less")
    if kia and "burnable" in cover.tags:
        yield Consequence("flame", "B25.13", "unless it is rubbled, roll for a Flame against the Kindling #")
