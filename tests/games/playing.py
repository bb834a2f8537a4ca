"""A game played one action at a time through `ask`, so that it is saved and opened between every two."""

import boresight

PHASES = ("rally", "prep", "movement", "defensive_fire", "advancing", "rout", "advance", "close_combat")

# The Germans stand in C3 and look along the hexspine to I3, six hexes off. D8 is one hexspine to their right.
GUN = {"id": "gun", "side": "german", "kind": "gun", "gun": "75", "rof": 3, "hex": "C3", "ca": "D2-D3"}
PANZER = {
    "id": "panzer",
    "side": "german",
    "kind": "vehicle",
    "gun": "75",
    "rof": 2,
    "mount": "T",
    "armor": {"hull": [8, 3], "turret": [6, 4]},
    "buttoned_up": False,
    "hex": "C3",
    "ca": "D2-D3",
}
# A turret Gun and a bow Gun.
TWO_GUNS = {
    "id": "two",
    "side": "german",
    "buttoned_up": False,
    "hex": "C3",
    "ca": "D2-D3",
    "counter": {
        "id": "two-guns",
        "name": "Two Guns",
        "nationality": "german",
        "kind": "vehicle",
        "main": {"gun": "50", "mount": "T", "rof": 2},
        "secondary": {"gun": "75", "mount": "NT"},
        "armor": {"hull": [8, 3], "turret": [6, 4]},
    },
}
# At six hexes a 75's Final TK# against its front is 3 on the hull and 6 on the turret.
TANK = {
    "id": "tank",
    "side": "russian",
    "kind": "vehicle",
    "gun": "76",
    "mount": "T",
    "armor": {"hull": [11, 6], "turret": [8, 6]},
    "hex": "I3",
    "ca": "H2-H3",
}
FLANKER = TANK | {"id": "flanker", "hex": "D8", "ca": "D7-C8"}
SQUAD = {"id": "squad", "side": "russian", "kind": "infantry", "morale": 7, "hex": "I3"}

# To Hit DR of 7, colored die first. The one strikes a turret and the other a hull.
KEEPS_ROF, LOSES_ROF = (1, 6), (6, 1)
TURRET, HULL = KEEPS_ROF, LOSES_ROF
NO_EFFECT = (6, 6)


def off_the_map(unit):
    return {name: value for name, value in unit.items() if name not in ("hex", "ca")}


class Table:
    def __init__(self, *units, attacker="german", phase="prep", date="1944-07", **game):
        self.game = {"date": date, "attacker": attacker, "phase": phase, "units": list(units), **game}
        self.warnings = []

    def _ask(self, *actions):
        return boresight.ask({"ask": "play", "game": self.game, "actions": list(actions)})

    def take(self, *actions):
        answer = self._ask(*actions)
        assert "error" not in answer, answer["error"]
        self.game, self.warnings = answer["game"], answer["warnings"]
        return answer["results"][-1]

    def do(self, do, unit, **fields):
        return self.take({"do": do, "unit": unit, **fields})

    def move(self, unit, to=None, mp=1, **fields):
        self.do("move", unit, mp=mp, **fields, **({"to": to} if to else {}))

    def set(self, unit, **fields):
        self.do("set", unit, fields=fields)

    def fire(self, firer, target, to_hit=KEEPS_ROF, effect=NO_EFFECT, *more, **fields):
        """A shot that is resolved. Unless other dice are given it keeps its ROF and does no harm."""
        dice = {"to_hit": to_hit, "effect": effect, "more": [{"dice": list(each)} for each in more]}
        dice = {name: list(value) for name, value in dice.items() if value}
        result = self.take(shot(firer, target, dice=dice, **fields))
        assert result["taken"], result["roll"]["next"]
        return result

    def odds(self, firer, target, **fields):
        return self.take(shot(firer, target, **fields))

    def drm(self, firer, target, **fields):
        """The To Hit DRM that a shot would have, by the rule that gives each."""
        found = {}
        for modifier in self.odds(firer, target, **fields)["to_hit"]["modifiers"]:
            found[modifier["rule"]] = found.get(modifier["rule"], 0) + modifier["value"]
        return found

    def forbids(self, action):
        """The rule by which the action is illegal."""
        error = self._ask(action).get("error")
        assert error and error["kind"] == "illegal", error
        return error["rule"]

    def options(self, firer):
        answer = boresight.ask({"ask": "options", "game": self.game, "firer": firer})
        assert "error" not in answer, answer["error"]
        return answer["options"]

    def go_to(self, attacker, phase):
        """On to the next time that it is this phase of that side's Player Turn."""
        steps = (PHASES.index(phase) - PHASES.index(self.game["phase"])) + 8 * (
            attacker != self.game["attacker"]
        )
        self.take(*[{"do": "next_phase"}] * (steps % 16 or 16))
        assert (self.game["attacker"], self.game["phase"]) == (attacker, phase)

    def unit(self, unit_id):
        return next(unit for unit in self.game["units"] if unit["id"] == unit_id)

    def status(self, unit_id):
        return self.unit(unit_id).get("status", {})

    def weapon(self, unit_id):
        return self.unit(unit_id).get("main", {})


def shot(firer, target, **fields):
    return {"do": "fire", "firer": firer, "target": target, **fields}


def act(do, unit, **fields):
    return {"do": do, "unit": unit, **fields}
