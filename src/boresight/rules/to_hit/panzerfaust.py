"""The PF Check (C13.31), which comes before a PF's To Hit DR."""

from typing import Literal

from boresight.core.dice import FACES
from boresight.core.odds import Odds, tally
from boresight.model.numbers import Modifier, total
from boresight.model.situation import Situation

CheckResult = Literal["shot", "no_shot", "pinned"]


def check_modifiers(shot: Situation) -> list[Modifier] | None:
    """The drm, or None for a weapon that makes no such check."""
    if "panzerfaust" not in shot.weapon.traits:
        return None
    crew = shot.firer.crew
    causes = (
        *_supply(shot),
        (shot.target.armor is None, "C13.31", "the target is not an AFV", 1),
        (shot.firer.facts.cx, "C13.31", "CX", 1),
        (crew.strength in ("half_squad", "crew"), "C13.31", "HS or crew", 1),
        (crew.strength == "smc", "C13.31", "SMC", 2),
    )
    return [Modifier(rule, reason, value) for applies, rule, reason, value in causes if applies]


def _supply(shot: Situation) -> list[tuple[object, str, str, int]]:
    """Germany's allies pass only on a 2 or less, shown as a drm, and take none of her dated ones."""
    firer, date = shot.firer, shot.date
    if firer.nationality == "finnish":
        return [(True, "A25.76", "Finns need a 2 or less", 1)]
    if firer.nationality == "axis_minor":
        return [
            (True, "A25.85", "Romanians and Hungarians need a 2 or less", 1),
            (firer.facts.inexperienced, "A25.85", "Conscripts", 1),
        ]
    on_trial = "on_trial" in shot.weapon.traits and not (date and date.reached(1943, 10))
    return [
        (on_trial, "C13.31", "August or September 1943", 1),
        (date and date.reached(1945), "C13.31", "1945", -1),
    ]


def check(modifiers: list[Modifier], die: int) -> CheckResult:
    return "pinned" if die == 6 else "shot" if die + total(modifiers) <= 3 else "no_shot"


def check_odds(modifiers: list[Modifier]) -> Odds[str]:
    return tally([(check(modifiers, die), 1) for die in FACES], ("shot", "no_shot", "pinned"))
