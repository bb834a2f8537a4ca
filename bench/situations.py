"""Situations, each as a question for Boresight and as the bare numbers that the peer needs.

The numbers are worked out here from the charts, not taken from Boresight. Many questions share their numbers.
"""

import itertools
import random
from typing import NamedTuple

# gun: caliber, AP Basic TK#, ROF
GUNS = {
    "45L": (45, 10, 3),
    "47L": (47, 11, 2),
    "50": (50, 11, 2),
    "50L": (50, 13, 3),
    "57LL": (57, 15, 2),
    "75*": (75, 10, 1),
    "75": (75, 14, 1),
    "75L": (75, 17, 2),
    "75LL": (75, 23, 1),
    "76": (76, 12, 1),
    "85L": (85, 17, 2),
    "88L": (88, 20, 2),
}
# hull front and side, turret front and side
ARMOR = [
    (3, 3, 3, 3),
    (4, 2, 3, 2),
    (6, 3, 4, 3),
    (8, 3, 6, 4),
    (8, 4, 8, 6),
    (11, 6, 8, 6),
    (11, 8, 11, 8),
    (11, 8, 14, 8),
    (14, 8, 18, 11),
    (18, 6, 14, 6),
]
TERRAIN = {"open_ground": 0, "woods": 1, "wooden_building": 2, "stone_building": 3}
BASIC_TH = {
    ("vehicle", "black"): (10, 9, 8, 7),
    ("vehicle", "red"): (10, 8, 7, 6),
    ("infantry", "black"): (8, 7, 6, 5),
    ("infantry", "red"): (8, 6, 5, 4),
}
FACINGS = ("front", "side", "rear")
RANGES = range(1, 25)
WITH_APCR = ("45L", "47L", "50", "50L", "57LL", "75L", "85L", "88L")
STOPPED, MOVING, CONCEALED = {}, {"motion": "motion"}, {"concealed": True}


class Numbers(NamedTuple):
    to_hit: int
    drm: int
    at_infantry: bool = False
    rof: int = 0
    hull: int = 0
    turret: int = 0
    critical_hull: int = 0
    concealed: bool = False
    drm_once_halted: int = 0


class Situation(NamedTuple):
    question: dict
    numbers: Numbers


def firer(gun, color):
    return {"gun": gun, "color": color, "rof": GUNS[gun][2]}


def tank(armor, size):
    return {"kind": "vehicle", "armor": {"hull": list(armor[:2]), "turret": list(armor[2:])}, "size": size}


def _to_hit(gun, color, target_type, hexes):
    number = BASIC_TH[target_type, color][(hexes - 1) // 6]
    if hexes <= 12:
        return number
    return number + gun.endswith("L") - gun.endswith("*") - (GUNS[gun][0] <= 57)


def _point_blank(hexes):
    return min(hexes - 3, 0)


def at_tank(gun, color, armor, size, facing, hexes, hindrance, state=STOPPED):
    caliber, basic, rof = GUNS[gun]
    near = 1 if hexes == 1 or (hexes == 2 and caliber <= 57) else 0
    change = (facing == "rear") + near - (hexes >= 19)
    hull, turret = (armor[0], armor[2]) if facing == "front" else (armor[1], armor[3])
    question = {
        "firer": firer(gun, color),
        "target": tank(armor, size) | {"facing": facing} | state,
        "range": hexes,
        "hindrance": hindrance,
    }
    numbers = Numbers(
        to_hit=_to_hit(gun, color, "vehicle", hexes),
        drm=size + hindrance + (2 if state == MOVING else _point_blank(hexes)),
        rof=rof,
        hull=basic + change - hull,
        turret=basic + change - turret,
        critical_hull=2 * basic + change - hull,
        concealed=state == CONCEALED,
        drm_once_halted=_point_blank(hexes) if state == MOVING else 0,
    )
    return Situation(question, numbers)


def at_squad(gun, color, terrain, hexes, hindrance):
    question = {
        "firer": firer(gun, color),
        "target": {"kind": "infantry", "terrain": terrain},
        "range": hexes,
        "hindrance": hindrance,
    }
    drm = TERRAIN[terrain] + hindrance + _point_blank(hexes)
    return Situation(question, Numbers(_to_hit(gun, color, "infantry", hexes), drm, at_infantry=True))


def _sample(build, choices, count, seed):
    every = list(itertools.product(*choices))
    return [build(*each) for each in random.Random(seed).sample(every, count)]


def tank_shots(count, seed=1):
    return _sample(
        at_tank, (GUNS, ("black", "red"), ARMOR, (-1, 0, 1), FACINGS, RANGES, range(4)), count, seed
    )


def mixed_shots(count, seed=2):
    """Two at tanks for each one at Infantry."""
    squads = _sample(at_squad, (GUNS, ("black", "red"), TERRAIN, RANGES, range(4)), count // 3, seed)
    shots = squads + tank_shots(count - len(squads), seed)
    random.Random(seed).shuffle(shots)
    return shots


def choices(count):
    """Shots at tanks, by guns of which most have a choice of ammunition."""
    shots = tank_shots(count)
    for shot in shots:
        if shot.question["firer"]["gun"] in WITH_APCR:
            shot.question["firer"]["depletion"] = {"apcr": 5}
    return shots


def matchups(count, states=(STOPPED,)):
    """A table of `count` cells, rounded up to a whole firer, and the same cells one by one.

    The targets take the `states` in turn. There are firers for 12,960 cells at most.
    """
    guns = [(gun, color) for color in ("black", "red") for gun in GUNS]
    builds = [(armor, size) for size in (0, 1, -1) for armor in ARMOR]
    tanks = list(zip(builds, itertools.cycle(states)))
    ranges = [1, 2, 6, 12, 18, 24]
    guns = guns[: -(-count // (len(tanks) * len(ranges) * len(FACINGS)))]
    question = {
        "ask": "table",
        "firers": [firer(*gun) for gun in guns],
        "targets": [tank(*build) | state for build, state in tanks],
        "ranges": ranges,
        "facings": list(FACINGS),
    }
    cells = itertools.product(guns, tanks, ranges, FACINGS)
    return question, [
        at_tank(*gun, *build, facing, hexes, 0, state) for gun, (build, state), hexes, facing in cells
    ]
