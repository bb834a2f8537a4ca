"""Who may fire in which phase, and when the fire counters come off (A3, A8, C2.24, C2.241, C5.6)."""

import pytest

from tests.games.playing import FLANKER, GUN, LOSES_ROF, PANZER, PHASES, SQUAD, TANK, Table, act, shot

MG = {"id": "mg", "side": "german", "gun": "MMG", "firepower": 5, "rof": 2, "max_range": 12, "hex": "C3"}


def after_first_fire(to="H3", **tank):
    """The Gun has lost its ROF against a tank that spent 5 MP."""
    table = Table(GUN, TANK | tank, attacker="russian", phase="movement")
    table.move("tank", to, 5, stop=True)
    table.fire("gun", "tank", LOSES_ROF)
    return table


def test_a_game_turn_is_two_player_turns_of_eight_phases():
    table, seen = Table(GUN, TANK, phase="rally"), []
    for _ in range(16):
        table.take({"do": "next_phase"})
        seen.append((table.game["turn"], table.game["attacker"], table.game["phase"]))
    turn = [(1, side, phase) for side in ("german", "russian") for phase in PHASES]
    assert seen == [*turn[1:], (2, "german", "rally")]


@pytest.mark.parametrize("phase", ["rally", "defensive_fire", "rout", "advance", "close_combat"])
def test_the_attacker_fires_only_in_his_own_fire_phases(phase):
    assert Table(PANZER, TANK, phase=phase).forbids(shot("panzer", "tank")) == "A7.1"


@pytest.mark.parametrize("phase", ["rally", "prep", "advancing", "rout", "advance", "close_combat"])
def test_the_defender_fires_only_in_the_movement_and_defensive_fire_phases(phase):
    assert Table(PANZER, TANK, phase=phase).forbids(shot("tank", "panzer")) == "A7.1"


@pytest.mark.parametrize(("colored", "marker"), [(3, None), (4, "prep_fire")])
def test_rof_is_kept_on_a_colored_die_of_no_more_than_the_rof(colored, marker):
    table = Table(GUN, TANK)
    table.fire("gun", "tank", (colored, 5))
    assert table.weapon("gun").get("marker") == marker


def test_a_prep_fire_counter_stays_until_the_advancing_fire_phase_ends():
    table = Table(GUN, TANK)
    table.fire("gun", "tank", LOSES_ROF)
    assert table.forbids(shot("gun", "tank")) == "C2.24"
    table.go_to("german", "advancing")
    assert table.weapon("gun")["marker"] == "prep_fire"
    table.go_to("german", "rout")
    assert "marker" not in table.weapon("gun")


def test_a_first_fire_counter_stays_until_the_defensive_fire_phase_ends():
    table = after_first_fire()
    table.go_to("russian", "defensive_fire")
    assert table.weapon("gun")["marker"] == "first_fire"
    assert table.forbids(shot("gun", "tank")) == "C2.24"
    table.go_to("russian", "advancing")
    assert "marker" not in table.weapon("gun")


def test_intensive_fire_is_one_shot_and_no_more_whatever_the_colored_die():
    table = after_first_fire()
    result = table.fire("gun", "tank", intensive_fire=True)
    assert result["to_hit"]["drm"] == 2 + 2 - 1  # Cases J, F and N
    assert (result["weapon"]["malfunction"], result["weapon"]["disabled"]) == (10, 12)
    assert table.forbids(shot("gun", "tank", intensive_fire=True)) == "C5.6"
    assert table.options("gun") == []


def test_a_gun_marked_first_fire_has_no_final_fire_past_an_adjacent_hex():
    table = after_first_fire()
    table.go_to("russian", "defensive_fire")
    assert table.forbids(shot("gun", "tank", intensive_fire=True)) == "A8.41"
    assert table.options("gun") == []


def test_a_gun_marked_first_fire_has_one_final_shot_next_door():
    table = after_first_fire("D3", hex="E3", ca="D2-D3")
    table.go_to("russian", "defensive_fire")
    assert {each["action"].get("intensive_fire") for each in table.options("gun")} == {True}
    table.fire("gun", "tank", intensive_fire=True)
    assert table.options("gun") == []


def test_a_gun_with_no_rof_that_turns_to_fire_gives_up_intensive_fire():
    table = Table(GUN | {"rof": 0}, FLANKER)
    table.fire("gun", "flanker")
    assert table.forbids(shot("gun", "flanker", intensive_fire=True)) == "C5.6"


def test_prep_fire_forbids_advancing_fire_though_rof_was_kept():
    table = Table(GUN, TANK)
    table.fire("gun", "tank")
    table.go_to("german", "advancing")
    assert table.forbids(shot("gun", "tank")) == "A3.5"


def test_prep_fire_forbids_moving_and_bounding_first_fire():
    table = Table(PANZER, TANK)
    table.fire("panzer", "tank")
    table.go_to("german", "movement")
    assert table.forbids(act("move", "panzer", to="D3")) == "D.3"
    assert table.forbids(act("turn", "panzer", tca="D3-C4")) == "D.3"
    assert table.forbids(shot("panzer", "tank")) == "A7.1"


def test_infantry_that_prep_fired_cannot_move_but_can_advance():
    table = Table(MG, SQUAD)
    table.fire("mg", "squad", None, (6, 5))
    table.go_to("german", "movement")
    assert table.forbids(act("move", "mg", to="D3")) == "A3.3"
    table.go_to("german", "advance")
    table.move("mg", "D3")


def test_advancing_fire_is_one_shot_with_no_intensive_fire():
    table = Table(GUN, TANK, phase="advancing")
    assert table.fire("gun", "tank")["to_hit"]["drm"] == 2
    assert table.forbids(shot("gun", "tank")) == "C2.24"
    assert table.forbids(shot("gun", "tank", intensive_fire=True)) == "C5.6"


def test_an_opportunity_firer_waits_and_then_has_its_rof_and_intensive_fire():
    table = Table(GUN | {"status": {"opportunity": True}}, TANK)
    assert table.forbids(shot("gun", "tank")) == "A7.25"
    assert table.forbids(act("turn", "gun", ca="D3-C4")) == "A7.25"
    table.go_to("german", "advancing")
    assert table.fire("gun", "tank")["to_hit"]["drm"] == 0
    table.fire("gun", "tank", LOSES_ROF)
    assert table.drm("gun", "tank", intensive_fire=True) == {"C5.61": 2, "C6.5": -2}


def test_a_gun_that_was_pushed_does_not_fire_in_that_turn():
    table = Table(GUN, TANK, phase="movement")
    table.move("gun", "D3", 2)
    table.go_to("german", "advancing")
    assert table.forbids(shot("gun", "tank")) == "C2.8"


def test_an_mg_marked_first_fire_makes_no_further_to_hit_dr():
    table = Table(MG, TANK, attacker="russian", phase="movement")
    table.move("tank", "H3", 5, stop=True)
    table.fire("mg", "tank", LOSES_ROF)
    assert table.forbids(shot("mg", "tank")) == "A9.3"


def test_an_mg_marked_first_fire_has_no_final_fire_past_an_adjacent_hex():
    table = Table(MG, SQUAD, attacker="russian", phase="movement")
    table.move("squad", "H3", 2, terrain="stone_building")
    table.fire("mg", "squad", None, (6, 5))
    table.go_to("russian", "defensive_fire")
    assert table.forbids(shot("mg", "squad")) == "C2.24"


def test_a_lone_leader_has_no_sustained_fire():
    table = Table(MG | {"strength": "smc"}, SQUAD, attacker="russian", phase="movement")
    table.move("squad", "H3", 2, terrain="stone_building")
    table.fire("mg", "squad", None, (6, 5))
    assert table.forbids(shot("mg", "squad")) == "C2.24"
