"""Geometry against plain trigonometry on the hex centers."""

import math

from boresight.board.hexes import COLUMNS, Arc, distance, parse_hex

NAMES = [f"{column}{row}" for index, column in enumerate(COLUMNS) for row in range(1 - index % 2, 11)]
BOARD = {name: parse_hex(name, "hex") for name in NAMES}


def center(name):
    letters = name.rstrip("0123456789")
    column = COLUMNS.index(letters)
    return column * math.sqrt(3) / 2, int(name[len(letters) :]) + column % 2 / 2


def degrees_off(origin, other, spine):
    (x, y), (to_x, to_y) = center(origin), center(other)
    bearing = math.degrees(math.atan2(to_x - x, y - to_y))
    return round(abs((bearing - (30 + 60 * spine) + 180) % 360 - 180), 6)


def test_names_read_back():
    assert [str(place) for place in BOARD.values()] == NAMES


def test_range_is_the_fewest_steps():
    for start in ("A1", "T4", "GG10"):
        reached, ring, steps = {start}, {start}, 0
        while ring:
            assert {distance(BOARD[start], BOARD[name]) for name in ring} == {steps}
            ring = {b for a in ring for b in NAMES if math.dist(center(a), center(b)) < 1.01} - reached
            reached, steps = reached | ring, steps + 1


def test_a_covered_arc_is_60_degrees_and_a_facing_follows_the_hexside():
    for origin in ("Q5", "T4"):
        for spine in range(6):
            arc = Arc(BOARD[origin], spine)
            for name in set(NAMES) - {origin}:
                off = degrees_off(origin, name, spine)
                assert arc.contains(BOARD[name]) == (off <= 30)
                assert abs(arc.turn_to(BOARD[name])) == math.ceil((off - 30) / 60)
                assert arc.hexsides_off(BOARD[name]) == (0 if off <= 60 else 1 if off <= 120 else 2)
