"""Fire phases, policies and duels, against the same thing done shot by shot through the referee."""

import json
import math
import random
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

import boresight
from tests import generators
from tests.generators import legal, seeds
from tests.helpers import SQUAD, TANK, answered, chances
from tests.refereeing import every_ending, happened, play

DEAD = ("burn", "eliminated")
WORST_FIRST = (*DEAD, "immobilized", "shock", "possible_shock", "stun", "reduced", "broken", "pinned")
PHASE_ONLY = ("ask", "then_intensive_fire", "horizon")


def first_shot(question):
    return {name: value for name, value in question.items() if name not in PHASE_ONLY}


def allowed(shot):
    """As declared while that can be, then an ordinary shot."""
    plain, aimed = {"ammo": None}, {"deliberate_immobilization": False}
    ways = [shot | change for change in ({}, plain, aimed, plain | aimed | {"target_type": None})]
    return next((way for way in ways if "error" not in boresight.ask(way)), None)


def next_shot(shot, answer, intensive):
    """The question that `roll.again` leads to, or None when the phase is over."""
    roll, target = answer["roll"], shot["target"]
    again = roll.get("again")
    if (
        not again
        or roll.get("outcome") in DEAD
        or again["when"] not in ("now", *["intensive_fire"] * intensive)
    ):
        return None
    target = target | again["target"]
    if "mp_in_location" in target and not was_free(answer):
        target["mp_in_location"] -= 1  # C6.17
        if not target["mp_in_location"]:
            return None
    firer = shot["firer"] | again["firer"]
    return shot | {"firer": firer, "target": target, "intensive_fire": again["intensive_fire"]}


def was_free(answer):
    """C8.9: the ammunition was not there, and the weapon has not fired."""
    return answer["roll"]["result"] == "no_shot" and not happened(
        answer, "malfunction", "disabled", "low_ammo"
    )


def named(harm, *, vehicle):
    if {"shock", "immobilized"} <= harm and harm.isdisjoint(DEAD):
        return "shock_and_immobilized"
    end = next((name for name in WORST_FIRST if name in harm), "none")
    return "none" if vehicle and end == "pinned" else end


def solved(question):
    """The phase as a Markov chain whose every step is the referee's. Returns expected counts by name."""
    intensive, vehicle = question.get("then_intensive_fire", False), question["target"]["kind"] == "vehicle"

    @cache
    def branches(text):
        shot, found = json.loads(text), Counter()
        for chance, answer in every_ending(allowed(shot), weapon=True):
            following = next_shot(shot, answer, intensive)
            following = following and json.dumps(following, sort_keys=True)
            fired = answer["roll"]["original_dr"] is not None and not was_free(answer)
            broke = happened(answer, "malfunction", "disabled")
            found[following, answer["roll"].get("outcome"), fired, broke] += chance
        return found

    @cache
    def value(text, harm):
        if text is None or not allowed(json.loads(text)):
            return {named(harm, vehicle=vehicle): 1}
        counts, loop = Counter(), 0
        for (following, outcome, fired, broke), chance in branches(text).items():
            counts.update({"shots": chance * fired, "breakdown": chance * broke})
            state = following, harm | ({outcome} & set(WORST_FIRST))
            if state == (text, harm):
                loop += chance
            else:
                counts.update({name: chance * count for name, count in value(*state).items()})
        return {name: count / (1 - loop) for name, count in counts.items() if count}

    return value(json.dumps(first_shot(question), sort_keys=True), frozenset())


def followable(rng):
    """A phase whose whole state `roll.again` can carry: it has no field for a wound or for SMOKE placed."""
    question = generators.fire_phase(rng)
    target = question["target"]
    if target.get("strength") == "smc":
        del target["strength"]
    if question.get("ammo") in ("smoke", "wp"):
        del question["ammo"]
    if target["kind"] == "vehicle":
        target.pop("morale", None)
    return question


def check_phase(question, answer):
    expected = solved(question)
    assert Fraction(answer["shots"]) == expected.pop("shots")
    assert Fraction(answer["breakdown"]) == expected.pop("breakdown", 0)
    assert chances(answer["odds"]) == expected
    assert Fraction(answer["kill"]) == sum(expected.get(name, 0) for name in DEAD)


@pytest.mark.parametrize("seed", seeds(4))
def test_a_phase_is_the_chain_of_the_referees_calls(seed):
    check_phase(*legal(followable, seed))


def test_a_crew_that_is_pinned_buttons_up_and_cannot_be_stunned_by_the_next_shot():
    target = {"kind": "vehicle", "armor": {"hull": [26, 26]}, "buttoned_up": False, "morale": 8}
    question = {
        "ask": "fire_phase",
        "firer": {"gun": "20L", "ife": 6, "rof": 3, "no_ap": True, "no_he": True},
    }
    question |= {"target": target, "range": 1, "ammo": "ife"}
    check_phase(question, answered(question))


def close_to(count, trials, chance):
    """Within four standard deviations."""
    chance = Fraction(chance)
    return abs(count - trials * chance) <= 4 * math.sqrt(trials * chance * (1 - chance))


def play_phase(shot, rng, choose=allowed):
    """Whether the target dies. Intensive Fire is used."""
    while shot and (declared := choose(shot)):
        answer = play(declared, rng)
        if answer["roll"].get("outcome") in DEAD:
            return True
        shot = next_shot(shot, answer, intensive=True)
    return False


ATG = {
    "gun": "50L",
    "nationality": "german",
    "rof": 3,
    "mount": "NT",
    "hexspines": 1,
    "depletion": {"apcr": 7},
}
HEAVY = {"kind": "vehicle", "armor": {"hull": [11, 6], "turret": [11, 6]}}
TRIALS = 400


def test_play_outs_agree_with_a_phase_and_its_table_cell():
    shot, rng = {"firer": ATG, "target": HEAVY, "range": 3, "ammo": "apcr"}, random.Random(1)
    kills = sum(play_phase(shot, rng) for _ in range(TRIALS))
    table = {"ask": "table", "firers": [ATG], "targets": [HEAVY], "ranges": [3], "ammo": "apcr"}
    intensive = {"then_intensive_fire": True}
    assert close_to(kills, TRIALS, answered(shot | {"ask": "fire_phase"} | intensive)["kill"])
    assert close_to(kills, TRIALS, answered(table | intensive)["cells"][0]["kill"])


def test_following_the_best_policy_does_as_well_as_promised():
    shot, rng = {"firer": ATG, "target": HEAVY, "range": 3}, random.Random(2)
    best = answered(shot | {"ask": "best", "horizon": "fire_phase"})["options"][0]
    assert best["policy"].startswith("APCR while it lasts, then AP;") and best["intensive_fire"]
    kills = sum(play_phase(shot, rng, lambda now: allowed(now | {"ammo": "apcr"})) for _ in range(TRIALS))
    assert close_to(kills, TRIALS, best["chance"])


def play_duel(question, first, rng):
    """C2.2401. Both duelists are buttoned-up tanks, so only a wreck or a Shock silences one."""
    attacker, defender = question["attacker"], question["defender"]
    shots = {
        "attacker": {"firer": attacker, "target": defender, "phase": "bounding_first"},
        "defender": {"firer": defender, "target": attacker, "phase": "defensive_first"},
    }
    rolls = {side: play(shot | {"range": question["range"]}, rng)["roll"] for side, shot in shots.items()}
    wins = [side for side, roll in rolls.items() if roll["outcome"] in (*DEAD, "shock")]
    if len(wins) < 2:
        return f"{wins[0]}_wins" if wins else "neither"
    if first != "lower_roll":
        return f"{first}_wins"
    lead = rolls["defender"]["final_dr"] - rolls["attacker"]["final_dr"]
    return "both_out" if not lead else "attacker_wins" if lead > 0 else "defender_wins"


@pytest.mark.parametrize(("handicap", "first"), [(3, "defender"), (4, "lower_roll"), (5, "attacker")])
def test_play_outs_agree_with_a_duel(handicap, first):
    tank = TANK | {"gun": "75L", "nationality": "german", "mount": "T", "morale": 8}
    # Case C is +4 for a turreted vehicle, and Case I +1 for each.
    attacker, defender = tank | {"moves": ["entered_hex"]}, tank | {"leadership": handicap}
    question, rng = {"ask": "duel", "attacker": attacker, "defender": defender, "range": 1}, random.Random(3)
    answer = answered(question)
    assert answer["first"] == first
    endings = Counter(play_duel(question, first, rng) for _ in range(TRIALS))
    assert all(close_to(endings[name], TRIALS, chance) for name, chance in answer["odds"].items()), endings


def test_play_outs_agree_with_a_mortars_phase():
    shot = {"firer": {"kind": "mortar", "gun": "81*", "rof": 3}, "range": 6}
    shot, rng = shot | {"target": SQUAD | {"morale": 6, "terrain": "woods"}}, random.Random(4)
    kills = sum(play_phase(shot, rng) for _ in range(TRIALS))
    assert close_to(
        kills, TRIALS, answered(shot | {"ask": "fire_phase", "then_intensive_fire": True})["kill"]
    )
