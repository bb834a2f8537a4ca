"""What a weapon does is a cited trait in charts/data/traits.toml, so no rule asks what it is called."""

import ast
from pathlib import Path

import pytest

import boresight
from boresight.charts import load

RULES = Path(boresight.__file__).parent / "rules"
NAMES = {*load("traits")["name"], *load("to_hit")["latw"], "BAZ"}
# These work out which weapon the player means, before it has any traits.
_IDENTIFYING = {
    ("units/weapons.py", "gun.name != printed.gun"),
    ("units/weapons.py", "gun.name != 'BAZ'"),
    ("units/weapons.py", "(kind, gun.name) == ('latw', '20L')"),
}


def is_a_weapons_name(node):
    """`gun.name`, or a name such as "PIAT" spelt out."""
    if isinstance(node, ast.Attribute) and node.attr == "name":
        return ast.unparse(node.value).endswith("gun")
    return isinstance(node, ast.Constant) and node.value in NAMES


def name_tests(source):
    """Each comparison or `match` that involves one. Looking a weapon up in a chart is neither."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Compare():
                operands = [node.left, *node.comparators]
            case ast.Match():
                operands = [node.subject]
            case ast.MatchValue():
                operands = [node.value]
            case ast.Call(func=ast.Attribute(attr="startswith" | "endswith", value=text)):
                operands = [text, *node.args]
            case _:
                continue
        if any(is_a_weapons_name(part) for each in operands for part in getattr(each, "elts", [each])):
            yield ast.unparse(node).splitlines()[0]


def test_no_rule_tests_a_weapons_name():
    found = {
        (path.relative_to(RULES).as_posix(), line)
        for path in RULES.rglob("*.py")
        for line in name_tests(path.read_text(encoding="utf-8"))
    }
    assert found <= _IDENTIFYING


@pytest.mark.parametrize(
    "source",
    [
        "shot.weapon.gun.name == other",
        "name in ('PF', 'PFk')",
        "(kind, gun.name) == wanted",
        "gun.name.startswith('B')",
        "match name:\n case 'PIAT': pass",
    ],
)
def test_the_search_finds_such_a_test(source):
    assert list(name_tests(source))
