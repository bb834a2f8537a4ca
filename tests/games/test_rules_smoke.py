"""When SMOKE and the Area Target Type may be fired, what SMOKE hinders, and how it goes (A24, C8.5)."""

import pytest

from tests.games.playing import GUN, LOSES_ROF, PANZER, SQUAD, TANK, Table, off_the_map, shot

SMOKER = GUN | {"depletion": {"smoke": 10, "wp": 10}}
HITS = (1, 3)


def hindrance(table, firer="panzer", target="tank", **fields):
    return table.drm(firer, target, **fields).get("C6.9", 0)


@pytest.mark.parametrize(("ammo", "full"), [("smoke", 3), ("wp", 2)])
def test_prep_fired_smoke_thins_in_its_owners_next_prep_fire_phase_and_is_gone_in_the_one_after(ammo, full):
    table = Table(SMOKER, PANZER, TANK)
    table.fire("gun", "tank", HITS, None, ammo=ammo)
    seen = [hindrance(table)]
    for when in [("russian", "defensive_fire"), ("german", "prep")] * 2:
        table.go_to(*when)
        seen.append(hindrance(table))
    assert seen == [full, full, full - 1, full - 1, 0]


def test_smoke_from_final_fire_is_dispersed_and_is_gone_by_its_owners_prep_fire():
    table = Table(SMOKER, PANZER, TANK, attacker="russian", phase="defensive_fire")
    table.fire("gun", "tank", HITS, None, ammo="smoke")
    assert hindrance(table) == 2
    table.go_to("german", "prep")
    assert hindrance(table) == 0


def test_gusts_thin_smoke_in_the_advancing_fire_phase_and_clear_it_in_the_rally_phase():
    table = Table(SMOKER, PANZER, TANK, conditions={"weather": "gusts"})
    table.fire("gun", "tank", HITS, None, ammo="smoke")
    table.go_to("german", "advancing")
    assert hindrance(table) == 2
    table.go_to("russian", "rally")
    assert "smoke" not in table.game


def test_a_miss_places_none():
    table = Table(SMOKER | {"depletion": {"smoke": 12}}, PANZER, TANK)
    table.fire("gun", "tank", (6, 5), None, ammo="smoke")
    assert hindrance(table) == 0


def test_smoke_hinders_fire_out_of_it_by_one_more():
    table = Table(SMOKER, TANK)
    table.fire("gun", "tank", HITS, None, ammo="smoke")
    table.go_to("german", "defensive_fire")
    assert hindrance(table, "tank", "gun") == 4


def test_two_counters_in_a_hex_hinder_by_three_at_most():
    smoke = [{"kind": "dispersed_smoke", "side": "german", "hex": "I3"}] * 2
    assert hindrance(Table(PANZER, TANK, smoke=smoke)) == 3


def test_smoke_at_both_ends_blocks_the_los():
    smoke = [{"kind": "smoke", "side": "german", "hex": each} for each in ("C3", "I3")]
    assert Table(PANZER, TANK, smoke=smoke).forbids(shot("panzer", "tank")) == "B.10"


def test_smoke_stays_in_its_hex_and_denies_ffmo_to_whoever_enters():
    table = Table(SMOKER, PANZER, TANK, SQUAD | {"hex": "J3"})
    table.fire("gun", "tank", HITS, None, ammo="smoke")
    table.go_to("russian", "movement")
    table.move("tank", "H3", 2)
    assert hindrance(table) == 0
    table.move("squad", "I3", 2)
    assert table.drm("panzer", "squad") == {"C6.13": -1, "C6.9": 3}


def test_without_hexes_smoke_lies_on_its_target_until_that_moves_away():
    table = Table(off_the_map(SMOKER), off_the_map(PANZER), off_the_map(TANK))
    table.fire("gun", "tank", HITS, None, ammo="smoke", range=6)
    assert hindrance(table, range=6) == 3
    table.go_to("russian", "movement")
    table.move("tank", manner="entered_hex")
    assert hindrance(table, range=6) == 0


def test_a_burning_wreck_hinders_fire_into_its_hex_by_two_and_out_of_it_by_three():
    table = Table(GUN, PANZER, TANK, TANK | {"id": "second"})
    table.fire("gun", "tank", (1, 6), (1, 2))
    assert hindrance(table, target="second") == 2
    table.go_to("russian", "prep")
    assert hindrance(table, "second", "panzer") == 3


@pytest.mark.parametrize(("ammo", "rule"), [("smoke", "C8.5"), ("wp", "C8.6")])
def test_any_other_shot_by_the_side_ends_its_smoke_for_that_phase(ammo, rule):
    table = Table(SMOKER, PANZER, TANK)
    table.fire("panzer", "tank")
    assert table.forbids(shot("gun", "tank", ammo=ammo)) == rule
    table.go_to("russian", "defensive_fire")
    assert table.odds("gun", "tank", ammo=ammo)


def test_another_guns_first_fire_does_not_forbid_smoke_in_final_fire():
    table = Table(SMOKER, PANZER, TANK, attacker="russian", phase="movement")
    table.move("tank", "H3", 2)
    assert table.forbids(shot("gun", "tank", ammo="smoke")) == "C8.5"
    table.fire("panzer", "tank")
    table.go_to("russian", "defensive_fire")
    assert table.odds("gun", "tank", ammo="smoke")


def test_the_area_target_type_takes_all_a_guns_rof_but_leaves_intensive_fire():
    table = Table(GUN, TANK)
    table.fire("gun", "tank", target_type="area")
    assert table.forbids(shot("gun", "tank")) == "C2.24"
    assert table.drm("gun", "tank", intensive_fire=True) == {"C5.61": 2, "C6.5": -1}


def test_first_fire_forbids_the_area_target_type_in_final_fire():
    table = Table(GUN, TANK, attacker="russian", phase="movement")
    table.move("tank", "H3", 2)
    table.fire("gun", "tank")
    table.go_to("russian", "defensive_fire")
    assert table.forbids(shot("gun", "tank", target_type="area")) == "C3.33"


def test_a_mortar_keeps_its_rof_from_smoke_into_he():
    table = Table(SMOKER | {"kind": "mortar", "gun": "81*"}, TANK)
    table.fire("gun", "tank", HITS, None, ammo="smoke")
    table.fire("gun", "tank", ammo="he")
    assert table.forbids(shot("gun", "tank", ammo="smoke")) == "C8.5"
    table.fire("gun", "tank", LOSES_ROF, ammo="he")
