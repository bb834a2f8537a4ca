"""What many tests share."""

from fractions import Fraction

import boresight

TANK = {"kind": "vehicle", "armor": {"hull": [8, 3], "turret": [6, 4]}}
SQUAD = {"kind": "infantry"}


def answered(question):
    answer = boresight.ask(question)
    assert "error" not in answer, answer["error"]
    return answer


def chances(odds):
    """Odds from an answer as Fractions, without those that cannot happen."""
    return {outcome: Fraction(chance) for outcome, chance in odds.items() if chance != "0"}


def every_odds(answer):
    """Each distribution anywhere in an answer."""
    if isinstance(answer, list):
        for item in answer:
            yield from every_odds(item)
    elif isinstance(answer, dict):
        for name, value in answer.items():
            if name in ("odds", "outcome", "gun") and isinstance(value, dict):
                yield value
            elif name == "fates":
                yield from value.values()
            else:
                yield from every_odds(value)
