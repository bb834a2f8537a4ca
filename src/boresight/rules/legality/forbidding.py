"""The one way in which a check says no."""

from boresight.core.errors import IllegalError


def forbid(applies: object, message: str, rule: str) -> None:
    if applies:
        raise IllegalError(message, rule=rule)
