"""Fire phases, policies and duels, against the same thing done shot by shot through the referee."""

import math
import random
from collections import Counter
from fractions import Fraction
from functools import cache

import msgspec
import pytest
from msgspec.structs import replace

from boresight import FirePhase, IllegalError
from boresight.model.actions import TaskCheck
from boresight.questions.shots.fields import as_game
from boresight.rules.game import apply
from boresight.rules.game.lone import going_on
from tests import generators
from tests.generators import legal, seeds
from tests.helpers import SQUAD, TANK, answered, chances
from tests.refereeing import endings_by, happened, in_game, play, played

DEAD = ("burn", "eliminated")
WORST_FIRST = (*DEAD, "immobilized", "shock", "possible_shock", "stun", "reduced", "broken", "pinned")


def opening(question):
    """The game and the action of a phase's first shot."""
    phase = msgspec.convert({name: value for name, value in question.items() if name != "ask"}, FirePhase)
    return as_game(phase, spread_mp=phase.spread_mp)


def referee_of(game, action):
    """For the shot as declared while the game allows that, then for an ordinary one. None if it refuses."""
    plain, aimed = {"ammo": None}, {"deliberate_immobilization": False}
    for change in ({}, plain, aimed, plain | aimed | {"target_type": None}):
        try:
            return in_game(game, replace(action, **change))
        except IllegalError:
            continue
    return None


def next_shot(game, action, intensive):
    """The shot to try in the game that the last one left, or None if the firer does not want another."""
    if game.piece(action.target).status.fate or game.smoke:
        return None
    # A fire phase takes it that the crew stays with an immobilized vehicle, so it rolls a 2 for each TC.
    while game.piece(action.target).status.owes:
        game = apply(game, TaskCheck(unit=action.target, dice=(1, 1)))
    game, following = going_on(game, action)
    return (
        None if following.intensive_fire and not (intensive or action.intensive_fire) else (game, following)
    )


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
    """The phase as a Markov chain of games, each step the referee's. Returns expected counts by name."""
    intensive, vehicle = question.get("then_intensive_fire", False), question["target"]["kind"] == "vehicle"

    @cache
    def branches(shot):
        referee, found = shot and referee_of(*shot), Counter()
        for chance, answer in endings_by(referee, men_alone=not vehicle, weapon=True) if referee else ():
            fired = answer["roll"]["original_dr"] is not None and not was_free(answer)
            broke = happened(answer, "malfunction", "disabled")
            following = next_shot(answer["game"], shot[1], intensive)
            found[following, answer["roll"].get("outcome"), fired, broke] += chance
        return found

    @cache
    def value(shot, harm):
        if not branches(shot):
            return {named(harm, vehicle=vehicle): 1}
        counts, loop = Counter(), 0
        for (following, outcome, fired, broke), chance in branches(shot).items():
            counts.update({"shots": chance * fired, "breakdown": chance * broke})
            state = following, harm | ({outcome} & set(WORST_FIRST))
            if state == (shot, harm):
                loop += chance
            else:
                counts.update({name: chance * count for name, count in value(*state).items()})
        return {name: count / (1 - loop) for name, count in counts.items() if count}

    return value(opening(question), frozenset())


def check_phase(question, answer):
    expected = solved(question)
    assert Fraction(answer["shots"]) == expected.pop("shots")
    assert Fraction(answer["breakdown"]) == expected.pop("breakdown", 0)
    assert chances(answer["odds"]) == expected
    assert Fraction(answer["kill"]) == sum(expected.get(name, 0) for name in DEAD)


@pytest.mark.parametrize("seed", seeds(12))
def test_a_phase_is_the_chain_of_the_referees_calls(seed):
    check_phase(*legal(generators.fire_phase, seed))


GUN = {"gun": "75L", "nationality": "german", "rof": 2}
MOVER = {"kind": "vehicle", "armor": {"hull": [11, 8]}, "moves": ["entered_hex"], "motion": "non_stopped"}
FIRST_FIRE = {"firer": GUN, "phase": "defensive_first", "then_intensive_fire": True}
REMEMBERED = {
    "one MP, one shot": FIRST_FIRE | {"target": MOVER | {"mp_in_location": 1}},
    "waiting for Case J": FIRST_FIRE | {"target": MOVER | {"mp_in_los": 5}},
    "a shot at every MP": FIRST_FIRE | {"target": MOVER | {"mp_in_los": 3}, "spread_mp": True},
    "a wound": {"firer": GUN, "target": SQUAD | {"strength": "smc", "morale": 8}},
    "WP": {
        "firer": {"kind": "mortar", "gun": "81*", "rof": 2, "nationality": "german", "depletion": {"wp": 8}},
        "target": SQUAD | {"strength": "half_squad", "morale": 7},
        "ammo": "wp",
    },
    "hits on an immobilized tank": {
        "firer": GUN | {"acquisition": 2},
        "target": {"kind": "vehicle", "armor": {"hull": [11, 8]}, "immobilized": True, "morale": 8},
    },
    "a crew's checks": {
        "firer": GUN | {"acquisition": 2},
        "target": {"kind": "vehicle", "armor": {"hull": [11, 8]}, "buttoned_up": False, "morale": 8},
        "ammo": "he",
    },
}


@pytest.mark.parametrize("name", REMEMBERED)
def test_a_phase_remembers_what_a_game_does(name):
    question = REMEMBERED[name] | {"ask": "fire_phase", "range": 4}
    check_phase(question, answered(question))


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


def play_phase(question, rng):
    """Whether the target dies. Intensive Fire is used."""
    shot = opening(question)
    while shot and (referee := referee_of(*shot)):
        answer = played(referee, rng)
        if answer["roll"].get("outcome") in DEAD:
            return True
        shot = next_shot(answer["game"], shot[1], intensive=True)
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
    kills = sum(play_phase(shot | {"ammo": "apcr"}, rng) for _ in range(TRIALS))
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
