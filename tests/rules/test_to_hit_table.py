"""Every cell of the C3 To Hit Table and of C4, typed apart from the engine's own charts."""

import pytest

from tests.helpers import SQUAD, TANK, answered

# Nearest and farthest range; Vehicle black and red; Infantry black and red; Area.
BASIC = [
    (0, 6, 10, 10, 8, 8, 7),
    (7, 12, 9, 8, 7, 6, 7),
    (13, 18, 8, 7, 6, 5, 8),
    (19, 24, 7, 6, 5, 4, 8),
    (25, 30, 6, 5, 4, 3, 7),
    (31, 36, 6, 4, 3, 2, 7),
    (37, 42, 5, 3, 2, 1, 6),
    (43, 48, 4, 2, 1, 0, 6),
    (49, 54, 3, 1, 0, -1, 5),
    (55, 120, 2, 0, -1, -2, 5),
]

RANGES = [(1, 12), (13, 24), (25, 36), (37, 48), (49, 60), (61, 72)]
# What each Gun and round adds to the Basic TH# in each of RANGES.
MODIFICATIONS = {
    ("75", "he"): [0, 0, 0, 0, 0, 0],
    ("75*", "he"): [0, -1, -1, -1, -1, -1],
    ("75L", "he"): [0, 1, 1, 1, 1, 1],
    ("75LL", "he"): [0, 1, 2, 2, 2, 2],
    ("58", "he"): [0, 0, 0, 0, 0, 0],
    ("57", "he"): [0, -1, -2, -3, -4, -5],
    ("41", "he"): [0, -1, -2, -3, -4, -5],
    ("40", "he"): [0, -2, -3, -4, -5, -6],
    ("37*", "he"): [0, -3, -4, -5, -6, -7],
    ("75L", "ap"): [0, 1, 1, 1, 1, 1],
    ("75", "heat"): [0, 0, 0, 0, 0, 0],
    ("75L", "apcr"): [0, 0, -1, -2, -3, -4],
    ("76LL", "apds"): [0, 0, 0, -1, -2, -3],
    ("50L", "apcr"): [0, -1, -3, -5, -7, -9],
    ("28LL", "he"): [0, -2, -3, -5, -7, -9],
    ("40LL", "ap"): [0, -2, -3, -5, -7, -9],
    ("75", "smoke"): [2, 0, 0, 0, 0, 0],
    ("75*", "wp"): [2, -1, -1, -1, -1, -1],
}


def to_hit(firer, target, hexes, **declared):
    return answered({"firer": firer, "target": target, "range": hexes, **declared})["to_hit"]


@pytest.mark.parametrize("row", BASIC, ids=lambda row: f"{row[0]}-{row[1]}")
def test_basic_numbers_at_both_edges_of_a_band(row):
    nearest, farthest, *numbers, area = row
    for hexes in (nearest, farthest):
        found = [
            to_hit({"gun": "75", "color": color}, target, hexes)["basic_th"]
            for target in (TANK, SQUAD)
            for color in ("black", "red")
        ]
        assert found == numbers, hexes
        for color in ("black", "red"):
            # The Area Target Type cannot be used at range 0 (C3.33).
            shot = to_hit({"gun": "75", "color": color}, SQUAD, max(hexes, 1), target_type="area")
            assert shot["basic_th"] == area, hexes


@pytest.mark.parametrize(("gun", "ammo"), MODIFICATIONS)
def test_modifications_change_the_number_and_never_the_roll(gun, ammo):
    firer = {"gun": gun, "nationality": "british" if ammo == "apds" else "german"}
    for edges, change in zip(RANGES, MODIFICATIONS[gun, ammo], strict=True):
        for hexes in edges:
            shot = to_hit(firer, TANK, hexes, ammo=ammo)
            assert shot["modified_th"] - shot["basic_th"] == change, hexes
            assert sum(each["value"] for each in shot["modifications"]) == change, hexes
            assert not [each for each in shot["modifiers"] if each["rule"].startswith("C4")]
