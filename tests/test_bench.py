from fractions import Fraction

from bench import peer, run, situations
from tests.helpers import answered


def test_the_peer_works_out_each_distinct_input_once():
    seen = []
    row = run.race([([], [1, 2, 1]), ([], [2, 3])], seen.append, lambda *_: None)
    assert (seen, row.asked, row.distinct) == ([1, 2, 3], 5, 3)


def test_cells_of_moving_and_concealed_targets_agree_with_the_peer():
    question, cells = situations.matchups(1, [situations.MOVING, situations.CONCEALED])
    for cell, (alone, numbers) in list(zip(answered(question)["cells"], cells, strict=True))[::19]:
        assert Fraction(cell["kill"]) == peer.elusive_kill(numbers), alone
