import threading

import pytest

import boresight
from boresight.analysis.outlines import learning, outline
from boresight.core import limits, work
from boresight.core.errors import UnsupportedError
from boresight.questions.advice.table import Matchups

GUN = {"gun": "75L", "nationality": "german", "rof": 2}
TANK = {"kind": "vehicle", "armor": {"hull": [8, 4]}, "facing": "side"}
PASSING = TANK | {"moves": ["entered_hex"], "motion": "non_stopped", "mp_in_los": 60, "mp_in_location": 60}
SHOT = {"firer": GUN, "target": TANK, "range": 6}


def table(targets, ranges=(6,), **more):
    return {"ask": "table", "firers": [GUN], "targets": targets, "ranges": list(ranges), **more}


def test_a_budget_is_shared_by_its_blocks_and_holds_nowhere_else():
    budget = work.Budget(3, "ask for less")
    with work.limited(budget):
        work.spend(2)
        other = threading.Thread(target=work.spend, args=[100])
        other.start()
        other.join()
    work.spend(100)
    with work.limited(budget):
        work.spend(1)
        with pytest.raises(UnsupportedError, match="ask for less"):
            work.spend(1)


@pytest.mark.parametrize(
    "question",
    [SHOT | {"ask": "fire_phase"}, SHOT | {"ask": "best"}, table([TANK])],
    ids=lambda each: each["ask"],
)
def test_cancelling_passes_through_ask_and_spoils_no_later_answer(question):
    calls = iter([False, False, True])
    with pytest.raises(work.Cancelled), work.cancelled_when(lambda: next(calls)):
        boresight.ask(question)
    assert "error" not in boresight.ask(question)


def test_a_table_of_few_cells_and_long_fire_phases_is_refused_with_advice():
    error = boresight.ask(table([PASSING] * 200, range(1, 31), phase="defensive_first"))["error"]
    assert error["kind"] == "unsupported"
    assert "150,000 shots" in error["message"] and "fewer MP" in error["message"]
    assert "table --csv" in error["message"]


def test_the_most_cells_of_stopped_tanks_are_within_the_budget():
    question = table([TANK] * 200, range(1, 26), facings=["front", "side"]) | {"firers": [GUN] * 10}
    assert len(boresight.ask(question)["cells"]) == limits.TABLE_CELLS_IN_ONE_ANSWER


@pytest.mark.parametrize("target", [{}, {"motion": "motion"}, {"concealed": True}], ids=str)
def test_a_table_stops_at_the_same_cell_whatever_was_asked_before(target):
    question = boresight.Table(
        firers=(boresight.Unit(**GUN),),
        targets=(boresight.Unit(unit="T-34 M43", **target),) * 1000,
        ranges=(4, 9),
    )

    def cells_until_refused():
        cells = []
        with pytest.raises(UnsupportedError, match="200 shots"):
            cells.extend(Matchups(question, most_shots=200))
        return cells

    first = cells_until_refused()
    assert first and first == cells_until_refused()


def test_a_false_start_is_not_charged():
    def job(reads):
        work.spend(1)
        return outline(boresight.Unit(rof=2, morale=8), reads).rof

    budget = work.Budget(10, "")
    with work.limited(budget):
        assert learning(object(), job) == 2
    assert budget.left == 9


@pytest.mark.parametrize("question", [SHOT | {"ask": "fire_phase", "target": PASSING}, table([PASSING])])
def test_a_run_of_shots_too_long_to_follow_is_refused_with_advice(question, monkeypatch):
    monkeypatch.setattr(limits, "SHOTS_IN_A_ROW", 20)
    assert "fewer MP" in boresight.ask(question | {"phase": "defensive_first"})["error"]["message"]


def test_work_between_cells_is_not_charged_to_the_table():
    cells = iter(
        Matchups(boresight.Table(firers=("75",), targets=("truck",) * 2, ranges=(1,)), most_shots=100)
    )
    next(cells)
    work.spend(1000)
    assert len(list(cells)) == 1
