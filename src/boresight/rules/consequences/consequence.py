"""One thing that the dice set off."""

from boresight.values import Value


class Consequence(Value, frozen=True):
    kind: str
    rule: str
    reason: str
