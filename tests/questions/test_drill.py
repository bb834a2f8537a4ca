"""The drill, against C3.7 worked out here from the figures that it shows."""

import re

import pytest
from click.testing import CliRunner

from boresight.cli import main
from boresight.questions.drill import CALLS, Drill, answer_drill
from boresight.rules.to_hit.mistakes import MISTAKES, Throw


def truth(posed):
    def total(chapter):
        return sum(int(fact.split()[0]) for fact in posed.facts[1:] if re.search(rf"\(C[{chapter}]", fact))

    number, final = int(posed.facts[0].split()[-1]) + total("4"), sum(posed.dice) + total("56")
    if final > number:
        return "miss"
    return (
        "critical"
        if final < number / 2 or (posed.dr and (posed.dr == 1 or posed.dr <= number / 2))
        else "normal"
    )


def test_only_the_right_call_is_marked_right():
    seen = set()
    for seed in range(40):
        right = truth(answer_drill(Drill(seed=seed)))
        seen.add(right)
        assert [call for call in CALLS if answer_drill(Drill(seed=seed, call=call)).marking.right] == [right]
    assert seen == set(CALLS)


# Basic TH#, Modified TH#, DRM, Original DR, dr.
@pytest.mark.parametrize(
    ("name", "throw", "call"),
    [
        (
            "folded",
            Throw(8, 8, -2, 5, 6),
            "normal",
        ),  # 5 is not below half of 10, though 3 is below half of 8.
        ("original", Throw(8, 8, 1, 3, 6), "critical"),
        ("half", Throw(8, 8, 0, 4, 6), "critical"),
        ("basic", Throw(6, 4, 0, 5, 6), "normal"),
        ("two", Throw(8, 8, 3, 2, 5), "critical"),
    ],
)
def test_each_mistake_gives_the_wrong_call_that_it_is_known_for(name, throw, call):
    assert MISTAKES[name].call(throw) == call


@pytest.mark.parametrize("trap", MISTAKES)
def test_a_mistake_is_named_and_posed_again(trap):
    for seed in range(3):
        markings = [answer_drill(Drill(seed=seed, trap=trap, call=call)).marking for call in CALLS]
        [caught] = [each for each in markings if each.trap == trap]
        assert not caught.right and caught.mistakes[0] == MISTAKES[trap].words


def test_the_command_keeps_score_and_ends_with_its_input():
    right = {"miss": "m", "normal": "h", "critical": "c"}[truth(answer_drill(Drill(seed=5)))]
    wrong = "h" if right == "m" else "m"
    for key, score in ((right, "1 of 1 right"), (wrong, "0 of 1 right")):
        result = CliRunner().invoke(main, ["drill", "--seed", "5"], input=f"x\n{key}\n")
        assert result.exit_code == 0 and score in result.output and "Final DR" in result.output
