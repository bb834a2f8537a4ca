"""What holds for every shot. Above all, the odds are the share of rolls that the referee calls that way."""

import itertools
import json
import random
from collections import Counter
from fractions import Fraction
from functools import partial

import pytest

import boresight
from tests import generators
from tests.generators import legal, seeds
from tests.helpers import chances, every_odds
from tests.refereeing import calls, every_ending, happened, play, shares

MAKERS = {
    "shot": generators.shot,
    "stack": partial(generators.shot_at_stack, others=3),
    "oba_fire": partial(generators.oba_fire, others=2),
    "fire_phase": generators.fire_phase,
    "duel": generators.duel,
}


@pytest.fixture(scope="module")
def shots():
    return [legal(generators.shot, seed) for seed in seeds(1000)]


@pytest.mark.parametrize("kind", MAKERS)
def test_most_generated_questions_are_legal(kind):
    answers = [boresight.ask(MAKERS[kind](random.Random(seed))) for seed in range(60)]
    assert sum("error" not in answer for answer in answers) > 30


def test_generated_shots_reach_every_procedure(shots):
    answers = [answer for _, answer in shots]
    ammo = {"ap", "he", "heat", "apcr", "apds", "smoke", "wp", "canister", "ife"}
    assert {answer["ammo"] for answer in answers} == ammo
    assert {answer["effect"]["table"] for answer in answers} == {"ift", "to_kill", "smoke", "immobilization"}
    assert len({question["phase"] for question, _ in shots}) == 5
    parts = Counter(name for answer in answers for name in answer["effect"])
    assert min(parts[name] for name in ("outcome", "gun", "collateral", "kill_with_fallback")) > 10


@pytest.mark.parametrize("kind", MAKERS)
def test_odds_sum_to_one_and_answers_are_plain_json(kind):
    for seed in seeds(500 if kind == "shot" else 50):
        question, answer = legal(MAKERS[kind], seed)
        totals = [sum(chances(odds).values()) for odds in every_odds(answer)]
        assert totals and set(totals) == {1}, question
        if kind in ("shot", "stack", "oba_fire"):
            answer = play(question, random.Random(seed))
        assert answer == json.loads(json.dumps(answer)), question


def total(modifiers):
    return sum(modifier["value"] for modifier in modifiers)


def test_totals_are_the_sums_of_their_lists(shots):
    for question, answer in shots:
        to_hit, effect = answer["to_hit"], answer["effect"]
        if to_hit:
            assert to_hit["drm"] == total(to_hit["modifiers"]), question
            assert to_hit["modified_th"] == to_hit["basic_th"] + total(to_hit["modifications"]), question
        for line in (effect, effect.get("critical", {})):
            if "modifiers" in line:
                assert line["drm"] == total(line["modifiers"]), question
            for step in [aspects[name] for aspects in line.get("steps", ()) for name in ("hull", "turret")]:
                if step["final_tk"] is not None:
                    modified = step["basic_tk"] + total(step["modifications"])
                    assert step["final_tk"] == modified - (step["armor"] or 0), question


def test_no_drm_touches_both_rolls(shots):
    """C.3, shown by changing one cause at a time. A Critical Hit's numbers are the exception."""
    moved = Counter()
    for question, _ in shots:
        plain = question | {"hindrance": 0, "drm": 0, "target": question["target"] | {"tem": 1}}
        plain["firer"] = question["firer"] | {"leadership": 0, "acquisition": 0}
        before = boresight.ask(plain)
        if not before.get("to_hit") or before["effect"]["table"] != "ift":
            continue
        changes = [{"hindrance": 1}, {"drm": 1}, {"target": plain["target"] | {"tem": 3}}]
        changes += [{"firer": plain["firer"] | change} for change in ({"leadership": -1}, {"acquisition": 1})]
        for change in changes:
            if "error" not in (after := boresight.ask(plain | change)):
                rolls = tuple(
                    part for part in ("to_hit", "effect") if after[part]["drm"] != before[part]["drm"]
                )
                assert len(rolls) < 2, (plain, change)
                moved[rolls] += 1
    assert moved["to_hit",] > 100 and moved["effect",] > 20


def _effect(call):
    return "no_shot" if call["result"] == "no_shot" else call.get("effect", "none")


def _gun(call):
    kinds = {each["kind"] for each in call["consequences"]}
    return next((name for name in ("destroyed", "malfunction") if f"gun_{name}" in kinds), "none")


def check_against_referee(question, answer):
    endings = every_ending(question, weapon="others" not in question)
    if "pf_check" in answer:  # The odds are those of a PF that has passed its Check.
        passed = answer["pf_check"]["odds"]["shot"]
        endings = [(chance / Fraction(passed), end) for chance, end in endings if end["roll"]["original_dr"]]
    units = [question["target"], *question.get("others", ())]
    for index, part in enumerate([answer, *answer.get("others", ())]):

        def called(name_of, index=index):
            return shares(endings, lambda end: name_of(calls(end)[index]))

        effect = part["effect"] or {}
        if part.get("to_hit"):
            assert chances(part["to_hit"]["odds"]) == called(lambda call: call["result"])
        if effect:
            assert chances(effect["odds"]) == called(_effect)
        else:
            assert called(_effect).keys() <= {"none", "no_shot"}
        if "outcome" in effect:
            assert chances(effect["outcome"]) == called(lambda call: call["outcome"])
        if "gun" in effect:
            assert chances(effect["gun"]) == called(_gun)
        if "kill" in effect:
            dead = called(lambda call: call.get("outcome") in ("burn", "eliminated"))
            assert Fraction(effect["kill"]) == dead.get(True, 0)
    if len(units) == 1 and "weapon" in answer:
        assert {name: Fraction(chance) for name, chance in answer["weapon"]["chances"].items()} == {
            "keeps_rof": sum(chance for chance, end in endings if end["roll"]["keeps_rof"]),
            "breakdown": sum(chance for chance, end in endings if happened(end, "malfunction", "disabled")),
            "depleted": sum(chance for chance, end in endings if happened(end, "depleted", "no_ammo")),
        }


@pytest.mark.parametrize("seed", seeds(30))
def test_odds_of_a_shot_are_the_referees_shares(seed):
    check_against_referee(*legal(generators.shot, seed))


@pytest.mark.parametrize("seed", seeds(6))
def test_odds_for_a_stack_are_the_referees_shares(seed):
    check_against_referee(*legal(generators.shot_at_stack, seed))


@pytest.mark.parametrize(("seed", "others"), list(itertools.product(seeds(5), (0, 1))))
def test_odds_of_oba_are_the_referees_shares(seed, others):
    check_against_referee(*legal(partial(generators.oba_fire, others=others), seed))


SQUAD = {"kind": "infantry", "terrain": "stone_building"}
TANK = {"kind": "vehicle", "armor": {"hull": [11, 6], "turret": [8, 6]}}
MORTAR = {"kind": "mortar", "gun": "50*"}
# What a few seeds would seldom reach.
RARE = {
    "Multiple Hits, hull down": {"firer": {"gun": "37L"}, "target": TANK | {"hull_down": True}, "range": 1},
    "two TK DR": {"firer": {"gun": "20L", "tk_rolls": 2}, "target": TANK | {"facing": "rear"}, "range": 6}
    | {"drm": 8},
    "facing by the dice": {"firer": {"gun": "75L"}, "target": TANK, "range": 0},
    "Multiple Hits on a pair": {"firer": {"gun": "20L"}, "target": SQUAD, "others": [SQUAD], "range": 3},
    "three units on two levels": {"firer": MORTAR, "target": SQUAD, "range": 6}
    | {"others": [SQUAD, SQUAD | {"level": 1}]},
    "a PF at a pair": {"firer": {"gun": "PF"}, "target": SQUAD, "others": [SQUAD], "range": 1},
}


@pytest.mark.parametrize("name", RARE)
def test_odds_of_rare_shots_are_the_referees_shares(name):
    check_against_referee(RARE[name], boresight.ask(RARE[name]))
