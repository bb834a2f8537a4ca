"""A warning for the flags that do not say whose movement they describe."""

from typing import Any, get_args

import click

from boresight.charts.terms import Phase
from boresight.cli.common.layout import wrapped
from boresight.core.words import find_name

_OWNERLESS = ("moves", "motion", "mp_in_los")


def warn_of_ownerless_flags(question: dict[str, Any], values: dict[str, Any]) -> None:
    """In Bounding First Fire it is the firer who moves, yet `--moves` and its like describe the target."""
    if find_name(str(question.get("phase", "")), get_args(Phase)) != "bounding_first":
        return
    if flags := [name.replace("_", "-") for name in _OWNERLESS if values[name] is not None]:
        typed, firers, targets = [
            ", ".join(f"--{owner}{flag}" for flag in flags) for owner in ("", "firer-", "target-")
        ]
        warning = (
            f"Warning: {typed} went to the target, not to the Bounding First Firer. "
            f"For the firer use {firers}; if the target is meant, {targets}."
        )
        click.echo("\n".join(wrapped(warning)), err=True)
