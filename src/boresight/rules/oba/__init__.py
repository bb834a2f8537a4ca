"""Offboard artillery (C1) as a state machine: an immutable `State`, its `menu` of legal actions, and `step`.

Each module holds the stages of one topic, and `procedure` joins them. Nothing here knows the map: what the
Observer can see is asked of the player, as a choice among actions.
"""

from boresight.rules.oba.actions import Action, Menu
from boresight.rules.oba.procedure import menu, start, step
from boresight.rules.oba.state import Battery, State

__all__ = ["Action", "Battery", "Menu", "State", "menu", "start", "step"]
