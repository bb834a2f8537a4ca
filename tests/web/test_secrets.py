"""The copied line is the same whatever is under a "?", but for the totals that the rules make public."""

import random
import re

import pytest

from boresight.web.page.shot import shot_view
from tests import generators


def lines(question, side, units):
    views = [shot_view(question | {side: unit | {"concealed": True}}) for unit in units]
    return [view.line for view in views if view.line]


@pytest.mark.parametrize("seed", generators.seeds(20))
def test_whatever_the_concealed_target_is(seed):
    rng = random.Random(seed)
    firer, ammo, _ = generators.armed(rng)
    question = {"firer": firer, "range": rng.randint(1, 4), "date": "1945-02"} | generators.some(
        rng, 0.4, ammo=ammo
    )
    question |= generators.some(rng, 0.3, target_type=("area", "infantry", "vehicle"))
    found = lines(question, "target", [generators.target(rng) for _ in range(8)])
    assert len({line.text for line in found}) <= 1 and not any(line.question for line in found)


@pytest.mark.parametrize("seed", generators.seeds(20))
def test_whatever_the_concealed_firer_is(seed):
    rng = random.Random(seed)
    question = {"target": {"unit": "T-34 M43"}, "range": rng.choice((1, 2, 14)), "date": "1945-02"}
    found = lines(question, "firer", [generators.armed(rng)[0] for _ in range(12)])
    assert len(found) > 1 and not any(line.question for line in found)
    assert len({re.sub(r"; Modified TH# -?\d+, DRM [-+]\d+", "", line.text) for line in found}) == 1
