"""The PF Check (C13.31), which comes before a PF's To Hit DR."""

from typing import Literal

from boresight.dice import FACES
from boresight.odds import Odds, tally
from boresight.rules.numbers import Modifier, total
from boresight.rules.shot import Shot

CheckResult = Literal["shot", "no_shot", "pinned"]


def check_modifiers(shot: Shot) -> list[Modifier] | None:
    """The drm, or None for a weapon that makes no such check."""
    if shot.weapon.gun.name not in ("PF", "PFk"):
        return None
    crew, date = shot.firer.crew, shot.date
    causes = (
        (
            shot.weapon.gun.name == "PFk" and not (date and date.reached(1943, 10)),
            "August or September 1943",
            1,
        ),
        (date and date.reached(1945), "1945", -1),
        (shot.target.armor is None, "the target is not an AFV", 1),
        (crew.cx, "CX", 1),
        (crew.strength in ("half_squad", "crew"), "HS or crew", 1),
        (crew.strength == "smc", "SMC", 2),
    )
    return [Modifier("C13.31", reason, value) for applies, reason, value in causes if applies]


def check(modifiers: list[Modifier], die: int) -> CheckResult:
    return "pinned" if die == 6 else "shot" if die + total(modifiers) <= 3 else "no_shot"


def check_odds(modifiers: list[Modifier]) -> Odds[str]:
    return tally([(check(modifiers, die), 1) for die in FACES], ("shot", "no_shot", "pinned"))
