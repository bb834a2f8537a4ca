"""Acquisition and Bore Sighting, from shot to shot and from turn to turn (C6.4-C6.58)."""

import pytest

from tests.games.playing import FLANKER, GUN, LOSES_ROF, PANZER, SQUAD, TANK, Table, off_the_map

MORTAR = {
    "id": "mortar",
    "side": "german",
    "kind": "mortar",
    "gun": "81*",
    "rof": 3,
    "hex": "C3",
    "ca": "D2-D3",
}
SECOND = TANK | {"id": "second", "hex": "K3", "ca": "J2-J3"}


def held(table, firer, target, **fields):
    return table.drm(firer, target, **fields).get("C6.5", 0)


def test_each_shot_adds_one_up_to_two_and_it_lasts_from_turn_to_turn():
    table, seen = Table(GUN, TANK), []
    for _ in range(3):
        table.fire("gun", "tank")
        seen.append(held(table, "gun", "tank"))
    assert seen == [-1, -2, -2]
    table.go_to("german", "prep")
    assert held(table, "gun", "tank") == -2


def test_it_follows_a_target_that_moves_in_los():
    table = Table(GUN, TANK)
    table.fire("gun", "tank")
    table.go_to("russian", "movement")
    table.move("tank", "H3", 2)
    table.move("tank", "G3", 1)
    assert held(table, "gun", "tank") == -1


def test_it_does_not_follow_a_target_out_of_los():
    table = Table(GUN, TANK)
    table.fire("gun", "tank")
    table.go_to("russian", "movement")
    table.move("tank", "H3", 2)
    table.move("tank", "G3", 1)
    assert table.drm("gun", "tank", mp_in_los=1) == {"C6.12": 4}


def test_firing_at_another_hex_gives_it_up():
    table = Table(GUN, TANK, SECOND)
    table.fire("gun", "tank")
    assert table.fire("gun", "second")["to_hit"]["drm"] == 0
    assert (held(table, "gun", "tank"), held(table, "gun", "second")) == (0, -1)


def test_it_serves_against_any_known_unit_in_the_location_but_not_upstairs():
    house = {"terrain": "stone_building"}
    table = Table(GUN, TANK, SQUAD | house, SQUAD | house | {"id": "upstairs", "level": 1})
    table.fire("gun", "tank")
    assert (
        held(table, "gun", "squad", target_type="infantry"),
        held(table, "gun", "upstairs", target_type="infantry"),
    ) == (-1, 0)


def test_it_stays_where_its_target_died_and_follows_the_next_unit_from_there():
    table = Table(GUN, TANK, SECOND | {"hex": "J3", "ca": "I3-I4"})
    table.fire("gun", "tank", (1, 6), (2, 2))
    table.go_to("russian", "movement")
    table.move("second", "I3", 3)
    assert held(table, "gun", "second") == -1
    table.move("second", "H3", 1)
    assert held(table, "gun", "second") == -1


def test_area_acquisition_transfers_to_a_known_unit_and_then_follows_it():
    table = Table(GUN, TANK)
    table.fire("gun", "tank", target_type="area")
    table.go_to("german", "prep")
    assert table.fire("gun", "tank", target_type="vehicle")["to_hit"]["drm"] == -1
    table.go_to("russian", "movement")
    table.move("tank", "H3", 2)
    assert held(table, "gun", "tank") == -2


def test_a_half_inch_counter_transfers_to_the_area_target_type_for_the_whole_hex():
    table = Table(GUN, TANK, SQUAD | {"terrain": "stone_building", "level": 1})
    table.fire("gun", "tank")
    table.go_to("german", "prep")
    assert held(table, "gun", "squad", target_type="area") == -1


def test_a_mortars_acquisition_stays_in_the_hex_for_whoever_comes():
    table = Table(MORTAR, TANK, SECOND | {"hex": "J3", "ca": "I3-I4"})
    table.fire("mortar", "tank")
    table.go_to("russian", "movement")
    table.move("tank", "H3", 2)
    assert held(table, "mortar", "tank") == 0
    table.move("second", "I3", 2)
    assert held(table, "mortar", "second") == -1


def test_a_concealed_unit_is_acquired_only_by_the_shot_that_reveals_it():
    table = Table(GUN, SQUAD | {"concealed": True, "terrain": "woods"})
    table.fire("gun", "squad", (1, 4))
    assert "acquired" not in table.weapon("gun")
    table.fire("gun", "squad", (1, 4), (4, 6), (1, 2))  # 10 on the 12 column is a PTC.
    assert table.drm("gun", "squad") == {"C6.8": 1, "C6.5": -1}


def test_area_acquisition_on_a_concealed_unit_serves_only_the_area_target_type():
    table = Table(GUN, SQUAD | {"concealed": True, "terrain": "woods"})
    table.fire("gun", "squad", (6, 5), target_type="area")
    table.go_to("german", "prep")
    assert held(table, "gun", "squad", target_type="area") == -1
    assert held(table, "gun", "squad", target_type="infantry") == 0


def test_deliberate_immobilization_gains_it_but_cannot_use_it():
    table = Table(GUN, TANK)
    table.fire("gun", "tank", deliberate_immobilization=True)
    assert (held(table, "gun", "tank"), held(table, "gun", "tank", deliberate_immobilization=True)) == (-1, 0)


def test_ife_gives_it_up():
    table = Table(GUN | {"gun": "20L", "ife": 4}, SQUAD | {"terrain": "stone_building"})
    table.fire("gun", "squad", ammo="he")
    table.fire("gun", "squad", None, (1, 6), ammo="ife")
    assert held(table, "gun", "squad", ammo="he") == 0


def test_smoke_can_use_it_but_does_not_keep_it():
    table = Table(GUN | {"depletion": {"smoke": 10}}, TANK)
    table.fire("gun", "tank")
    table.go_to("german", "prep")
    assert table.fire("gun", "tank", ammo="smoke")["to_hit"]["drm"] == -1
    assert "acquired" not in table.weapon("gun")


def test_a_breakdown_loses_it_though_the_gun_is_repaired():
    table = Table(GUN, TANK)
    table.fire("gun", "tank")
    table.fire("gun", "tank", (6, 6))
    table.go_to("german", "rally")
    table.do("repair", "gun", dr=1)
    table.go_to("german", "prep")
    assert held(table, "gun", "tank") == 0


@pytest.mark.parametrize(("harm", "kept"), [("broken", 0), ("pinned", -1)])
def test_a_crew_that_breaks_loses_it_and_a_pinned_one_does_not(harm, kept):
    table = Table(GUN, TANK)
    table.fire("gun", "tank")
    table.set("gun", **{harm: True})
    table.set("gun", **{harm: False})
    assert held(table, "gun", "tank") == kept


def test_turning_after_firing_on_the_target_in_that_phase_keeps_it():
    table = Table(PANZER, TANK)
    table.fire("panzer", "tank")
    table.do("turn", "panzer", tca="D3-C4")
    table.go_to("russian", "defensive_fire")
    assert table.drm("panzer", "tank") == {"C5.1": 1, "C6.5": -1}


@pytest.mark.parametrize(("stabilized", "kept"), [(True, -1), (False, 0)])
def test_only_a_gyrostabilizer_carries_it_into_another_hex(stabilized, kept):
    table = Table(PANZER | {"stabilized": stabilized}, TANK)
    table.fire("panzer", "tank")
    table.go_to("german", "movement")
    table.go_to("german", "movement")  # A whole Game Turn on, as it has Prep Fired in this one.
    table.move("panzer", "D3", 3, stop=True)
    assert held(table, "panzer", "tank") == kept
    table.go_to("german", "advancing")
    assert held(table, "panzer", "tank") == kept


def test_a_tank_that_fires_without_stopping_gains_none():
    table = Table(PANZER, TANK, phase="movement")
    table.move("panzer", "D3", 2)
    table.fire("panzer", "tank")
    table.move("panzer", stop=True)
    table.go_to("german", "advancing")
    assert held(table, "panzer", "tank") == 0


def test_without_hexes_it_is_kept_on_the_unit():
    table = Table(off_the_map(GUN), off_the_map(TANK), off_the_map(SECOND))
    table.fire("gun", "tank", range=6)
    assert (held(table, "gun", "tank", range=6), held(table, "gun", "second", range=6)) == (-1, 0)


def test_without_hexes_area_acquisition_is_lost_when_its_target_moves():
    table = Table(off_the_map(MORTAR), off_the_map(TANK))
    table.fire("mortar", "tank", range=6)
    table.go_to("russian", "movement")
    table.move("tank", manner="entered_hex")
    assert held(table, "mortar", "tank", range=6) == 0


def test_bore_sighting_lies_on_a_hex_and_is_not_added_to_acquisition():
    table = Table(GUN | {"main": {"bore_sighted_on": "H3"}}, TANK, attacker="russian", phase="movement")
    table.move("tank", "H3", 2)
    table.fire("gun", "tank")
    assert table.drm("gun", "tank") == {"C6.1": 2, "C6.4": -2}
    table.move("tank", "G3")
    assert table.drm("gun", "tank") == {"C6.1": 2, "C6.5": -1}


def test_a_bore_sighted_hex_is_the_same_with_its_board_number():
    assert Table(GUN | {"main": {"bore_sighted_on": "3I3"}}, TANK).drm("gun", "tank") == {"C6.4": -2}


@pytest.mark.parametrize(
    ("firer", "turned", "kept"), [(GUN, "turret", -2), (PANZER, "turret", -2), (PANZER, "hull", 0)]
)
def test_bore_sighting_outlasts_any_turn_but_a_vehicles_pivot(firer, turned, kept):
    table, name = Table(firer | {"main": {"bore_sighted_on": "I3"}}, TANK, FLANKER), firer["id"]
    table.fire(name, "flanker", LOSES_ROF, **({"turned": turned} if firer is PANZER else {}))
    table.go_to("russian", "defensive_fire")
    assert table.drm(name, "tank").get("C6.4", 0) == kept


def test_bore_sighting_does_not_come_back_with_a_tank_that_left_its_hex():
    table = Table(PANZER | {"main": {"bore_sighted_on": "I3"}}, TANK, phase="movement")
    table.move("panzer", "D3", 2)
    table.move("panzer", "C3", 7, stop=True)
    table.go_to("russian", "defensive_fire")
    assert table.drm("panzer", "tank") == {}
