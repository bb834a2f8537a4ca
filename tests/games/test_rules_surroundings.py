"""What a shot takes from the rest of the game: SMOKE on the way, wrecks, stacks and earlier fire."""

import pytest

import boresight
from tests.games.playing import FLANKER, GUN, PANZER, SQUAD, TANK, TWO_GUNS, Table, act, shot

MG = {"id": "mg", "side": "german", "gun": "MMG", "firepower": 8, "rof": 2, "max_range": 12, "hex": "C3"}
MOL = {"id": "mol", "side": "russian", "gun": "MOL-Projector", "hex": "E3"}


def russians_move(*units):
    return Table(*units, attacker="russian", phase="movement")


@pytest.mark.parametrize(
    ("hexes", "drm"),
    [(["E3"], 2), (["D2"], 2), (["D2", "D3"], 2), (["E3", "G3"], 4), (["E4"], 0), (["K3"], 0)],
)
def test_smoke_hinders_a_los_through_its_hex_or_along_its_hexside(hexes, drm):
    smoke = [{"kind": "dispersed_smoke", "side": "german", "hex": each} for each in hexes]
    assert Table(GUN, TANK, smoke=smoke).drm("gun", "tank").get("C6.9", 0) == drm


def test_a_burning_wreck_hinders_a_los_through_its_hex():
    blaze = TANK | {"id": "blaze", "hex": "G3", "ca": None, "status": {"fate": "burning"}}
    assert Table(GUN, TANK, blaze).drm("gun", "tank") == {"C6.9": 2}


def test_a_wreck_covers_infantry_as_the_tank_did():
    table = Table(GUN, TANK, SQUAD)
    table.fire("gun", "tank", (1, 6), (2, 2))
    assert table.drm("gun", "squad") == {"C6.8": 1, "C6.5": -1}


def test_either_side_may_fire_at_a_wreck():
    assert Table(GUN, TANK | {"side": "german", "status": {"fate": "wreck"}}).odds("gun", "tank")


def test_an_unmanned_gun_can_still_be_destroyed():
    table = Table(
        GUN, GUN | {"id": "theirs", "side": "russian", "hex": "I3", "ca": "H2-H3", "emplaced": False}
    )
    table.fire("gun", "theirs", (1, 6), (1, 2))
    table.fire("gun", "theirs", (1, 6), (3, 3))
    assert table.status("theirs")["fate"] == "unmanned"
    table.fire("gun", "theirs", (1, 6), (1, 1))
    assert table.status("theirs")["fate"] == "eliminated"


def test_a_moving_stack_is_one_target_for_the_count_of_mf():
    table = russians_move(GUN, SQUAD, SQUAD | {"id": "second"})
    table.move("squad", "H3")
    table.move("second", "H3")
    table.fire("gun", "squad")
    assert table.forbids(shot("gun", "second")) == "C6.17"


def test_a_gun_that_waits_for_final_fire_pays_for_the_others_pivot_in_first_fire():
    table = russians_move(TWO_GUNS, FLANKER)
    table.move("flanker", stop=True)
    table.fire("two", "flanker", turned="hull")
    table.go_to("russian", "defensive_fire")
    assert table.drm("two", "flanker", weapon="secondary") == {"C5.1": 3}
    assert table.drm("two", "flanker") == {"C6.5": -1}


def test_advancing_fire_after_bounding_first_fire_pays_case_c_without_a_move():
    table = Table(PANZER, TANK, phase="movement")
    table.fire("panzer", "tank")
    table.go_to("german", "advancing")
    assert table.drm("panzer", "tank") == {"C5.2": 2, "C5.3": 2, "C6.5": -1}


def test_two_stuns_in_one_player_turn_are_a_recall():
    table = Table(MG, TANK | {"armor": {"hull": [1, 1], "turret": [1, 1]}})
    for _ in range(2):
        table.fire("mg", "tank", (1, 6), (2, 2))  # A TK# of 4, +1 at this range, less an AF of 1.
    assert table.status("tank")["recalled"]


def test_a_mol_projector_fires_before_its_sides_other_weapons_in_prep_fire():
    table = Table(MOL, MOL | {"id": "other"}, TANK, PANZER, attacker="russian")
    table.fire("mol", "panzer", (4, 6))
    assert table.odds("other", "panzer")
    table.fire("tank", "panzer")
    assert table.forbids(shot("other", "panzer")) == "C13.51"


@pytest.mark.parametrize(
    ("firer", "fields"), [(MG, {}), (GUN | {"id": "mg", "gun": "20L", "ife": 8}, {"ammo": "ife"})]
)
def test_sustained_fire_is_one_more_shot_at_half_fp_and_a_lower_breakdown_number(firer, fields):
    table = russians_move(firer, SQUAD)
    table.move("squad", "H3", 3, terrain="stone_building")
    table.fire("mg", "squad", None, (6, 5), **fields)
    odds = table.fire("mg", "squad", None, (1, 6), **fields)
    assert odds["effect"]["column"] == 4
    assert (odds["weapon"]["rof"], odds["weapon"]["malfunction"]) == (0, 10)
    assert table.weapon("mg")["marker"] == "final_fire"


def test_an_mg_that_cowers_has_no_sustained_fire():
    table = russians_move(MG, SQUAD)
    table.move("squad", "H3", 2, terrain="stone_building")
    table.fire("mg", "squad", None, (5, 5))
    assert table.forbids(shot("mg", "squad")) == "C2.24"


def test_a_sws_repair_number_is_asked_for_when_it_matters():
    table = Table(MG | {"main": {"condition": "malfunctioned"}}, TANK, phase="rally")
    answer = boresight.ask({"ask": "play", "game": table.game, "actions": [act("repair", "mg", dr=2)]})
    assert "repair_number" in answer["error"]["message"]


def test_the_log_says_when_a_move_costs_concealment():
    table = russians_move(GUN, SQUAD | {"concealed": True})
    assert "A12.14" in table.take(act("move", "squad", to="H3"))["line"]
