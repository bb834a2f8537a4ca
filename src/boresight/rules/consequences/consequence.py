"""One thing that the dice set off."""

from boresight.core.values import Value


class Consequence(Value, frozen=True):
    kind: str
    rule: str
    reason: str
