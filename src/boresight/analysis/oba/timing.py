"""When the first FFE comes down: the procedure itself, played by a fixed plan on every roll and chit."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Literal, NamedTuple

from boresight.core.dice import EVERY_DR, FACES, Dice
from boresight.core.odds import Odds, certain, chained, grouped, tally
from boresight.rules.oba import Action, Battery, State, menu, start
from boresight.rules.oba.actions import ActionName, Value
from boresight.rules.oba.procedure import take

# Only its total matters to a Contact DR, so one roll stands for all of the same total.
_BY_TOTAL = {dice.total: dice for dice in EVERY_DR}
_CONTACT_ROLLS: Odds[Value] = tally([(_BY_TOTAL[dice.total], 1) for dice in EVERY_DR])
_REPAIR_ROLLS: Odds[Value] = tally([(face, 1) for face in FACES])
# The plan sees its round wherever it falls, so these inputs cannot change the timing.
_IMMATERIAL: dict[ActionName, Value] = {"hindrance": 0, "accuracy": 1, "error": Dice(1, 1), "correct": 1}


class RequestPlan(NamedTuple):
    corrections: int = 0  # fire phases spent Correcting each SR before the one that Converts it
    extra_draws: bool = False  # every AR and Conversion is beside enemy units, none of them Known

    def preferences(self, corrected: int) -> Iterator[ActionName]:
        """The actions to take, if offered. At a menu with none of them, the first action serves."""
        yield from ("repair", "contact", "place_ar", "sees_base_level")
        yield from ("ar_unknown_enemy", "unknown_enemy") if self.extra_draws else ("ar_clear", "no_enemy")
        yield "correct" if corrected < self.corrections else "convert"
        if not self.corrections:
            yield "pre_registered_ffe"
        yield "pre_registered"


class PhaseChance(NamedTuple):
    ffe: Fraction  # an FFE has come down by the end of this fire phase
    lost: Fraction  # the battery is finished, without having fired one


class _Waiting(NamedTuple):
    state: State
    corrected: int = 0


_Position = _Waiting | Literal["ffe", "lost"]


def timing_odds(battery: Battery, plan: RequestPlan, phases: int) -> list[PhaseChance]:
    @cache
    def through_phase(position: _Position) -> Odds[_Position]:
        if not isinstance(position, _Waiting):
            return certain(position)
        state, corrected = position
        action = _choose(state, plan, corrected)
        if action is None:
            return certain("lost")
        corrected = corrected + (action.name == "correct") if state.counter else 0
        following = grouped(_inputs(state, action), lambda value: _position(take(action, value), corrected))
        return following if action.name == "next_phase" else chained(following, through_phase)

    positions: Odds[_Position] = certain(_Waiting(start(battery)))
    chances = []
    for _ in range(phases):
        positions = chained(positions, through_phase)
        chances.append(PhaseChance(positions.chance("ffe"), positions.chance("lost")))
    return chances


def _choose(state: State, plan: RequestPlan, corrected: int) -> Action | None:
    actions = {action.name: action for action in menu(state).actions}
    return next((actions[name] for name in (*plan.preferences(corrected), *actions) if name in actions), None)


def _inputs(state: State, action: Action) -> Odds[Value]:
    if action.input is None or action.name in _IMMATERIAL:
        return certain(_IMMATERIAL.get(action.name))
    if action.input.kind == "chit":
        return tally(state.pile.chits().weights.items())
    return _CONTACT_ROLLS if action.input.kind == "dice" else _REPAIR_ROLLS


def _position(state: State, corrected: int) -> _Position:
    # Forgetting the clock lets equal positions in different phases share their odds.
    return "ffe" if state.has_ffe else _Waiting(replace(state, fire_phase=1, events=()), corrected)
