"""What became of the target, and how long that lasts (A7.3, A7.8, C7.4-C7.6, C11.4, D5.34, D5.5, D10.1)."""

import pytest

from tests.games.playing import GUN, HULL, KEEPS_ROF, SQUAD, TANK, TURRET, Table, act, shot

MG = {"id": "mg", "side": "german", "gun": "MMG", "firepower": 5, "rof": 2, "max_range": 12, "hex": "C3"}
EXPOSED = TANK | {"buttoned_up": False}
THEIR_GUN = GUN | {"id": "theirs", "side": "russian", "hex": "I3", "ca": "H2-H3", "emplaced": False}
# Effects DR on the 12 column, which is that of 75mm HE.
KIA, K3, NMC = (1, 1), (1, 2), (4, 5)
PASSES, FAILS = (1, 2), (5, 6)


def shocked():
    table = Table(GUN, EXPOSED)
    table.fire("gun", "tank", TURRET, (3, 3))
    return table


def immobilized(**tank):
    table = Table(GUN, TANK | tank)
    table.fire("gun", "tank", (2, 1), (1, 2))
    return table


def stunned(**tank):
    """A 3 on the 4 column is a 1MC for a CE crew, which it fails."""
    table = Table(MG, EXPOSED | tank)
    table.fire("mg", "tank", None, (1, 2), FAILS, ammo="ife")
    return table


def test_a_reduced_squad_is_a_half_squad_and_a_second_reduction_ends_it():
    table = Table(GUN, SQUAD)
    table.fire("gun", "squad", KEEPS_ROF, K3, PASSES)
    assert table.unit("squad")["strength"] == "half_squad"
    table.fire("gun", "squad", KEEPS_ROF, K3)
    assert table.status("squad")["fate"] == "eliminated"
    assert table.options("gun") == []


def test_a_broken_squad_routs_and_does_not_move_and_is_reduced_by_another_failure():
    table = Table(GUN, SQUAD)
    table.fire("gun", "squad", KEEPS_ROF, NMC, FAILS)
    table.fire("gun", "squad", KEEPS_ROF, NMC, FAILS)
    assert (table.unit("squad")["broken"], table.unit("squad")["strength"]) == (True, "half_squad")
    table.go_to("german", "rout")
    table.move("squad", "J3")
    table.go_to("russian", "movement")
    assert table.forbids(act("move", "squad", to="K3")) == "A10.4"


def test_a_pin_stops_a_squad_and_its_movement_penalties_until_the_player_turn_ends():
    table = Table(GUN, SQUAD, attacker="russian", phase="movement")
    table.move("squad", "H3", 2)
    table.fire("gun", "squad", KEEPS_ROF, NMC, (3, 4))
    assert table.drm("gun", "squad") == {"C6.5": -1}
    assert table.forbids(act("move", "squad", to="G3")) == "A7.8"
    table.go_to("russian", "advance")
    assert table.forbids(act("move", "squad", to="G3")) == "A7.8"
    table.go_to("german", "rally")
    assert "pinned" not in table.unit("squad")


def test_a_pinned_crew_pays_case_d_and_has_no_rof():
    table = Table(GUN, THEIR_GUN | {"gunshield": False})
    table.fire("gun", "theirs", KEEPS_ROF, NMC, (4, 4))
    table.go_to("german", "defensive_fire")
    odds = table.odds("theirs", "gun")
    assert (odds["to_hit"]["drm"], odds["weapon"]["rof"]) == (2 + 2, 0)  # Case D, and the Emplacement.


def test_a_k_result_malfunctions_a_gun_that_another_crew_can_mend():
    table = Table(GUN, THEIR_GUN)
    table.fire("gun", "theirs", KEEPS_ROF, K3)
    assert (table.status("theirs")["fate"], table.weapon("theirs")["condition"]) == (
        "unmanned",
        "malfunctioned",
    )
    table.go_to("russian", "rally")
    assert table.forbids(act("repair", "theirs", dr=1)) == "A9.72"
    table.set("theirs", status={"fate": None})
    table.do("repair", "theirs", dr=1)
    table.go_to("russian", "prep")
    assert table.options("theirs")


def test_a_kia_destroys_a_gun_with_its_crew():
    table = Table(GUN, THEIR_GUN)
    table.fire("gun", "theirs", KEEPS_ROF, KIA)
    assert (table.status("theirs")["fate"], table.weapon("theirs")["condition"]) == ("eliminated", "disabled")


def test_a_stunned_tank_does_nothing_that_turn_and_then_fires_at_plus_one_buttoned_up():
    table = stunned()
    table.go_to("german", "defensive_fire")
    assert table.forbids(shot("tank", "mg")) == "D5.34"
    table.go_to("russian", "prep")
    assert table.drm("tank", "mg") == {"C5.9": 1, "D5.34": 1}
    table.go_to("russian", "prep")
    assert table.drm("tank", "mg") == {"C5.9": 1, "D5.34": 1}


def test_a_stun_stops_a_moving_tank_where_it_is():
    table = Table(MG, EXPOSED, attacker="russian", phase="movement")
    table.move("tank", "H3", 2)
    table.fire("mg", "tank", None, (1, 2), FAILS, ammo="ife")
    assert table.forbids(act("move", "tank", to="G3")) == "D5.34"
    table.go_to("german", "prep")
    assert table.drm("mg", "tank") == {}


@pytest.mark.parametrize(
    ("tank", "recalled"), [({}, None), ({"stunned": True}, True), ({"mount": "1MT"}, True)]
)
def test_a_second_stun_or_any_in_a_one_man_turret_is_a_recall(tank, recalled):
    assert stunned(**tank).status("tank").get("recalled") == recalled


def test_a_recall_costs_the_tank_its_armor_leader():
    table = stunned(stunned=True, leadership=-2, morale=9)
    table.go_to("russian", "prep")
    assert table.drm("tank", "mg") == {"C5.9": 1, "D5.34": 1}
    assert table.unit("tank")["morale"] == 8


def test_a_shocked_tank_neither_fires_nor_moves():
    table = shocked()
    table.go_to("german", "defensive_fire")
    assert table.forbids(shot("tank", "gun")) == "C7.42"
    assert table.forbids(act("recover", "tank", dr=1)) == "C7.42"
    table.go_to("russian", "movement")
    assert table.forbids(act("move", "tank", to="H3")) == "C7.42"
    assert "recover" in table.warnings[0]


@pytest.mark.parametrize(("ntc", "shock"), [((4, 4), None), ((4, 5), True)])
def test_one_over_the_tk_number_shocks_a_crew_that_fails_its_ntc(ntc, shock):
    table = Table(GUN, TANK)
    table.fire("gun", "tank", TURRET, (3, 4), ntc)
    assert table.unit("tank").get("shocked") == shock


@pytest.mark.parametrize(
    ("rolls", "end"), [([2], "recovered"), ([3], "uk"), ([3, 3], "recovered"), ([3, 4], "wreck")]
)
def test_a_shock_lifts_on_1_or_2_and_an_unconfirmed_kill_on_1_to_3(rolls, end):
    table = shocked()
    for side, dr in zip(("russian", "german"), rolls, strict=False):
        table.go_to(side, "rally")
        table.do("recover", "tank", dr=dr)
        assert table.forbids(act("recover", "tank", dr=1)) == "C7.42"
    status = table.status("tank")
    assert bool(table.unit("tank").get("shocked")) == bool(status.get("unconfirmed_kill")) == (end == "uk")
    assert status.get("fate") == ("wreck" if end == "wreck" else None)


def test_a_tank_comes_out_of_shock_buttoned_up():
    table = shocked()
    table.go_to("russian", "rally")
    table.do("recover", "tank", dr=1)
    table.go_to("russian", "prep")
    assert table.drm("tank", "gun")["C5.9"] == 1


def test_a_new_shock_turns_an_unconfirmed_kill_back():
    table = shocked()
    table.go_to("russian", "rally")
    table.do("recover", "tank", dr=6)
    table.go_to("russian", "defensive_fire")
    table.fire("gun", "tank", TURRET, (3, 3))
    table.go_to("german", "rally")
    table.do("recover", "tank", dr=6)
    assert table.status("tank")["unconfirmed_kill"]


def test_an_immobilized_tank_that_passes_its_tc_turns_only_its_turret():
    table = immobilized()
    assert "Immobilization TC" in table.warnings[0]
    table.do("task_check", "tank", dice=[4, 4])
    assert table.warnings == []
    table.go_to("russian", "movement")
    assert table.forbids(act("move", "tank", to="H3")) == "D8.1"
    assert table.forbids(act("turn", "tank", ca="H3-I4")) == "D8.1"
    table.do("turn", "tank", tca="H3-I4")


@pytest.mark.parametrize(("tank", "dice"), [({}, [4, 5]), ({"stunned": True}, [4, 4])])
def test_a_crew_that_fails_its_tc_abandons_the_tank(tank, dice):
    table = immobilized(**tank)
    table.do("task_check", "tank", dice=dice)
    table.go_to("german", "defensive_fire")
    assert table.forbids(shot("tank", "gun")) == "D5.41"


@pytest.mark.parametrize(("to_hit", "owed"), [(TURRET, True), (HULL, False)])
def test_an_immobile_crew_checks_again_for_a_hit_that_would_have_killed_on_a_5(to_hit, owed):
    table = immobilized()
    table.do("task_check", "tank", dice=[1, 1])
    table.fire("gun", "tank", to_hit)
    assert bool(table.warnings) == owed


def test_a_tank_immobilized_on_the_move_is_a_moving_target_for_that_turn_only():
    table = Table(GUN, TANK, attacker="russian", phase="movement")
    table.move("tank", "H3", 2)
    table.fire("gun", "tank", (2, 1), (1, 2))
    table.go_to("russian", "defensive_fire")
    assert table.drm("gun", "tank") == {"C6.1": 2, "C6.5": -1}
    table.go_to("german", "prep")
    assert table.drm("gun", "tank") == {"C6.5": -1}


def test_a_wreck_does_not_fire_but_can_be_set_alight():
    table = Table(GUN, TANK)
    table.fire("gun", "tank", TURRET, (2, 2))
    assert table.status("tank")["fate"] == "wreck"
    table.fire("gun", "tank", TURRET, (1, 2))
    assert table.status("tank")["fate"] == "burning"
    assert table.forbids(shot("gun", "tank")) == "D10.1"
    table.go_to("german", "defensive_fire")
    assert table.forbids(shot("tank", "gun")) == "A7.1"


def test_a_wrecks_turret_faces_as_its_hull_does():
    table = Table(GUN, TANK | {"tca": "J2-J3"})
    table.fire("gun", "tank", (2, 1), (1, 1))
    assert table.odds("gun", "tank")["effect"]["final_tk"] == {"hull": 3, "turret": 6}
