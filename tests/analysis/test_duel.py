"""C2.2401: the DEFENDER turns and fires after the ATTACKER's shot only "if still able to"."""

from fractions import Fraction

from tests.helpers import TANK, answered, chances

ATTACKER = TANK | {"gun": "75L", "nationality": "german", "mount": "T", "moves": ["entered_hex"], "morale": 8}


def duel_and_first_shot(defender, first_target):
    duel = answered({"ask": "duel", "attacker": ATTACKER, "defender": defender, "range": 3})
    assert duel["first"] == "attacker"
    return duel, answered({"firer": ATTACKER, "target": first_target, "range": 3, "phase": "bounding_first"})


def test_an_assault_gun_that_is_immobilized_cannot_pivot_to_reply():
    gun = {"kind": "vehicle", "armor": {"hull": [11, 11]}, "gun": "75L", "nationality": "german", "morale": 8}
    defender = gun | {"mount": "NT", "hexspines": 3, "facing": "rear"}
    duel, _ = duel_and_first_shot(defender, defender)
    fates = chances(duel["fates"]["defender"])
    assert fates["immobilized"] > 0
    assert Fraction(duel["voided"]["defender"]) == 1 - fates["none"]


def test_a_gun_that_a_direct_hit_has_put_out_of_action_cannot_reply():
    gun = {"kind": "gun", "gun": "75L", "nationality": "german", "strength": "squad", "morale": 12}
    defender = gun | {"mount": "NT", "hexspines": 3}
    duel, shot = duel_and_first_shot(defender, defender | {"facing": "side"})
    outcome = chances(shot["effect"]["outcome"])
    # A K leaves a half-squad, which may well be in Good Order. A pinned crew cannot turn (A7.81).
    assert chances(shot["effect"]["gun"])["malfunction"] > 0
    assert Fraction(duel["voided"]["defender"]) == 1 - outcome["none"]
