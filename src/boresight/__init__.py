"""Referee and exact odds for ordnance in Advanced Squad Leader.

`ask` takes and returns plain data; `answer` does the same with types. Only the names here are public.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from boresight.errors import BoresightError, IllegalError, InvalidError, UnsupportedError
from boresight.odds import Odds
from boresight.questions import ask

__version__ = "1.0.0"

# Where the parts of questions live; `api` has the rest.
_HOMES = tuple(f"boresight.questions.{name}" for name in ("unit", "situation", "rolled", "oba_step"))

if TYPE_CHECKING:
    from boresight.api import answer
    from boresight.questions.aim import Aim, AimAnswer
    from boresight.questions.best import Best, BestAnswer
    from boresight.questions.duel import Duel, DuelAnswer
    from boresight.questions.fire_phase import FirePhase, FirePhaseAnswer
    from boresight.questions.he import HE, HEAnswer
    from boresight.questions.oba_fire import OBAFire, OBAFireAnswer
    from boresight.questions.oba_landing import OBALanding, OBALandingAnswer
    from boresight.questions.oba_odds import OBAAccess, OBAAccessAnswer, OBATiming, OBATimingAnswer
    from boresight.questions.oba_step import ChosenAction, NewBattery, OBAStep, OBAStepAnswer
    from boresight.questions.rolled import FurtherRoll, Rolled
    from boresight.questions.shot import Shot, ShotAnswer
    from boresight.questions.situation import ExtraDRM, Rulings
    from boresight.questions.table import Table, TableAnswer
    from boresight.questions.unit import Depletion, Unit
    from boresight.questions.units import Units, UnitsAnswer
    from boresight.units.counter import Armor
else:
    # The typed names load on first use, so that a command pays only for the question that it asks.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'boresight' has no attribute {name!r}")
        modules = map(import_module, ("boresight.api", *_HOMES))
        return next(getattr(module, name) for module in modules if hasattr(module, name))


__all__ = [
    "HE",
    "Aim",
    "AimAnswer",
    "Armor",
    "Best",
    "BestAnswer",
    "BoresightError",
    "ChosenAction",
    "Depletion",
    "Duel",
    "DuelAnswer",
    "ExtraDRM",
    "FirePhase",
    "FirePhaseAnswer",
    "FurtherRoll",
    "HEAnswer",
    "IllegalError",
    "InvalidError",
    "NewBattery",
    "OBAAccess",
    "OBAAccessAnswer",
    "OBAFire",
    "OBAFireAnswer",
    "OBALanding",
    "OBALandingAnswer",
    "OBAStep",
    "OBAStepAnswer",
    "OBATiming",
    "OBATimingAnswer",
    "Odds",
    "Rolled",
    "Rulings",
    "Shot",
    "ShotAnswer",
    "Table",
    "TableAnswer",
    "Unit",
    "Units",
    "UnitsAnswer",
    "UnsupportedError",
    "answer",
    "ask",
]
