"""Rules that are easy to get wrong in a lone shot hold in a game as well."""

import pytest

from tests.games.playing import GUN, PANZER, SQUAD, TANK, TWO_GUNS, Table, shot


def test_a_tank_behind_a_wall_in_woods_is_hull_down_or_has_the_woods_but_not_both():
    table = Table(GUN, TANK | {"terrain": ["woods", "wall"]})
    assert table.drm("gun", "tank") == {}
    assert table.fire("gun", "tank", (2, 1))["roll"]["result"] == "miss"
    assert table.drm("gun", "tank", hull_down=False) == {"C6.8": 1, "C6.5": -1}


def test_a_hull_down_tank_cannot_fire_a_bow_gun_that_is_not_its_ma():
    table = Table(TWO_GUNS | {"terrain": "wall"}, TANK)
    assert table.forbids(shot("two", "tank", weapon="secondary")) == "D4.223"
    assert {each["weapon"] for each in table.options("two")} == {"main"}


@pytest.mark.parametrize(("strength", "tem"), [("crew", 2), ("half_squad", 2), ("squad", 0)])
def test_only_a_squad_forfeits_emplacement(strength, tem):
    table = Table(GUN | {"strength": strength}, TANK, attacker="russian")
    assert table.drm("tank", "gun").get("C6.8", 0) == tem


@pytest.mark.parametrize(("at", "drm"), [("S3", {"C6.4": -2}), ("T3", {})])
def test_bore_sighting_reaches_sixteen_hexes(at, drm):
    table = Table(GUN | {"main": {"bore_sighted_on": at}}, TANK | {"hex": at, "ca": None})
    assert table.drm("gun", "tank") == drm


def test_heat_is_fired_at_infantry_only_behind_a_wall_or_the_like():
    table = Table(PANZER | {"depletion": {"heat": 7}}, SQUAD | {"terrain": "woods"})
    assert table.forbids(shot("panzer", "squad", ammo="heat")) == "C8.31"
    table.set("squad", terrain="wall")
    assert table.drm("panzer", "squad", ammo="heat") == {"C6.8": 2}


def test_the_american_76l_has_apcr_from_august_1944():
    theirs = GUN | {"side": "american", "gun": "76L", "depletion": {"apcr": 4}}
    july, august = (Table(theirs, TANK, attacker="american", date=date) for date in ("1944-07", "1944-08"))
    assert july.forbids(shot("gun", "tank", ammo="apcr")) == "C8.12"
    assert august.odds("gun", "tank", ammo="apcr")


@pytest.mark.parametrize(
    "place",
    [
        {"terrain": "marsh"},
        {"terrain": "crag"},
        {"terrain": "stone_building", "size": -1},
        {"terrain": "stone_rubble", "size": 0, "gun_type": "art"},
        {"terrain": "stone_building", "level": 1, "upstairs": True},
    ],
)
def test_a_gun_does_not_fire_from_where_it_cannot_be(place):
    assert Table(GUN | place, TANK).forbids(shot("gun", "tank")) in ("C2.7", "B16.32")
