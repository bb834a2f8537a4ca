"""Tables, phases, advice and single shots answer overlapping questions, and must agree where they do."""

import itertools
import random
from fractions import Fraction

import pytest

import boresight
from tests import generators
from tests.generators import FACINGS, legal, seeds, some
from tests.helpers import answered, chances

SHARED = ("phase", "date", "ammo", "hindrance", "drm", "then_intensive_fire")


def table(rng):
    question = generators.fire_phase(rng)
    if question.get("ammo") in ("smoke", "wp"):
        del question["ammo"]  # Such a shot states no kill chance to compare with.
    targets = [question["target"], generators.tank(rng), generators.tank(rng)]
    # The same silhouette in other armor shares the first one's ladder.
    targets.append(targets[1] | {"armor": generators.tank(rng)["armor"]} | some(rng, 0.5, mount=("NT", "T")))
    if question["phase"] == "defensive_first":
        moves = {"moves": ["entered_hex"]} | some(rng, 0.5, mp_in_los=(1, 2, 5))
        targets[1:] = [unit | moves for unit in targets[1:]]
    return {name: question[name] for name in SHARED if name in question} | {
        "ask": "table",
        "firers": [question["firer"]],
        "targets": targets,
        "ranges": [question["range"], rng.choice((0, 1, 2, 7, 13))],
        "facings": rng.sample(FACINGS, 2),
        "horizon": rng.choice(("shot", "fire_phase", "fire_phase")),
    }


def one_shot_kill(answer):
    effect = answer["effect"]
    return effect.get("kill_with_check") or effect.get("kill_with_fallback") or effect.get("kill", "0")


@pytest.mark.parametrize("seed", seeds(60))
def test_every_cell_is_the_answer_to_its_own_question(seed):
    question, answer = legal(table, seed)
    places = itertools.product(question["targets"], question["ranges"], question["facings"])
    for (target, hexes, facing), cell in zip(places, answer["cells"], strict=True):
        own = {name: question[name] for name in SHARED if name in question}
        own |= {"ask": question["horizon"], "firer": question["firers"][0], "range": hexes}
        own["target"] = target if target["kind"] == "infantry" else target | {"facing": facing}
        if own["ask"] == "shot":
            del own["then_intensive_fire"]
        alone = boresight.ask(own)
        if "error" in alone:
            assert (cell["kill"], cell.get("forbidden_by")) == ("0", alone["error"]["rule"]), own
        else:
            kill = alone["kill"] if "kill" in alone else one_shot_kill(alone)
            assert (cell["kill"], cell.get("forbidden_by")) == (kill, None), own


STATES = {
    "stopped": {},
    "moving": {"moves": ["entered_hex"], "motion": "motion"},
    "concealed": {"concealed": True},
}


@pytest.mark.parametrize("state", STATES)
@pytest.mark.parametrize("seed", seeds(3))
def test_targets_that_share_their_shots_each_keep_their_own_fire_phase(seed, state):
    rng = random.Random(seed)
    firer = {"gun": rng.choice(("37L", "50L", "75L")), "nationality": "german", "rof": rng.randint(1, 3)}
    terms = {"then_intensive_fire": bool(seed % 2)}
    targets = [
        {"kind": "vehicle", "armor": generators.tank(rng)["armor"], **STATES[state]}
        | some(rng, 0.4, buttoned_up=False, morale=8)
        for _ in range(5)
    ]
    ranges, facings = (2, 9), ("front", "side")
    question = {"ask": "table", "firers": [firer], "targets": targets, "ranges": ranges, "facings": facings}
    phase = {"ask": "fire_phase", "firer": firer} | terms
    expected = [
        answered(phase | {"target": target | {"facing": facing}, "range": hexes})["kill"]
        for target, hexes, facing in itertools.product(targets, ranges, facings)
    ]
    assert [cell["kill"] for cell in answered(question | terms)["cells"]] == expected
    assert len(set(expected)) > 4


def test_a_table_says_that_its_facings_replace_a_targets_own():
    firer, tank = {"gun": "75L", "nationality": "german"}, {"kind": "vehicle", "armor": {"hull": [11, 4]}}
    question = {"ask": "table", "firers": [firer], "ranges": [6]}
    plain, turned = [answered(question | {"targets": [each]}) for each in (tank, tank | {"facing": "rear"})]
    assert turned["cells"] == plain["cells"]
    assert set(turned["assumptions"]) - set(plain["assumptions"]) == {
        "the table's facings take the place of a target's own"
    }


def test_a_pf_fires_once_whatever_rof_it_is_given():
    firer = {"kind": "latw", "gun": "PF", "nationality": "german", "rof": 3}
    question = {"ask": "fire_phase", "firer": firer, "target": {"kind": "vehicle", "armor": {"hull": [8, 4]}}}
    # C13.31: its Check needs a dr of 3 or less.
    assert answered(question | {"range": 1, "date": "1944-06"})["shots"] == "1/2"


def at_armor(rng):
    question = generators.fire_phase(rng) | {"then_intensive_fire": False, "intensive_fire": False}
    tank = generators.tank(rng)
    return question | {"target": generators.moving(rng, tank) if rng.random() < 0.5 else tank}


def kill(question):
    return Fraction(answered(question)["kill"])


def test_more_rof_never_lowers_the_kill_chance():
    rises = 0
    for seed in seeds(80):
        question, _ = legal(generators.fire_phase, seed)
        question["then_intensive_fire"] = False
        kills = [kill(question | {"firer": question["firer"] | {"rof": rof}}) for rof in range(4)]
        assert kills == sorted(kills), question
        rises += kills[0] < kills[-1]
    assert rises > 25


def test_thinner_armor_never_lowers_the_kill_chance():
    rises = 0
    for seed in seeds(80):
        question, _ = legal(at_armor, seed)
        question["deliberate_immobilization"] = False
        armors = [{"hull": [factor, factor], "turret": [6, 6]} for factor in (18, 11, 8, 4, 1)]
        asked = [question | {"target": question["target"] | {"armor": armor}} for armor in armors]
        kills = [Fraction(answer.get("kill", 0)) for answer in map(boresight.ask, asked)]
        assert kills == sorted(kills), question
        rises += kills[0] < kills[-1]
    assert rises > 25


MEETS = {
    "kill": ("burn", "eliminated"),
    "stop": ("burn", "eliminated", "immobilized", "shock_and_immobilized"),
    "break": ("burn", "eliminated", "reduced", "broken"),
}


def best(rng):
    question = generators.fire_phase(rng)
    goal = rng.choice(("kill", "stop" if question["target"]["kind"] == "vehicle" else "break"))
    fields = {"ask": "best", "goal": goal, "horizon": "fire_phase", "deliberate_immobilization": False}
    return question | fields | {"target_type": None}


WAY = ("ammo", "target_type", "deliberate_immobilization")


def fixed_ways(question, options):
    """Each way of firing that `fire_phase` answers, and its chance of the goal."""
    fixed = {name: value for name, value in question.items() if name != "horizon"} | {"ask": "fire_phase"}
    carried = {question.get("ammo"), "ap", "he", "ife", *question["firer"].get("depletion", ())}
    carried = (carried | {option["ammo"] for option in options}) - {None, "smoke"}
    found = {}
    for way in itertools.product(carried, ("vehicle", "infantry", "area", None), (False, True)):
        if (way[1] is None) == (way[0] in ("ife", "canister")):
            phase = boresight.ask(fixed | dict(zip(WAY, way, strict=True)))
            if "error" not in phase:
                odds = chances(phase["odds"])
                found[way] = sum(odds.get(end, 0) for end in MEETS[question["goal"]])
    return found


@pytest.mark.parametrize("seed", seeds(60))
def test_the_best_policy_is_never_worse_than_a_fixed_one(seed):
    question, answer = legal(best, seed)
    options = answer["options"]
    fixed, listed = fixed_ways(question, options), [Fraction(option["chance"]) for option in options]
    assert listed == sorted(listed, reverse=True)
    assert listed[0] >= max(fixed.values()), question
    for option, chance in zip(options, listed, strict=True):
        way = tuple(option[name] for name in WAY)
        assert chance >= fixed[way], (question, way)
        # A policy that never changes its shot is the fixed way itself.
        if not any(word in option["policy"] for word in (",", ";", "(", " or ")):
            assert chance == fixed[way], (question, way)


def test_the_best_single_shot_is_as_good_as_that_shot_says():
    rng = random.Random(0)
    for seed in seeds(60):
        question, answer = legal(lambda rng: best(rng) | {"horizon": "shot", "goal": "kill"}, seed)
        option = rng.choice(answer["options"])
        shot = {
            name: value for name, value in question.items() if name not in ("horizon", "then_intensive_fire")
        }
        shot |= {name: option[name] for name in ("ammo", "target_type", "deliberate_immobilization")}
        alone = answered(shot | {"ask": "shot"})
        expected = Fraction(one_shot_kill(alone))
        # Where the ammunition may be missing, `best` can fall back on something better than an ordinary shot.
        if "no_shot" in alone["effect"]["odds"]:
            assert Fraction(option["chance"]) >= expected, shot
        else:
            assert Fraction(option["chance"]) == expected, shot


def test_the_steps_of_a_policy_never_contradict_each_other():
    varied = 0
    for seed in seeds(60):
        question, answer = legal(lambda rng: spread(rng, best(rng)), seed)
        steps = answer["steps"]
        assert len({(step["when"], step["intensive_fire"]) for step in steps}) == len(steps), question
        varied += len({step["ammo"] for step in steps}) > 1
    assert varied > 5


def spread(rng, question):
    if question["phase"] == "defensive_first":
        return question | {"spread_mp": True, "target": question["target"] | {"mp_in_los": rng.randint(2, 6)}}
    return question
