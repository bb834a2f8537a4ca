"""What a weapon uses up, how it breaks and how it is mended (C8.9, D3.71, A9.72, D3.7, C13.31)."""

import pytest

from tests.games.playing import GUN, LOSES_ROF, PANZER, TANK, TWO_GUNS, Table, act, shot

APCR = {"gun": "50L", "depletion": {"apcr": 5}}
FAUST = {"id": "faust", "side": "german", "gun": "PF", "morale": 7, "hex": "H3"}
BREAKDOWN = (6, 6)


def broken_down(firer):
    table = Table(firer, TANK | {"buttoned_up": False})
    table.fire(firer["id"], "tank", BREAKDOWN)
    table.go_to("russian", "rally")
    return table


@pytest.mark.parametrize(("to_hit", "left"), [((1, 3), True), ((1, 4), False), ((1, 5), False)])
def test_special_ammunition_lasts_only_while_the_dr_is_under_its_number(to_hit, left):
    table = Table(GUN | APCR, TANK)
    table.fire("gun", "tank", to_hit, ammo="apcr")
    table.go_to("german", "prep")
    assert ("apcr" in {each["ammo"] for each in table.options("gun")}) == left


def test_a_tank_that_found_it_had_none_may_still_move():
    table = Table(PANZER | APCR, TANK)
    table.fire("panzer", "tank", LOSES_ROF, ammo="apcr")
    table.go_to("german", "movement")
    table.move("panzer", "D3")


def test_a_breakdown_counts_as_a_shot_though_there_was_no_ammunition():
    table = Table(PANZER | APCR, TANK)
    table.fire("panzer", "tank", BREAKDOWN, ammo="apcr")
    table.go_to("german", "movement")
    assert table.forbids(act("move", "panzer", to="D3")) == "D.3"


@pytest.mark.parametrize(
    ("to_hit", "condition"), [((4, 5), None), ((4, 6), "malfunctioned"), ((5, 6), "disabled")]
)
def test_after_low_ammo_a_circled_11_breaks_on_10_and_is_finished_on_11(to_hit, condition):
    table = Table(PANZER | {"breakdown": 11, "circled_breakdown": True}, TANK)
    table.fire("panzer", "tank", (6, 5))
    assert table.weapon("panzer")["low_ammo"]
    table.go_to("german", "prep")
    table.fire("panzer", "tank", to_hit)
    assert table.weapon("panzer").get("condition") == condition


@pytest.mark.parametrize("firer", [GUN, PANZER])
@pytest.mark.parametrize(("dr", "condition"), [(1, None), (2, "malfunctioned"), (6, "disabled")])
def test_a_repair_dr_of_1_mends_and_a_6_ruins_in_the_enemys_rally_phase_too(firer, dr, condition):
    table = broken_down(firer)
    table.do("repair", firer["id"], dr=dr)
    table.go_to("russian", "defensive_fire")
    assert table.weapon(firer["id"]).get("condition") == condition
    assert bool(table.options(firer["id"])) == (dr == 1)


def test_there_is_one_attempt_in_each_rally_phase_and_none_outside_it():
    table = broken_down(GUN)
    table.do("repair", "gun", dr=3)
    assert table.forbids(act("repair", "gun", dr=1)) == "A9.72"
    table.go_to("russian", "prep")
    assert table.forbids(act("repair", "gun", dr=1)) == "A9.72"
    table.go_to("german", "rally")
    table.do("repair", "gun", dr=1)


def test_a_sw_is_mended_on_its_own_repair_number():
    table = broken_down({"id": "atr", "side": "german", "gun": "ATR", "hex": "C3"})
    table.do("repair", "atr", dr=2, repair_number=2)
    assert "condition" not in table.weapon("atr")


@pytest.mark.parametrize("men", [{"broken": True}, {"captured": True}, {"strength": "squad"}])
def test_only_its_own_sides_crew_in_good_order_repairs_a_gun(men):
    table = broken_down(GUN)
    table.set("gun", **men)
    assert table.forbids(act("repair", "gun", dr=1)) == "A9.72"


def test_a_shocked_crew_recovers_too_late_in_the_rally_phase_to_repair():
    table = broken_down(PANZER)
    table.set("panzer", shocked=True)
    assert table.forbids(act("repair", "panzer", dr=1)) == "D3.7"
    table.do("recover", "panzer", dr=1)
    assert table.forbids(act("repair", "panzer", dr=1)) == "C7.42"


def test_a_tank_whose_only_gun_is_ruined_is_recalled():
    table = broken_down(PANZER)
    table.do("repair", "panzer", dr=6)
    assert table.status("panzer")["recalled"]


def test_a_tank_that_ruins_its_gun_with_intensive_fire_is_recalled():
    table = Table(PANZER, TANK)
    table.fire("panzer", "tank", LOSES_ROF)
    table.fire("panzer", "tank", BREAKDOWN, intensive_fire=True)
    table.go_to("german", "movement")
    assert table.status("panzer")["recalled"]


def test_a_tank_with_a_second_gun_is_not_recalled():
    table = broken_down(TWO_GUNS)
    table.do("repair", "two", dr=6)
    assert "recalled" not in table.status("two")


def test_a_ruined_gun_no_longer_shelters_its_crew():
    table = broken_down(GUN | {"size": 1})
    table.go_to("russian", "prep")
    assert table.drm("tank", "gun") == {"C6.7": 1, "C6.8": 2}
    table.go_to("german", "rally")
    table.do("repair", "gun", dr=6)
    table.go_to("german", "defensive_fire")
    assert table.drm("tank", "gun") == {}


def test_a_squad_has_two_pf_checks_and_a_half_squad_one():
    table = Table(FAUST, FAUST | {"id": "half", "strength": "half_squad"}, TANK)
    table.fire("faust", "tank", None, None, (4,))
    table.fire("faust", "tank")
    table.fire("half", "tank", None, None, (4,))
    assert table.forbids(shot("faust", "tank")) == table.forbids(shot("half", "tank")) == "C13.31"
    table.go_to("russian", "defensive_fire")
    assert table.options("faust") and table.options("half")


def test_a_squads_second_pf_check_may_wait_for_final_fire():
    table = Table(FAUST | {"hex": "G3"}, TANK, attacker="russian", phase="movement")
    table.move("tank", "H3", 3, stop=True)
    table.fire("faust", "tank", None, None, (4,))
    table.go_to("russian", "defensive_fire")
    table.fire("faust", "tank", None, None, (4,))
    assert table.forbids(shot("faust", "tank")) == "C13.31"


def test_a_pf_check_that_finds_nothing_is_still_prep_fire():
    table = Table(FAUST, TANK)
    table.fire("faust", "tank", None, None, (4,))
    table.go_to("german", "movement")
    assert table.forbids(act("move", "faust", to="G3")) == "A3.3"


def test_a_6_on_a_pf_check_pins_and_a_second_breaks():
    table = Table(FAUST, TANK)
    table.fire("faust", "tank", None, None, (6,))
    assert table.unit("faust")["pinned"]
    table.fire("faust", "tank", None, None, (6,))
    assert table.unit("faust")["broken"]


def test_a_12_to_hit_reduces_a_pfs_firer():
    table = Table(FAUST, TANK)
    table.fire("faust", "tank", BREAKDOWN)
    assert table.unit("faust")["strength"] == "half_squad"


def test_the_pf_limit_counts_the_sides_shots_but_not_its_failed_checks_or_its_losses():
    table = Table(FAUST, FAUST | {"id": "other"}, TANK, pf_limit=1)
    table.fire("faust", "tank", None, None, (4,))
    table.fire("faust", "tank")
    table.do("remove", "faust")
    table.go_to("german", "prep")
    assert table.forbids(shot("other", "tank")) == "C13.31"
