"""`best`: every legal way to take the shot, ranked for a goal."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from boresight.analysis import best
from boresight.analysis.policy import circumstances, sentence, tactic_name
from boresight.charts.terms import AMMO_NAMES, Ammo, TargetType
from boresight.core.errors import InvalidError
from boresight.model.situation import SMOKE, Goal, Situation
from boresight.questions.advice.fire_phase import FirePhase, about_course, build_phase
from boresight.rules import caveats

Horizon = Literal["shot", "fire_phase"]


class Best(FirePhase, frozen=True, kw_only=True):
    """Left out, `then_intensive_fire` is tried both ways. A declared `ammo` is taken to be at hand."""

    horizon: Horizon = "shot"


class Step(Struct, frozen=True):
    when: str
    shot: str
    ammo: Ammo | None
    target_type: TargetType | None
    deliberate_immobilization: bool
    intensive_fire: bool


class Option(Struct):
    """The first shot, and how things go if each later one is chosen well."""

    ammo: Ammo | None
    target_type: TargetType | None
    deliberate_immobilization: bool
    intensive_fire: bool
    chance: Fraction
    breakdown: Fraction
    depleted: Fraction
    policy: str


class BestAnswer(Struct, kw_only=True):
    firer: str
    target: str
    range: int
    goal: Goal
    horizon: Horizon
    options: list[Option]
    steps: list[Step]
    """The first option's policy in full."""
    assumptions: list[str]
    warnings: list[str]


def answer_best(question: Best) -> BestAnswer:
    shot, assumed = build_phase(question)
    one_shot = question.horizon == "shot"
    if shot.goal == "stop" and shot.target.hull and shot.target.hull.immobilized:
        raise InvalidError("the target is already immobilized; ask for kill", field="goal")
    wanted = False if one_shot else question.then_intensive_fire
    intensive = (False, True) if wanted is None else (wanted,)
    options = best.ranked(
        _with_morale(shot, one_shot), one_shot=one_shot, intensive=intensive, spread=question.spread_mp
    )
    first = options[0]
    undated = [AMMO_NAMES[load.ammo] for load in shot.weapon.loads if load.needs_date]
    if undated:
        assumed.append(f"{' and '.join(undated)} is left out, since its supply depends on the date")
    if question.target_type or question.deliberate_immobilization:
        assumed.append("every legal way is ranked, not just the one declared")
    if not one_shot:
        smoke = any(option.tactic.ammo in SMOKE for option in options)
        assumed += about_course(shot, spread=question.spread_mp, smoke=smoke)
    steps = [
        Step(
            circumstances(moment, last_counted=first.last_counted),
            ("Intensive Fire, " if moment.intensive else "")
            + tactic_name(tactic, at_vehicle=shot.target.hull is not None),
            *tactic,
            moment.intensive,
        )
        for moment, tactic in first.policy.items()
    ]
    return BestAnswer(
        firer=shot.firer_name,
        target=shot.target_name,
        range=shot.range,
        goal=shot.goal,
        horizon=question.horizon,
        options=[_option(option, shot) for option in options],
        steps=list(dict.fromkeys(steps)),
        assumptions=[*caveats.assumptions(first.first_shot), *assumed],
        warnings=list(
            dict.fromkeys(line for option in options for line in caveats.warnings(option.first_shot))
        ),
    )


def _with_morale(shot: Situation, one_shot: bool) -> Situation:
    """One shot kills unbroken Infantry by KIA, K or an Original 12, so any Morale Level will do."""
    crew = shot.target.crew
    if shot.target.hull or crew.morale or crew.broken or not one_shot or shot.goal == "break":
        return shot
    return replace(shot, target=replace(shot.target, crew=replace(crew, morale=7)))


def _option(option: best.Option, shot: Situation) -> Option:
    policy = sentence(option.policy, at_vehicle=shot.target.hull is not None)
    return Option(
        *option.tactic, option.intensive_fire, option.chance, option.breakdown, option.depleted, policy
    )
