"""AFV with an unarmored Facing or Aspect (D1.22). Their armor needs a null, which TOML lacks."""

import pytest

import boresight

BARE_TURRET_REAR = {"hull": [4, 1], "turret": [1, 1, None]}
BARE_REAR = {"hull": [4, 1, None], "turret": [1, 1, None]}
HULL, TURRET = [4, 3], [3, 4]
GUN, MG = {"gun": "50L"}, {"gun": "HMG", "firepower": 6}


def from_behind(firer, armor, *, morale=None, **fields):
    target = {"armor": armor, "facing": "rear"} | ({"morale": morale} if morale else {})
    return boresight.ask({"firer": firer, "target": target, "range": 6, **fields})


def test_the_bare_aspect_uses_the_unarmored_number_with_no_bonus_for_the_rear():
    effect = from_behind(GUN, BARE_TURRET_REAR)["effect"]
    assert effect["final_tk"] == {"hull": 13, "turret": 8}
    assert effect["critical"]["final_tk"] == {"hull": 26, "turret": 16}


@pytest.mark.parametrize(("ammo", "final_tk"), [("ap", 9), ("he", 12), ("heat", 11)])
def test_each_round_has_its_own_unarmored_number(ammo, final_tk):
    effect = from_behind({"gun": "75"}, BARE_REAR, ammo=ammo)["effect"]
    assert effect["final_tk"] == {"hull": final_tk, "turret": final_tk}


def test_its_front_is_armored_as_usual():
    answer = boresight.ask({"firer": GUN, "target": {"armor": BARE_REAR}, "range": 6})
    assert answer["effect"]["final_tk"] == {"hull": 9, "turret": 12}


@pytest.mark.parametrize(
    ("effect_dr", "result"),
    [([1, 3], "burn"), ([3, 4], "eliminated"), ([4, 4], "immobilized"), ([4, 5], "none")],
)
def test_a_hit_on_the_bare_turret_never_shocks(effect_dr, result):
    roll = from_behind(GUN, BARE_TURRET_REAR, dice={"to_hit": TURRET, "effect": effect_dr})["roll"]
    assert roll["effect"] == result


def test_odds_against_a_bare_turret_and_an_armored_hull():
    # Of the 36 To Hit DR, 14 hit the turret (TK# 8) and 19 the hull, where only a dud fails.
    assert from_behind(GUN, BARE_TURRET_REAR)["effect"]["kill"] == "959/1296"


def test_even_a_buttoned_up_crew_is_exposed_through_the_bare_aspect():
    collateral = from_behind(GUN, BARE_TURRET_REAR, morale=8)["effect"]["collateral"]
    assert (collateral["column"], collateral["drm"]) == (2, 0)


def test_an_mg_fires_at_a_wholly_bare_facing_on_the_vehicle_line():
    answer = from_behind(MG, BARE_REAR)
    assert answer["to_hit"] is None
    assert (answer["effect"]["column"], answer["effect"]["kill_number"]) == (6, 6)


@pytest.mark.parametrize(("to_hit", "result"), [(HULL, "stun"), (TURRET, "eliminated")])
def test_an_mg_rolls_to_hit_where_part_of_the_facing_is_armored(to_hit, result):
    answer = from_behind(MG, BARE_TURRET_REAR, dice={"to_hit": to_hit, "effect": [2, 3]})
    assert answer["effect"]["final_tk"] == {"hull": 5, "turret": 6}
    assert answer["roll"]["effect"] == result


def test_a_mortar_finds_it_no_softer_for_the_bare_facing():
    answer = from_behind({"kind": "mortar", "gun": "81*"}, BARE_REAR, dice={"to_hit": HULL, "effect": [2, 4]})
    assert (answer["effect"]["column"], answer["effect"]["drm"]) == (8, -1)
    assert answer["roll"]["effect"] == "none"
