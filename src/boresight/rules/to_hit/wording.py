"""The To Hit DR in words: what it takes, and why it came out as it did."""

from boresight.core.dice import EVERY_DR, Dice
from boresight.model.numbers import Note
from boresight.rules.to_hit.roll import Hit, HitTest


def highest_hit(test: HitTest) -> int | None:
    """The highest Original DR that hits, where one number tells it."""
    if test.improbable or test.lower_die_twice:
        return None
    return min(test.number.value - test.drm.value, test.fails_from - 1, 12)


def highest_critical(test: HitTest) -> int | None:
    """The highest Original DR up to which every roll is a Critical Hit with no subsequent dr."""
    if test.critical_dr != 6:
        return None
    if test.critical == "two":
        return 2
    plain = [
        dice.total
        for dice in EVERY_DR
        if not (test.final(dice).hits(test.number) and test.final(dice).below_half(test.number))
    ]
    return max(min([*plain, test.fails_from]) - 1, 2)


def _up_to(number: int, lowest: int) -> str:
    return str(number) if number == lowest else f"{number} or less"


def to_hit_takes(test: HitTest) -> str:
    if test.improbable:
        return f"hits only on an Original DR of 2, then a dr of {2 if test.hull_down else 3} or less"
    where = (
        f", if the colored die is {'not the higher' if test.low_wall else 'the lower'} (hull down)"
        * test.hull_down
    )
    highest = highest_hit(test)
    if highest is None:
        limit = test.number.value - test.drm.value
        return f"hits if the Original DR plus its lower die is {limit} or less{where}"
    return f"hits on an Original DR of {_up_to(highest, 2)}{where}"


def critical_takes(test: HitTest) -> str:
    if not test.critical_dr:
        return "no Critical Hit is possible"
    highest = highest_critical(test)
    if highest is None:
        return f"Critical Hit on an Original DR of 2, then a dr of {_up_to(test.critical_dr, 1)}"
    if test.lower_die_twice and test.critical != "two" and highest > 2:
        return f"Critical Hit on a Final DR of {(test.number.value - 1) // 2} or less"
    return f"Critical Hit on an Original DR of {_up_to(highest, 2)}"


def why(test: HitTest, dice: Dice, hit: Hit, *, passed_over: bool) -> Note:
    final, number = test.final(dice), test.number.value
    if hit.result == "no_shot":
        return Note("C8.9", "the Original DR is above the Depletion Number")
    if passed_over:
        return Note("C3.74" if hit.landed else "C13.31", "Random Selection chose another unit")
    if dice.total >= test.fails_from:
        return Note(
            "C5.64" if test.tests_crew else "C13.36",
            f"an Original DR of {test.fails_from} or more fails for this shot",
        )
    if dice.total == 2 and test.improbable:
        return Note("C3.6", "an Improbable Hit: after an Original 2, a dr of 1 is critical and 2 or 3 hits")
    if not final.hits(test.number):
        return Note("C3.3", f"the Final DR is above the Modified TH# of {number}")
    if not hit.landed:
        return Note("D4.2", "it strikes the hull of a hull-down target")
    if hit.result == "critical" and test.critical != "two" and final.below_half(test.number):
        return Note("C3.7", f"the Final DR is less than half the Modified TH# of {number}")
    if dice.total == 2 and 0 < test.critical_dr < 6:
        needed = _up_to(test.critical_dr, 1)
        if hit.result == "critical":
            return Note("C3.7", f"an Original 2, then a dr of {needed}")
        return Note("C3.7", f"an Original 2, but the subsequent dr was not {needed}")
    if hit.result == "critical":
        return Note("C3.7", "an Original 2")
    return Note("C3.3", f"the Final DR is at most the Modified TH# of {number}")
