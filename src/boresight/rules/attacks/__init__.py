"""The kinds of attack. Each says when it is allowed and what a hit does, and all plan to the same numbers.

A new kind is a module here and a line in `KINDS`. The referee, the odds, the solvers and a game then have it.
An FFE has no firer, so `ffe.py` plans its own way to those numbers.
"""

from boresight.core.errors import IllegalError
from boresight.model.situation import AttackName, Declaration, Situation
from boresight.rules.attacks.ift_fire import CANISTER, FIREPOWER
from boresight.rules.attacks.kind import AttackKind
from boresight.rules.attacks.ordnance import ORDNANCE

# In the order in which they claim a shot.
KINDS: dict[AttackName, AttackKind] = {"canister": CANISTER, "firepower": FIREPOWER, "ordnance": ORDNANCE}


def declare(shot: Situation) -> Declaration:
    """The first legal way to take the shot that fits what the player said (C.9, C2.21).

    If there is none, raises the objection to the first that fitted.
    """
    objection = None
    for kind in KINDS.values():
        if kind.claims(shot):
            break
    for way in kind.fitting(shot):
        try:
            return kind.checked(shot, way)
        except IllegalError as error:
            objection = objection or error
    raise objection or IllegalError(
        "this weapon has no ordinary ammunition for that shot; declare one", rule="C2.21"
    )
