"""Every reading of every ruling has a case, and the answer says which reading it took."""

import tomllib
from pathlib import Path

import pytest

import boresight
from boresight.model.context import Rulings
from boresight.questions.declared import declared

_FILE = Path(__file__).parents[1] / "cases" / "rulings.toml"
# The cases in which a ruling decides the answer.
DECIDED = [
    case
    for case in tomllib.loads(_FILE.read_text(encoding="utf-8"))["case"]
    if "rulings" in case["given"] and "unused" not in case["expect"]
]


def test_every_reading_has_a_case():
    covered = {reading for case in DECIDED for reading in case["given"]["rulings"].items()}
    assert covered == {(ruling.path, name) for ruling in declared(Rulings) for name in ruling.names}


@pytest.mark.parametrize(
    "case",
    [pytest.param(case, id=case["name"]) for case in DECIDED if "error.kind" not in case["expect"]],
)
def test_a_ruling_that_matters_is_named(case):
    [(name, reading)] = case["given"]["rulings"].items()
    questions = [case["given"]]
    if reading == getattr(Rulings(), name):
        questions.append({field: value for field, value in case["given"].items() if field != "rulings"})
    for question in questions:
        assert any(f"{name}={reading}" in line for line in boresight.ask(question)["assumptions"])


def test_no_ruling_is_named_where_none_arises():
    answer = boresight.ask({"firer": {"gun": "75"}, "target": {"kind": "infantry"}, "range": 6})
    assert not any("ruling" in line for line in answer["assumptions"])
