"""Several units in one hex (A7.212, A7.4, A8.1, C3.31-C3.4, D9.3)."""

import pytest

from tests.games.playing import GUN, KEEPS_ROF, PANZER, SQUAD, TANK, Table, off_the_map, shot

SECOND = SQUAD | {"id": "second"}
NMC, PASSES, FAILS = (4, 5), (1, 2), (5, 6)


def attacked(table, firer, target, **fields):
    """The others in the hex whom the shot can harm."""
    return [each["label"] for each in table.odds(firer, target, **fields).get("others", []) if each["effect"]]


def test_one_hit_attacks_the_whole_stack_and_each_unit_keeps_its_own_result():
    table = Table(GUN, SQUAD, SECOND)
    table.fire("gun", "squad", KEEPS_ROF, NMC, PASSES, FAILS)
    assert [table.unit(each).get("broken") for each in ("squad", "second")] == [None, True]


def test_without_hexes_the_shot_names_the_stack():
    table = Table(*map(off_the_map, (GUN, SQUAD, SECOND)))
    assert attacked(table, "gun", "squad", range=6) == []
    table.fire("gun", "squad", KEEPS_ROF, NMC, PASSES, FAILS, range=6, others=["second"])
    assert table.unit("second")["broken"]


def test_a_shot_at_a_tank_spares_the_infantry_that_takes_cover_behind_it():
    table = Table(GUN, TANK, SQUAD)
    assert attacked(table, "gun", "tank") == []
    assert table.drm("gun", "squad", target_type="infantry") == {"C6.8": 1}


def test_first_fire_strikes_those_who_came_together_and_not_those_already_there():
    table = Table(
        GUN, SQUAD, SECOND, SQUAD | {"id": "sitter", "hex": "H3"}, attacker="russian", phase="movement"
    )
    table.move("squad", "H3")
    table.move("second", "H3")
    assert attacked(table, "gun", "squad") == ["second"]
    table.go_to("russian", "defensive_fire")
    assert attacked(table, "gun", "squad") == ["second", "sitter"]


def test_a_squad_that_follows_after_the_first_was_shot_at_moves_alone():
    table = Table(GUN, SQUAD, SECOND, attacker="russian", phase="movement")
    table.move("squad", "H3")
    table.fire("gun", "squad")
    table.move("second", "H3")
    assert attacked(table, "gun", "second") == []


def test_a_stack_that_was_shot_at_moves_on_as_a_stack():
    table = Table(GUN, SQUAD, SECOND, attacker="russian", phase="movement")
    for to in ("H3", "G3"):
        table.move("squad", to)
        table.move("second", to)
        assert attacked(table, "gun", "squad") == ["second"]
        table.fire("gun", "squad")


def test_an_enemy_in_its_own_location_is_all_that_a_gun_may_fire_at():
    table = Table(GUN, TANK, SQUAD | {"hex": "C3"})
    assert table.forbids(shot("gun", "tank")) == "A7.212"
    assert {each["target"] for each in table.options("gun")} == {"squad"}


@pytest.mark.parametrize(
    "enemy",
    [
        SQUAD | {"concealed": True},
        SQUAD | {"terrain": "stone_building", "level": 1},
        {"id": "truck", "side": "russian", "kind": "vehicle"},
        TANK | {"id": "wreck", "ca": "D2-D3", "status": {"fate": "wreck"}},
    ],
)
def test_a_concealed_enemy_one_upstairs_an_empty_truck_or_a_wreck_does_not_hold_its_fire(enemy):
    assert Table(PANZER, TANK, enemy | {"hex": "C3"}).odds("panzer", "tank")
