"""A flag for every declared fact, named for its owner, as `--target-wounded` is."""

from collections.abc import Collection, Iterator, Mapping

from boresight.cli.common.flags import Flag
from boresight.model.facts import Side
from boresight.model.unit import Unit
from boresight.questions.declared import Declared, declared, leaves

FIRER_AND_TARGET: dict[str, Side] = {"firer": "firer", "target": "target"}

# A command's arguments and `--target` say which unit it is.
_NAMED = ("unit", "counter")
# How a flag speaks of the parts of a question: `--ruling-ift-dud`, but plain `--weather`.
_OWNERS = {"rulings": "ruling-", "conditions": ""}


def with_facts(
    question: type, *listed: Flag, units: Mapping[str, Side] = FIRER_AND_TARGET, without: Collection[str] = ()
) -> tuple[Flag, ...]:
    """The `listed` flags, which `--help` shows, and then one for each fact, which only `--help-all` does.

    `units` gives the field of each unit and its end of the shot. `without` names fields that get no flag.
    """
    taken = {spelling for flag in listed for spelling in flag.spelling.replace("/", " ").split()}
    return *listed, *[
        flag
        for flag in _flags(question, units)
        if flag.spelling.split("/")[0] not in taken and flag.field not in without
    ]


def _flags(question: type, units: Mapping[str, Side]) -> Iterator[Flag]:
    for each in leaves(declared(question)):
        owner, _, name = each.path.partition(".")
        words = _OWNERS[owner] + name if owner in _OWNERS else each.path
        yield _flag(words, each.path, each, "Rulings" if owner == "rulings" else "The shot and the scenario")
    for owner, side in units.items():
        for each in leaves(declared(Unit)):
            if each.path not in _NAMED and (side == "both" or each.fact.side in (side, "both")):
                yield _flag(f"{owner}-{each.path}", f"{owner}.{each.path}", each, f"The {owner}")


def _flag(words: str, field: str, each: Declared, heading: str) -> Flag:
    name = words.replace("_", "-").replace(".", "-")
    meaning = each.fact.meaning.replace("`", "")
    if each.takes == "yes_no":
        negative = f"/--no-{name}" if each.fact.presumed else ""
        return Flag(f"--{name}{negative}", field, None, f"{meaning}.", heading)
    takes = each.names or {"number": "N", "text": "TEXT", "parts": "JSON"}[each.takes]
    return Flag(f"--{name}", field, takes, f"{each.fact.label}. {meaning}.", heading)
