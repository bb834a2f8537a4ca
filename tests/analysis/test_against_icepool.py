"""Fire phases, advice, duels and tables against icepool models, which share no code with Boresight."""

import itertools
from fractions import Fraction
from functools import cache

import icepool
import pytest
from icepool import Die, d6

from bench import peer, situations
from tests.helpers import answered, chances

DR = 2 @ d6


def test_to_hit_odds():
    for question, numbers in situations.mixed_shots(150):
        assert chances(answered(question)["to_hit"]["odds"]) == peer.to_hit(numbers), question


def test_end_states_of_a_phase():
    for question, numbers in situations.tank_shots(12):
        assert chances(answered(question | {"ask": "fire_phase"})["odds"]) == peer.phase_ends(numbers), (
            question
        )


def test_table_cells():
    question, cells = situations.matchups(1500)
    for cell, (alone, numbers) in list(zip(answered(question)["cells"], cells, strict=True))[::53]:
        assert Fraction(cell["kill"]) == peer.phase_kill(numbers), alone


def hit(to_hit, drm, colored, white):
    """C3.6, C3.7, C3.9, on the Vehicle Target Type."""
    final = colored + white + drm
    if colored + white > 2:
        return Die(["miss" if final > to_hit else "turret" if colored < white else "hull"])
    if final > to_hit:
        return Die(["critical", "turret", "hull", "miss", "miss", "miss"])
    return Die(["critical"] + ["hull" if final == to_hit else "critical"] * 5)


@cache
def kills(to_hit, drm, basic, colored, white):
    """Against armor of 11 on the hull and 8 on the turret. Any Critical Hit kills but for a dud."""
    numbers = {"miss": 0, "hull": basic - 11, "turret": basic - 8, "critical": 2 * basic - 11}
    return hit(to_hit, drm, colored, white).map(lambda where: min(numbers[where], 12) > DR)


# A German 50L at 5 hexes: TH# 10, AP TK# 13, and APCR TK# 17 with +1 for the range.
FIRER = {"gun": "50L", "nationality": "german", "rof": 3, "mount": "NT"}
TARGET = {"kind": "vehicle", "armor": {"hull": [11, 6], "turret": [8, 6]}}
PHASE = {"ask": "fire_phase", "firer": FIRER, "target": TARGET, "range": 5}


def phase(*, rof=3, depletion=0, intensive=False, turned=False, drms=None, special=lambda held, last: True):
    """The chances of (kill, breakdown). `drms` lists the Case J of each shot that C6.17 allows."""

    def shot(done, fired, held, has_apcr, last):
        if done:
            return done, fired, held, has_apcr, last
        turning, uses_apcr = turned and not fired, has_apcr and special(held, last)
        drm = 3 * turning + 2 * last - held + (drms[fired] if drms else 0)

        def rolled(colored, white):
            broke, left = colored + white >= 12 - 2 * last, has_apcr
            if uses_apcr:
                left = colored + white < depletion
                if colored + white > depletion:
                    return ("broke", 0, 0, False, False) if broke else ("", fired, held, False, last)
            keeps = colored <= rof - turning and not last
            may_push = intensive and not last and not (turning and not rof)
            again = (keeps or may_push) and not broke and not (drms and fired + 1 == len(drms))

            def after(dead):
                if dead or not again:
                    return "kill " * dead + "broke" * broke or "over", 0, 0, False, False
                return "", fired + 1 if drms else 1, min(held + 1, 2), left, not keeps

            return kills(10, drm, 18 if uses_apcr else 13, colored, white).map(after)

        return icepool.map(rolled, d6, d6)

    ends = Die([("", 0, 0, depletion > 0, False)]).map(shot, star=True, repeat="inf").marginals[0]
    found = peer.as_fractions(ends)
    return tuple(sum(chance for end, chance in found.items() if word in end) for word in ("kill", "broke"))


def risks(answer):
    return Fraction(answer.get("kill") or answer["chance"]), Fraction(answer["breakdown"])


@pytest.mark.parametrize(
    ("rof", "depletion", "intensive", "turned"),
    [*itertools.product((0, 3), (0, 5), (False, True), (False, True)), (1, 11, True, True)],
)
def test_depletion_intensive_fire_and_a_first_shot_out_of_arc(rof, depletion, intensive, turned):
    firer = (
        FIRER
        | {"rof": rof, "hexspines": int(turned)}
        | ({"depletion": {"apcr": depletion}} if depletion else {})
    )
    fields = {"ammo": "apcr" if depletion else "ap", "then_intensive_fire": intensive}
    expected = phase(rof=rof, depletion=depletion, intensive=intensive, turned=turned)
    assert risks(answered(PHASE | fields | {"firer": firer})) == expected
    table = {"ask": "table", "firers": [firer], "targets": [TARGET], "ranges": [5]}
    assert Fraction(answered(table | fields)["cells"][0]["kill"]) == expected[0]


@pytest.mark.parametrize(
    ("in_los", "here", "spread", "drms"),
    [
        (5, 5, False, [2, 2]),  # The two ways of the C6.17 example
        (5, 5, True, [4, 3, 3, 2, 2]),
        (0.5, 0.5, False, [4]),
        (3, 3, False, [3, 3]),
        (4, 2, True, [3, 2]),
        (9, 3, False, [2, 2, 2]),
    ],
)
def test_the_targets_mp_limit_first_fire(in_los, here, spread, drms):
    target = TARGET | {"moves": ["entered_hex"], "mp_in_los": in_los, "mp_in_location": here}
    fields = {"target": target, "phase": "defensive_first", "spread_mp": spread, "then_intensive_fire": True}
    assert risks(answered(PHASE | fields)) == phase(drms=drms, intensive=True)


def test_the_best_policy_is_the_best_of_all_policies():
    """Each policy says at which levels of Acquisition to risk the APCR."""
    found = []
    for uses in itertools.product((False, True), repeat=3):
        found.append(phase(rof=2, depletion=4, turned=True, special=lambda held, _, uses=uses: uses[held]))
    firer = FIRER | {"rof": 2, "hexspines": 1, "depletion": {"apcr": 4}}
    best = answered(
        PHASE | {"ask": "best", "horizon": "fire_phase", "firer": firer, "then_intensive_fire": False}
    )
    assert len(set(found)) == 8
    assert risks(best["options"][0]) == max(found)


# The columns of the IFT that these tests meet, from a Final DR of 0.
IFT = {
    2: "2KIA 1KIA K/1 1MC 1MC NMC PTC",
    6: "3KIA 2KIA 1KIA K/2 2MC 1MC 1MC NMC PTC",
    8: "3KIA 2KIA 1KIA K/2 2MC 2MC 1MC 1MC NMC PTC",
    12: "3KIA 2KIA 1KIA K/3 3MC 2MC 2MC 1MC 1MC NMC PTC",
    30: "6KIA 5KIA 4KIA 3KIA 2KIA 1KIA K/4 4MC 3MC 2MC 2MC 1MC 1MC NMC PTC",
}


def attacked(column, halves, broken, pinned, rolls=DR):
    """A squad of Morale Level 7 as (half-squads left, broken, pinned), after an IFT DR with no DRM."""

    def check(halves, drm, roll):
        morale = 7 - (broken and halves == 1)
        if roll == 12:
            return 0 if broken else halves - 1, True, False
        if roll + drm > morale:
            return halves - broken, True, False
        return halves, broken, pinned or (roll + drm == morale and not broken)

    def result(roll):
        name = [*IFT[column].split(), *["none"] * 12][roll]
        if name == "none" or (name == "PTC" and broken):
            return halves, broken, pinned
        if name == "PTC":
            return DR.map(lambda roll: (halves, False, pinned or roll > 7))
        left = 0 if "KIA" in name else halves - name.startswith("K")
        if not left:
            return 0, False, False
        return DR.map(lambda roll: check(left, int(name.strip("K/MC").replace("N", "0")), roll))

    return rolls.map(result)


def squad_end(halves, broken, pinned):
    return ("eliminated", "reduced", "broken" if broken else "pinned" if pinned else "none")[halves]


def test_a_mortar_wears_down_a_squad():
    """An 81mm at 6 hexes: Area TH# 7, on the 8 column, or with a Critical Hit 32 FP on the 30."""

    hit_by = cache(attacked)

    def shot(firing, held, squad):
        if not firing:
            return firing, held, squad

        def rolled(colored, white):
            total = colored + white
            left = hit_by(30 if total == 2 else 8, *squad) if total - held <= 7 else Die([squad])
            return left.map(
                lambda *after: (colored <= 3 and after[0] > 0, min(held + 1, 2), after), star=True
            )

        return icepool.map(rolled, d6, d6)

    ends = Die([(True, 0, (2, False, False))]).map(shot, star=True, repeat="inf").marginals[2]
    firer, target = {"kind": "mortar", "gun": "81*", "rof": 3}, {"kind": "infantry", "morale": 7}
    answer = answered({"ask": "fire_phase", "firer": firer, "target": target, "range": 6})
    assert chances(answer["odds"]) == peer.as_fractions(ends.map(squad_end, star=True))


def broken_by(column, rolls):
    return attacked(column, 2, False, False, rolls).map(
        lambda halves, broken, _: halves < 2 or broken, star=True
    )


@pytest.mark.parametrize(("ife", "held"), [(2, 0), (6, 0), (6, 2), (8, 1)])
def test_the_best_policy_for_a_gun_that_can_trade_its_acquisition_for_ife(ife, held):
    """IFE gives up Acquisition (C6.54), so a policy can go round and round. All eight are tried here."""

    @cache
    def one_roll(held, uses_ife, colored, white):
        """Whether it breaks the squad. Ordnance is 6 FP at TH# 8; IFE has one ROF less."""
        if uses_ife:
            return broken_by(ife, Die([colored + white]))
        final = colored + white - held
        return Die([False]) if final > 8 else broken_by(12 if final < 4 else 6, DR)

    def chance(uses):
        def shot(done, held):
            def rolled(colored, white):
                again = colored <= 3 - uses[held]
                onward = ("" if again else "over", 0 if uses[held] else min(held + 1, 2))
                return one_roll(held, uses[held], colored, white).map({True: ("broken", 0), False: onward})

            return (done, 0) if done else icepool.map(rolled, d6, d6)

        return Die([("", held)]).map(shot, star=True, repeat="inf").marginals[0].probability("broken")

    firer, target = (
        FIRER | {"ife": ife, "no_ap": True, "acquisition": held},
        {"kind": "infantry", "morale": 7},
    )
    question = {"ask": "best", "goal": "break", "horizon": "fire_phase", "then_intensive_fire": False}
    best = answered(question | {"firer": firer, "target": target, "range": 5})["options"][0]
    assert Fraction(best["chance"]) == max(map(chance, itertools.product((False, True), repeat=3)))


def duelist(drm):
    """(Final DR, whether it silences the other) for a 75L, TK# 17, at a tank of Morale Level 8."""
    numbers = {"miss": -9, "hull": 6, "turret": 9, "critical": 23}

    def silences(where, roll):
        if roll == 12 or roll > numbers[where] + 1:
            return False
        # C7.41: one over is a possible Shock. Equal Shocks the turret, but only immobilizes the hull.
        return DR > 8 if roll > numbers[where] else roll < numbers[where] or where == "turret"

    def rolled(colored, white):
        out = icepool.map(silences, hit(10, drm, colored, white), DR)
        return out.map(lambda out: (colored + white + drm, out))

    return icepool.map(rolled, d6, d6)


@pytest.mark.parametrize(("handicap", "first"), [(0, "defender"), (4, "lower_roll"), (5, "attacker")])
def test_a_duel_in_each_order(handicap, first):
    def ending(ours, theirs):
        lead = {"attacker": 1, "defender": -1, "lower_roll": theirs[0] - ours[0]}[first]
        wins, loses = ours[1] and not (theirs[1] and lead < 0), theirs[1] and not (ours[1] and lead > 0)
        return ("neither", "attacker_wins", "defender_wins", "both_out")[wins + 2 * loses]

    tank = TARGET | {"gun": "75L", "nationality": "german", "mount": "T", "morale": 8}
    attacker, defender = tank | {"moves": ["entered_hex"]}, tank | {"leadership": handicap}
    answer = answered({"ask": "duel", "attacker": attacker, "defender": defender, "range": 5})
    # Cases C and I for the one; Cases I and J for the other.
    expected = icepool.map(ending, duelist(4 + 1), duelist(1 + 2 + handicap), star=False)
    assert (answer["first"], chances(answer["odds"])) == (first, peer.as_fractions(expected))
