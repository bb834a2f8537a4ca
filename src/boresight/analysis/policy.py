"""A policy in words. A wording is used only if it gives the right tactic at every moment."""

from collections.abc import Callable

from boresight.analysis.course import Moment, Tactic
from boresight.charts.terms import AMMO_NAMES
from boresight.model.situation import SMOKE

Policy = dict[Moment, Tactic]


def tactic_name(tactic: Tactic, *, at_vehicle: bool) -> str:
    name = AMMO_NAMES[tactic.ammo] if tactic.ammo else "an ordinary shot"
    if tactic.deliberate_immobilization:
        return f"{name} for Deliberate Immobilization"
    if tactic.target_type == "area" or (tactic.target_type == "infantry" and at_vehicle):
        return f"{name} on the {tactic.target_type.title()} Target Type"
    return name


def _facts(moment: Moment) -> list[str]:
    condition = moment.condition
    states = (
        (condition.immobilized, "the target is immobilized"),
        (condition.shock == "shock", "the target is Shocked"),
        (condition.stunned, "the target is Stunned"),
        (condition.reduced, "the target is reduced"),
        (condition.broken, "the target is broken"),
        (condition.pinned, "the target is pinned"),
        (condition.revealed, "the target is revealed"),
        (moment.fired and moment.held, "the target is acquired"),
        (moment.fired and moment.held == 2, "the target is fully acquired"),
        (moment.low_ammo, "ammunition is low"),
        (moment.after_area, "the last shot used the Area Target Type"),
    )
    return [fact for applies, fact in states if applies]


def circumstances(moment: Moment, *, last_counted: int) -> str:
    """Enough to tell this moment from any other. Shots are counted no further than `last_counted`."""
    facts = [f"{AMMO_NAMES[ammo]} is gone" for ammo in sorted(moment.spent)] + _facts(moment)
    if moment.held == 2 and moment.fired:
        facts.remove("the target is acquired")
    if not moment.fired:
        return ", ".join(["first", *facts])
    onward = " or later" if moment.fired == last_counted else ""
    return ", ".join([f"shot {moment.fired + 1}{onward}", *facts])


def sentence(policy: Policy, *, at_vehicle: bool) -> str:
    start = next(iter(policy))
    main, extra = _split(policy, lambda moment: moment.intensive != start.intensive)
    opening, later = _split(main, lambda moment: moment.fired > 0)
    # The first shot needs words of its own only if the later ones are not chosen by the same rule.
    if not later or _preference(main) or (not _preference(later) and _exception(main)):
        text = _described(main, at_vehicle, once=not any(moment.fired for moment in policy))
    else:
        failed = {moment: tactic for moment, tactic in opening.items() if moment != start}
        fallback = f" (if there is none, {_described(failed, at_vehicle, once=True)})" if failed else ""
        first = tactic_name(policy[start], at_vehicle=at_vehicle)
        text = f"{first} first{fallback}, then {_described(later, at_vehicle)}"
    if start.intensive:
        return f"Intensive Fire with {text}"
    if not extra:
        return text
    # Nothing more needs saying if the last shot is chosen as the others are.
    order = _preference(main)
    alike = order is not None and order == _preference(policy)
    how = "" if alike else f" with {_described(extra, at_vehicle, once=True)}"
    return f"{text}; when ROF is gone, Intensive Fire{how}"


def _split(policy: Policy, test: Callable[[Moment], bool]) -> tuple[Policy, Policy]:
    """The moments that fail the test, and those that pass it."""
    halves: tuple[Policy, Policy] = {}, {}
    for moment, tactic in policy.items():
        halves[test(moment)][moment] = tactic
    return halves


def _preference(policy: Policy) -> list[Tactic] | None:
    """An order of tactics such that each moment takes the first whose ammunition is left, if there is one."""
    order = []
    while policy:
        passed_over = {
            other
            for other in set(policy.values())
            if any(tactic != other and other.ammo not in moment.spent for moment, tactic in policy.items())
        }
        first = next((tactic for tactic in policy.values() if tactic not in passed_over), None)
        if first is None:
            return None
        order.append(first)
        policy = {moment: tactic for moment, tactic in policy.items() if tactic != first}
    return order


def _exception(policy: Policy) -> tuple[list[Tactic], str, list[Tactic]] | None:
    """One order as a rule, a fact, and the order that holds instead when that fact does."""
    facts = {moment: _facts(moment) for moment in policy}
    for fact in dict.fromkeys(fact for each in facts.values() for fact in each):
        holds = {moment for moment in policy if fact in facts[moment]}
        usual, otherwise = map(_preference, _split(policy, holds.__contains__))
        if usual and otherwise:
            return usual, fact, otherwise
    return None


def _described(policy: Policy, at_vehicle: bool, *, once: bool = False) -> str:
    """`once` is for the choice of a single shot."""

    def in_order(order: list[Tactic]) -> str:
        text = ""
        for tactic in order[:-1]:
            link = " if there is any, else " if once or tactic.ammo in SMOKE else " while it lasts, then "
            text += tactic_name(tactic, at_vehicle=at_vehicle) + link
        return text + tactic_name(order[-1], at_vehicle=at_vehicle)

    if order := _preference(policy):
        return in_order(order)
    if found := _exception(policy):
        usual, fact, otherwise = found
        return f"{in_order(usual)} (but if {fact}, {in_order(otherwise)})"
    *names, last = [tactic_name(tactic, at_vehicle=at_vehicle) for tactic in dict.fromkeys(policy.values())]
    return f"{', '.join(names)} or {last}, depending on how things stand"
