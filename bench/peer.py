"""The same questions in icepool, written as its manual suggests. The tests use it as a second opinion."""

from fractions import Fraction
from functools import cache

import icepool
from icepool import d6

DR = 2 @ d6


def as_fractions(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


def _original_two(numbers, drm):
    """What an Original 2 does: a name, or a die of names where a subsequent dr decides."""
    final, number = 2 + drm, numbers.to_hit
    if final > number:
        return d6.map({1: "critical", 2: "turret", 3: "hull", 4: "miss", 5: "miss", 6: "miss"})
    if numbers.at_infantry and 2 * final >= number:
        return d6.map(lambda dr: "critical" if dr == 1 or 2 * dr <= number else "hull")
    if not numbers.at_infantry and final == number:
        return d6.map(lambda dr: "critical" if dr == 1 else "hull")
    return "critical"


def to_hit(numbers):
    def result(original):
        final = original + numbers.drm
        if original == 2:
            two = _original_two(numbers, numbers.drm)
            return two if isinstance(two, str) else two.map({"hull": "normal", "turret": "normal"})
        if final > numbers.to_hit:
            return "miss"
        return "critical" if numbers.at_infantry and 2 * final < numbers.to_hit else "normal"

    return as_fractions(DR.map(result))


@cache
def _to_kill(number, damage):
    def result(roll):
        if roll == 12 or roll > number + 1:
            return "none"
        if roll < number:
            return "burn" if 2 * roll <= number else "eliminated"
        return damage if roll == number else "possible_shock"

    return DR.map(result)


def _hit(numbers, drm, colored, white):
    if colored + white == 2:
        return _original_two(numbers, drm)
    if colored + white + drm > numbers.to_hit:
        return "miss"
    return "turret" if colored < white else "hull"


def _effects(numbers):
    return {
        "miss": icepool.Die(["none"]),
        "hull": _to_kill(numbers.hull, "immobilized"),
        "turret": _to_kill(numbers.turret, "shock"),
        "critical": _to_kill(numbers.critical_hull, "immobilized"),
    }


def _fire_phase(numbers, worsen, is_dead, start):
    """The state is (still firing, Acquisition, what has become of the tank)."""
    effects = _effects(numbers)

    def shot(firing, held, tank):
        if not firing:
            return firing, held, tank

        def rolled(colored, white):
            hit = _hit(numbers, numbers.drm - held, colored, white)
            effect = effects[hit] if isinstance(hit, str) else hit.map(effects)

            def after(result):
                left = worsen(tank, result)
                again = colored <= numbers.rof and not is_dead(left)
                return again, min(held + 1, 2) * again, left

            return effect.map(after)

        return icepool.map(rolled, d6, d6)

    return icepool.Die([(True, 0, start)]).map(shot, star=True, repeat="inf").marginals[2]


def phase_kill(numbers):
    dead = _fire_phase(numbers, lambda _, result: result in ("burn", "eliminated"), bool, False)
    return as_fractions(dead).get(True, Fraction(0))


def elusive_kill(numbers):
    """At a moving or concealed tank. A hit ends Case K, and a halt at close range allows Case L."""
    effects = _effects(numbers)

    def shot(firing, held, concealed, halted, dead):
        if not firing:
            return firing, held, concealed, halted, dead
        drm = numbers.drm - held + 2 * concealed + halted * numbers.drm_once_halted

        def struck(hit, again):
            hidden = concealed and hit == "miss"

            def after(result):
                killed = result in ("burn", "eliminated")
                if killed or not again:
                    return False, 0, False, False, killed
                halts = bool(numbers.drm_once_halted) and result in ("immobilized", "shock")
                return True, 0 if hidden else min(held + 1, 2), hidden, halted or halts, False

            return effects[hit].map(after)

        def rolled(colored, white):
            hit, again = _hit(numbers, drm, colored, white), colored <= numbers.rof
            return struck(hit, again) if isinstance(hit, str) else hit.map(lambda each: struck(each, again))

        return icepool.map(rolled, d6, d6)

    start = icepool.Die([(True, 0, numbers.concealed, False, False)])
    return as_fractions(start.map(shot, star=True, repeat="inf").marginals[4]).get(True, Fraction(0))


def phase_ends(numbers):
    def worsen(tank, result):
        wreck, immobilized, shock = tank
        if result in ("burn", "eliminated"):
            return result, False, 0
        return (
            wreck,
            immobilized or result == "immobilized",
            max(shock, {"possible_shock": 1, "shock": 2}.get(result, 0)),
        )

    def name(wreck, immobilized, shock):
        if immobilized:
            return "shock_and_immobilized" if shock == 2 else "immobilized"
        return wreck or ("none", "possible_shock", "shock")[shock]

    return as_fractions(
        _fire_phase(numbers, worsen, lambda tank: tank[0], ("", False, 0)).map(name, star=True)
    )
