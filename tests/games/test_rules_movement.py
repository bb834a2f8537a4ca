"""Fire in the Movement Phase, and what a move leaves behind it (C6.1, C6.17, C5.3, D2.4, D3.3)."""

from tests.games.playing import (
    FLANKER,
    GUN,
    LOSES_ROF,
    PANZER,
    SQUAD,
    TANK,
    TWO_GUNS,
    Table,
    act,
    off_the_map,
    shot,
)


def russians_move(*units):
    return Table(*units, attacker="russian", phase="movement")


def shots_allowed(table, target, **fields):
    """The Case J of each shot that a Gun which always keeps its ROF can take, until C6.17 stops it."""
    cases = []
    while table.options("gun"):
        modifiers = table.fire("gun", target, **fields)["to_hit"]["modifiers"]
        cases.append(sum(each["value"] for each in modifiers if each["rule"] in ("C6.1", "C6.11", "C6.12")))
        fields.pop("mp_in_los", None)
    assert table.forbids(shot("gun", target)) == "C6.17"
    return cases


def test_first_fire_is_only_at_the_unit_that_is_moving():
    table = russians_move(GUN, TANK, FLANKER)
    assert table.forbids(shot("gun", "tank")) == "A8.1"
    table.move("tank", "H3", 3, stop=True)
    table.move("flanker", "D7", 2)
    assert table.forbids(shot("gun", "tank")) == "A8.1"
    assert {each["target"] for each in table.options("gun")} == {"flanker"}


def test_there_is_a_shot_for_each_whole_mp_and_at_least_one_in_a_hex():
    table = russians_move(GUN, TANK)
    table.move("tank", "H3", 2.5)
    assert shots_allowed(table, "tank") == [2, 2]
    table.move("tank", "G3", 0.5)
    assert shots_allowed(table, "tank") == [2]
    table.move("tank", mp=1, stop=True)
    assert shots_allowed(table, "tank") == [2]


def test_five_mp_into_view_allow_two_shots_at_case_j():
    table = russians_move(GUN, TANK)
    table.move("tank", "H3", 5)
    assert shots_allowed(table, "tank", mp_in_los=5) == [2, 2]


def test_five_mp_into_view_allow_five_shots_if_the_first_is_hurried():
    table = russians_move(GUN, TANK)
    table.move("tank", "H3", 5)
    assert shots_allowed(table, "tank", mp_in_los=5, spread_mp=True) == [4, 3, 3, 2, 2]


def test_intensive_fire_needs_an_mp_too():
    table = russians_move(GUN, TANK)
    table.move("tank", "H3", 1)
    table.fire("gun", "tank", LOSES_ROF)
    assert table.forbids(shot("gun", "tank", intensive_fire=True)) == "C6.17"


def test_each_gun_counts_the_mp_for_itself():
    table = russians_move(GUN, PANZER, TANK)
    table.move("tank", "H3", 1)
    table.fire("gun", "tank")
    assert table.drm("panzer", "tank") == {"C6.1": 2}


def test_a_tank_that_has_only_started_is_not_a_moving_target_but_denies_point_blank():
    table = russians_move(GUN, TANK | {"hex": "E3", "ca": "D2-D3"})
    table.move("tank")
    assert table.drm("gun", "tank") == {}


def test_turning_in_woods_costs_two_mp_a_hexspine_and_so_allows_two_shots():
    table = russians_move(GUN, TANK | {"terrain": "woods"})
    table.do("turn", "tank", ca="H3-I4")
    assert shots_allowed(table, "tank") == [0, 0]


def test_final_fire_at_a_tank_that_moved_is_plain_case_j_without_a_count_of_mp():
    table = russians_move(GUN, TANK)
    table.move("tank", "H3", 1, stop=True)
    assert table.fire("gun", "tank", mp_in_los=1)["to_hit"]["drm"] == 4
    table.go_to("russian", "defensive_fire")
    assert table.drm("gun", "tank") == {"C6.1": 2, "C6.5": -1}


def test_infantry_in_the_open_suffers_for_moving_only_in_first_fire():
    table = russians_move(GUN, SQUAD)
    table.move("squad", "H3")
    assert table.drm("gun", "squad") == {"C6.13": -1, "C6.14": -1}
    table.go_to("russian", "defensive_fire")
    assert table.drm("gun", "squad") == {}


def test_a_tank_that_does_not_stop_is_in_motion_until_it_does():
    table = russians_move(GUN, TANK | {"buttoned_up": False})
    table.move("tank", "H3", 2)
    table.go_to("german", "prep")
    assert table.drm("gun", "tank") == {"C6.1": 2}
    table.go_to("russian", "prep")
    assert table.forbids(shot("tank", "gun")) == "D2.4"
    assert table.forbids(act("turn", "tank", tca="G4-H4")) == "C3.22"
    table.go_to("russian", "movement")
    table.move("tank", stop=True)
    table.go_to("russian", "defensive_fire")
    assert table.drm("gun", "tank") == {"C6.1": 2}
    table.go_to("german", "prep")
    assert table.drm("gun", "tank") == {}


def test_a_tank_in_motion_pays_case_c4_in_the_enemys_turn_too():
    table = Table(PANZER, TANK, phase="movement")
    table.move("panzer", "D3", 2)
    table.go_to("russian", "defensive_fire")
    assert table.drm("panzer", "tank") == {"C5.2": 2, "C5.3": 2, "C5.35": 0}


def test_a_bounding_first_firer_spends_an_mp_between_shots():
    table = Table(PANZER, TANK, phase="movement")
    assert table.fire("panzer", "tank")["to_hit"]["drm"] == 4
    assert table.forbids(shot("panzer", "tank")) == "C2.24"
    table.move("panzer", stop=True)
    assert table.drm("panzer", "tank") == {"C5.2": 2, "C5.3": 2}


def test_a_bounding_first_firer_aims_better_as_its_mp_in_los_add_up():
    table = Table(PANZER, TANK, phase="movement")
    table.move("panzer", "D3", 3, stop=True)
    drm = [table.fire("panzer", "tank", mp_in_los=2)["to_hit"]["drm"]]
    for _ in range(2):
        table.move("panzer", stop=True)
        drm.append(table.fire("panzer", "tank")["to_hit"]["drm"])
    assert drm == [6, 5, 4]


def test_a_bounding_first_firer_turns_with_mp_and_not_with_case_a():
    table = Table(PANZER, FLANKER, phase="movement")
    assert table.forbids(shot("panzer", "flanker")) == "C5.13"
    table.do("turn", "panzer", tca="D3-C4")
    assert table.drm("panzer", "flanker") == {"C5.2": 2, "C5.3": 2}


def test_rof_kept_in_bounding_first_fire_gives_one_shot_in_the_advancing_fire_phase():
    table = Table(PANZER, TANK, phase="movement")
    table.move("panzer", "D3", 3, stop=True)
    table.fire("panzer", "tank")
    table.go_to("german", "advancing")
    assert table.fire("panzer", "tank")["to_hit"]["drm"] == 4 - 1
    assert table.options("panzer") == []


def test_a_bounding_fire_counter_lets_it_drive_on_but_not_fire_in_the_advancing_fire_phase():
    table = Table(PANZER, TANK, phase="movement")
    table.fire("panzer", "tank", LOSES_ROF)
    table.move("panzer", "D3", 3, stop=True)
    table.go_to("german", "advancing")
    assert table.forbids(shot("panzer", "tank")) == "D3.32"


def test_a_second_gun_that_bounding_first_fired_silences_both_and_holds_the_turret():
    table = Table(TWO_GUNS, TANK, phase="movement")
    table.fire("two", "tank", weapon="secondary")
    table.go_to("german", "advancing")
    assert table.forbids(shot("two", "tank")) == "D3.32"
    assert table.forbids(act("turn", "two", tca="D3-C4")) == "C3.22"


def test_only_a_main_gun_with_rof_fires_from_a_second_hex():
    table = Table(TWO_GUNS, TANK, phase="movement")
    table.fire("two", "tank")
    assert table.odds("two", "tank", weapon="secondary")
    table.move("two", "D3", 3, stop=True)
    assert table.forbids(shot("two", "tank", weapon="secondary")) == "D3.51"
    assert table.odds("two", "tank")


def test_a_tank_that_stops_in_bypass_still_has_no_tem_next_turn():
    table = russians_move(GUN, TANK)
    table.move("tank", "H3", 4, manner="bypass", terrain="stone_building", stop=True)
    table.go_to("german", "prep")
    assert table.drm("gun", "tank", facing="side") == {}
    table.go_to("russian", "movement")
    table.move("tank", "G3", 9, terrain="woods", stop=True)
    assert table.drm("gun", "tank") == {"C6.1": 2, "C6.8": 1}


def test_schuerzen_come_off_in_woods():
    table = Table(PANZER | {"schuerzen": True}, TANK, phase="movement")
    table.move("panzer", "D3", 2, terrain="woods", manner="bypass")
    assert table.unit("panzer")["schuerzen"]
    table.move("panzer", "E3", 7, terrain="woods")
    assert not table.unit("panzer")["schuerzen"]


def test_a_gun_that_is_pushed_is_never_emplaced_again():
    table = Table(GUN, TANK | {"buttoned_up": False}, phase="movement")
    table.move("gun", "D3", 2)
    assert table.drm("tank", "gun") == {"C6.6": -2}
    table.go_to("russian", "prep")
    assert table.drm("tank", "gun") == {}


def test_a_gun_does_not_advance_or_rout_with_its_crew():
    assert Table(GUN, TANK, phase="advance").forbids(act("move", "gun", to="D3")) == "C10.3"
    assert Table(GUN | {"broken": True}, TANK, phase="rout").forbids(act("move", "gun", to="B3")) == "C10.3"


def test_a_rfnm_gun_is_not_pushed():
    assert (
        Table(GUN | {"rfnm": True}, TANK, phase="movement").forbids(act("move", "gun", to="D3")) == "C10.25"
    )


def test_without_hexes_a_move_says_that_it_entered_a_hex():
    table = russians_move(off_the_map(GUN), off_the_map(TANK))
    table.move("tank", manner="entered_hex")
    assert table.fire("gun", "tank", range=6)["to_hit"]["drm"] == 2
    assert table.forbids(shot("gun", "tank", range=6)) == "C6.17"
    table.move("tank", manner="entered_hex")
    assert table.drm("gun", "tank", range=5) == {"C6.1": 2, "C6.5": -1}


def test_without_hexes_new_terrain_is_a_new_hex():
    table = russians_move(off_the_map(GUN), off_the_map(TANK))
    table.move("tank", mp=8, terrain="woods", stop=True)
    assert table.drm("gun", "tank", range=6) == {"C6.1": 2, "C6.8": 1}
