"""Runs the worked examples in tests/cases/, which need no Python to write: see CONTRIBUTING.md."""

import tomllib
from pathlib import Path

import pytest

import boresight

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['rule']} {case['name']}")
    for path in sorted((Path(__file__).parent / "cases").glob("*.toml"))
    for case in tomllib.loads(path.read_text(encoding="utf-8"))["case"]
]


def found_at(answer, path):
    """The value at a dotted path. `*` gathers a field from every item of a list."""
    step, _, rest = path.partition(".")
    if step == "*":
        return [found_at(item, rest) for item in answer]
    value = answer[int(step)] if isinstance(answer, list) else answer.get(step)
    return found_at(value, rest) if rest and value is not None else value


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    assert case.keys() <= {"name", "rule", "given", "expect", "includes", "lacks"}
    assert case.keys() & {"expect", "includes", "lacks"}, "a case must check something"
    answer = boresight.ask(case["given"])
    expected = case.get("expect", {})
    assert ("error" in answer) == ("error.kind" in expected), answer.get("error")
    # TOML has no null.
    wanted = {path: None if value == "null" else value for path, value in expected.items()}
    assert {path: found_at(answer, path) for path in wanted} == wanted
    for path, value in case.get("includes", {}).items():
        assert value in found_at(answer, path)
    for path, value in case.get("lacks", {}).items():
        assert value not in found_at(answer, path)
