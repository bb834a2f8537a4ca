"""Random legal games of ten turns. Saving and loading makes no difference, and `play` takes every option."""

import json
import random

import pytest

import boresight
from boresight.board.hexes import Arc, parse_hex
from tests.generators import seeds, some
from tests.helpers import answered

FORCES = {
    "german": [
        *({"unit": name} for name in ("Pz IVH", "StuG IIIG", "PaK 38", "PaK 40", "Tiger")),
        {"kind": "mortar", "gun": "81*", "rof": 3, "depletion": {"smoke": 8}},
        {"kind": "latw", "gun": "PF", "morale": 7},
        {"kind": "mg", "gun": "HMG", "firepower": 7, "rof": 3, "morale": 7},
        {"gun": "20L", "ife": 4, "rof": 3, "gun_type": "aa", "mount": "T"},
    ],
    "russian": [
        *({"unit": name} for name in ("T-34 M43", "T-34/85", "Grant", "SU-85")),
        {"kind": "vehicle"},
        {"kind": "infantry", "morale": 7},
        {"kind": "infantry", "strength": "smc", "morale": 8},
        {"kind": "latw", "gun": "ATR", "morale": 7},
        {"gun": "76L", "rof": 2, "mount": "NT", "depletion": {"smoke": 8}},
    ],
}
FIRE_PHASES = ("prep", "movement", "defensive_fire", "advancing")


def any_hex(rng):
    return f"{rng.choice('DEFGHIJKLMNOPQRS')}{rng.randint(2, 8)}"


def any_arc(rng, where):
    return Arc(parse_hex(where, "hex"), rng.randrange(6)).spelled()


def any_unit(rng, side):
    unit = rng.choice(FORCES[side]) | {"side": side, "hex": any_hex(rng)}
    if unit.get("kind") in (None, "vehicle", "mortar"):
        unit["ca"] = any_arc(rng, unit["hex"])
    return unit | some(rng, 0.2, terrain=("woods", "wooden_building", "brush"), concealed=True)


class Table:
    """Takes each action on a game that was saved and loaded just before, and notes those that were taken."""

    def __init__(self, rng):
        self.rng, self.taken, self.results = rng, [], []
        self.start = {"date": "1944-06", "units": [any_unit(rng, side) for side in FORCES for _ in range(3)]}
        self.game = answered({"ask": "play", "game": self.start})["game"]

    def ask(self, action):
        # The log is left out only to keep this quick; `replayed` carries it.
        return boresight.ask({"ask": "play", "game": self.game | {"log": []}, "actions": [action]})

    def attempt(self, action):
        answer = self.ask(action)
        if "error" not in answer:
            self.game = json.loads(json.dumps(answer["game"]))
            self.taken.append(action)
            self.results += answer["results"]
        return answer

    def fire(self):
        found = answered({"ask": "options", "game": self.game, "firer": self.rng.choice(self.ids())})[
            "options"
        ]
        for option in found:
            answer = self.ask(option["action"])
            assert "error" not in answer, option
            effect = answer["results"][0]["effect"] or {}
            kill = effect.get("kill_with_check") or effect.get("kill_with_fallback") or effect.get("kill")
            assert kill in (None, option["chance"]), option
        if found:
            action = self.rng.choice(found)["action"] | {"dice": {"more": []}}
            while needed := self.ask(action)["results"][0]["roll"].get("next"):
                dice = [self.rng.randint(1, 6) for _ in range(needed["count"])]
                action["dice"]["more"].append({"for": needed["for"], "unit": needed["unit"], "dice": dice})
            assert self.attempt(action)["results"][0]["taken"]

    def ids(self):
        return [unit["id"] for unit in self.standing()]

    def standing(self):
        return [unit for unit in self.game["units"] if "fate" not in unit.get("status", {})]

    def anything_else(self):
        rng, unit = self.rng, self.rng.choice(self.standing())
        die = rng.randint(1, 6)
        moves = {"do": "move", "to": any_hex(rng), "mp": rng.randint(1, 4), "stop": die > 3}
        in_phase = {
            "movement": [moves] * 4,
            "rally": [
                {"do": "repair", "dr": die},
                {"do": "recover", "dr": die},
                {"do": "set", "fields": {"broken": None}},
            ],
        }
        others = [{"do": "turn", "ca": any_arc(rng, unit["hex"])}, {"do": "task_check", "dice": [die, 4]}]
        self.attempt(rng.choice([*others, *in_phase.get(self.game["phase"], ())]) | {"unit": unit["id"]})

    def play_phase(self):
        for side in FORCES:
            if sum(unit["side"] == side for unit in self.standing()) < 2:
                self.attempt({"do": "add", "unit": any_unit(self.rng, side)})
        for _ in range(2 if self.game["phase"] in ("rally", "movement") else 1):
            self.anything_else()
            if self.game["phase"] in FIRE_PHASES:
                self.fire()
        assert "error" not in self.attempt({"do": "next_phase"})


def replayed(start, actions, cuts):
    """The same actions in long runs, with a save and a load at each cut."""
    game, results = start, []
    for first, last in zip([0, *cuts], [*cuts, len(actions)], strict=True):
        answer = answered({"ask": "play", "game": game, "actions": actions[first:last]})
        game, results = json.loads(json.dumps(answer["game"])), results + answer["results"]
    return game, results


@pytest.mark.parametrize("seed", seeds(4))
def test_ten_turns(seed):
    rng = random.Random(seed)
    table = Table(rng)
    while table.game["turn"] <= 10:
        table.play_phase()
    assert sum(action["do"] == "fire" for action in table.taken) > 5
    unsaved, results = replayed(table.start, table.taken, [])
    assert results == table.results
    assert unsaved | {"log": []} == table.game | {"log": []}
    assert replayed(table.start, table.taken, sorted(rng.sample(range(len(table.taken)), 5))) == (
        unsaved,
        results,
    )
    back = answered({"ask": "play", "game": unsaved, "actions": [{"do": "undo"}] * len(table.taken)})["game"]
    assert back["units"] == answered({"ask": "play", "game": table.start})["game"]["units"]
