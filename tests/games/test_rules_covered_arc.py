"""The CA that a shot leaves, and that terrain or a concealed target fixes (C3.22, C5.11, C5.12, D3.51)."""

import pytest

from tests.games.playing import FLANKER, GUN, LOSES_ROF, PANZER, TANK, TWO_GUNS, Table, act, off_the_map, shot


def test_a_gun_stays_as_it_turned_to_fire():
    table = Table(GUN, TANK, FLANKER)
    result = table.fire("gun", "flanker")
    assert (result["to_hit"]["drm"], result["weapon"]["rof"]) == (3, 2)
    table.go_to("russian", "defensive_fire")
    assert table.drm("gun", "flanker") == {"C6.5": -1}
    assert table.drm("gun", "tank") == {"C5.1": 3}


def test_a_turret_that_turned_to_fire_shows_its_side_and_the_hull_does_not():
    behind = TANK | {"hex": "A3", "ca": "B2-B3"}
    table = Table(PANZER, TANK, behind | {"id": "behind"})
    assert table.fire("panzer", "behind")["to_hit"]["drm"] == 3 - 1  # Three hexspines, at two hexes.
    table.go_to("german", "defensive_fire")
    steps = table.odds("tank", "panzer")["effect"]["steps"][0]
    assert (steps["hull"]["facing"], steps["turret"]["facing"]) == ("front", "rear")


def test_a_shot_with_no_ammunition_does_not_turn_the_gun():
    table = Table(GUN | {"gun": "50L", "depletion": {"apcr": 4}}, FLANKER)
    table.fire("gun", "flanker", ammo="apcr")
    assert table.drm("gun", "flanker") == {"C5.1": 3}


@pytest.mark.parametrize("terrain", ["woods", "wooden_building", "stone_rubble"])
def test_a_shot_from_woods_a_building_or_rubble_fixes_the_ca_for_the_phase(terrain):
    table = Table(GUN | {"terrain": terrain}, TANK, FLANKER)
    assert table.fire("gun", "flanker")["to_hit"]["drm"] == 6
    assert table.forbids(shot("gun", "tank")) == "C5.11"
    assert {each["target"] for each in table.options("gun")} == {"flanker"}


def test_a_mortar_in_woods_may_turn_again():
    table = Table(GUN | {"kind": "mortar", "gun": "81*", "terrain": "woods"}, TANK, FLANKER)
    table.fire("gun", "tank")
    assert table.drm("gun", "flanker") == {"C5.11": 6}


def test_a_ca_fixed_in_first_fire_is_free_for_final_fire():
    table = Table(GUN | {"terrain": "woods"}, TANK, FLANKER, attacker="russian", phase="movement")
    table.move("tank", "H3", 2)
    table.fire("gun", "tank")
    table.go_to("russian", "defensive_fire")
    assert table.drm("gun", "flanker") == {"C5.11": 6}


def test_a_pinned_firers_ca_stays_fixed_for_final_fire():
    table = Table(PANZER | {"terrain": "woods"}, TANK, FLANKER, attacker="russian", phase="movement")
    table.move("tank", "H3", 2)
    table.fire("panzer", "tank")
    table.set("panzer", pinned=True)
    table.go_to("russian", "defensive_fire")
    assert table.forbids(shot("panzer", "flanker")) == "C5.11"


def test_a_tank_that_fired_at_no_known_unit_cannot_turn_its_turret_again():
    table = Table(PANZER, TANK | {"concealed": True, "terrain": "woods"}, FLANKER)
    table.fire("panzer", "tank", (2, 6))
    assert table.forbids(shot("panzer", "flanker")) in ("C5.11", "D3.51")


def test_a_vehicles_other_gun_pays_for_the_same_pivot_once():
    table = Table(TWO_GUNS, FLANKER)
    assert table.fire("two", "flanker", weapon="secondary")["to_hit"]["drm"] == 3
    assert table.fire("two", "flanker")["to_hit"]["drm"] == 3
    assert table.drm("two", "flanker") == {"C6.5": -1}


def test_turning_as_prep_fire_ends_costs_the_move_but_not_advancing_fire():
    table = Table(PANZER, FLANKER)
    table.do("turn", "panzer", tca="D3-C4")
    assert table.forbids(shot("panzer", "flanker")) == "C3.22"
    table.go_to("german", "movement")
    assert table.forbids(act("move", "panzer", to="D3")) == "C3.22"
    table.go_to("german", "advancing")
    assert table.drm("panzer", "flanker") == {"C5.2": 2}


def test_a_gun_with_no_shot_left_cannot_turn():
    table = Table(GUN, TANK)
    table.fire("gun", "tank", LOSES_ROF)
    assert table.forbids(act("turn", "gun", ca="D3-C4")) == "C3.22"


def test_a_gun_that_was_pushed_cannot_turn_as_advancing_fire_ends():
    table = Table(GUN, TANK, phase="movement")
    table.move("gun", "D3", 2)
    table.go_to("german", "advancing")
    assert table.forbids(act("turn", "gun", ca="E4-D4")) == "C3.22"


def test_the_defender_does_not_turn_in_the_movement_phase_without_firing():
    table = Table(GUN, TANK, attacker="russian", phase="movement")
    assert table.forbids(act("turn", "gun", ca="D3-C4")) == "C3.22"


def test_without_hexes_the_turn_is_stated_for_each_shot():
    table = Table(off_the_map(GUN) | {"terrain": "woods"}, off_the_map(TANK))
    assert table.fire("gun", "tank", range=6, hexspines=2)["to_hit"]["drm"] == 8
    assert table.drm("gun", "tank", range=6) == {"C6.5": -1}
    assert table.forbids(shot("gun", "tank", range=6, hexspines=1)) == "C5.11"
