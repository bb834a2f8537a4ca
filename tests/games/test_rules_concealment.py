"""How a "?" is lost (A12.14, A12.141, A12.2, A12.34)."""

import pytest

from tests.games.playing import GUN, PANZER, SQUAD, TANK, Table

HIDDEN = {"concealed": True, "terrain": "woods"}
FAR = {"hex": "W3", "ca": "V2-V3"}  # Twenty hexes from C3.
FAUST = {"id": "faust", "side": "german", "gun": "PF", "hex": "H3"} | HIDDEN


def concealed(table, unit):
    return bool(table.unit(unit).get("concealed"))


@pytest.mark.parametrize(
    ("colored", "tank", "stays"), [(4, {}, True), (5, {}, False), (5, FAR, True), (6, FAR, False)]
)
def test_an_emplaced_gun_is_found_on_a_colored_5_or_past_sixteen_hexes_on_a_6(colored, tank, stays):
    table = Table(GUN | HIDDEN, TANK | tank)
    table.fire("gun", "tank", (colored, 3))
    assert concealed(table, "gun") == stays


@pytest.mark.parametrize(("tank", "stays"), [({}, False), (FAR, True), ({"shocked": True}, True)])
def test_a_tank_that_fires_is_found_by_an_enemy_in_good_order_within_sixteen_hexes(tank, stays):
    table = Table(PANZER | HIDDEN, TANK | tank)
    table.fire("panzer", "tank")
    assert concealed(table, "panzer") == stays


def test_an_empty_truck_finds_nobody():
    table = Table(PANZER | HIDDEN, {"id": "truck", "side": "russian", "kind": "vehicle", "hex": "I3"})
    table.fire("panzer", "truck")
    assert concealed(table, "panzer")


def test_a_pf_check_gives_a_squad_away_though_it_finds_no_pf():
    table = Table(FAUST, TANK)
    table.fire("faust", "tank", None, None, (4,))
    assert not concealed(table, "faust")


def test_a_squad_that_breaks_is_found_whoever_is_looking():
    table = Table(FAUST | {"pinned": True}, TANK | {"abandoned": True})
    table.fire("faust", "tank", None, None, (6,))
    assert not concealed(table, "faust")


def test_any_hit_reveals_a_vehicle_and_a_miss_does_not():
    table = Table(GUN, TANK | HIDDEN)
    table.fire("gun", "tank", (2, 6))
    assert table.drm("gun", "tank") == {"C6.2": 2, "C6.8": 1}
    table.fire("gun", "tank", (1, 6))
    assert table.drm("gun", "tank") == {"C6.8": 1, "C6.5": -1}


def test_a_tank_that_moves_in_view_is_first_fired_on_without_case_k():
    table = Table(GUN, TANK | HIDDEN, attacker="russian", phase="movement")
    table.move("tank", "H3", 8, terrain="woods")
    assert table.drm("gun", "tank") == {"C6.1": 2, "C6.8": 1}


@pytest.mark.parametrize(("terrain", "stays"), [("woods", True), ("open_ground", False)])
def test_past_sixteen_hexes_a_moving_tank_is_found_only_in_the_open(terrain, stays):
    table = Table(GUN, TANK | HIDDEN | FAR, attacker="russian", phase="movement")
    table.move("tank", "V3", 8, terrain=terrain)
    assert concealed(table, "tank") == stays


@pytest.mark.parametrize(
    ("phase", "how", "stays"),
    [
        ("movement", {"terrain": "woods"}, False),
        ("movement", {"terrain": "woods", "manner": "assault"}, True),
        ("movement", {"manner": "assault"}, False),
        ("advance", {"terrain": "woods"}, True),
        ("advance", {}, False),
    ],
)
def test_infantry_stays_concealed_only_by_assault_movement_or_an_advance_into_cover(phase, how, stays):
    table = Table(GUN, SQUAD | HIDDEN, attacker="russian", phase=phase)
    table.move("squad", "H3", 2, **how)
    assert concealed(table, "squad") == stays


def test_a_broken_enemy_does_not_see_it_move():
    table = Table(GUN | {"broken": True}, SQUAD | HIDDEN, attacker="russian", phase="movement")
    table.move("squad", "H3")
    assert concealed(table, "squad")


def test_a_gun_that_turns_in_view_is_found():
    table = Table(GUN | HIDDEN, TANK)
    table.do("turn", "gun", ca="D3-C4")
    assert not concealed(table, "gun")
