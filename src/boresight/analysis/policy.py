"""A policy in words."""

from boresight.analysis.course import Moment, Tactic
from boresight.charts.terms import AMMO_NAMES


def tactic_name(tactic: Tactic, *, at_vehicle: bool) -> str:
    name = AMMO_NAMES[tactic.ammo] if tactic.ammo else "an ordinary shot"
    if tactic.deliberate_immobilization:
        return f"{name} for Deliberate Immobilization"
    if tactic.target_type == "area" or (tactic.target_type == "infantry" and at_vehicle):
        return f"{name} on the {tactic.target_type.title()} Target Type"
    return name


def circumstances(moment: Moment) -> list[str]:
    """What is true at this moment that was not at the start, the most telling first."""
    condition = moment.condition
    facts = [f"{AMMO_NAMES[ammo]} is gone" for ammo in sorted(moment.spent)]
    states = (
        (condition.halted and not condition.broken, "halted"),
        (condition.reduced, "reduced"),
        (condition.broken, "broken"),
        (condition.pinned, "pinned"),
        (condition.revealed, "revealed"),
    )
    facts += [f"the target is {name}" for applies, name in states if applies]
    if moment.fired:
        facts.append("the first shot is away")
        facts += ["the target is acquired", "the target is fully acquired"][: moment.held]
    return [*facts, "ammunition is low"] if moment.low_ammo else facts


def sentence(policy: dict[Moment, Tactic], *, at_vehicle: bool) -> str:
    start = next(iter(policy))
    main = {moment: tactic for moment, tactic in policy.items() if moment.intensive == start.intensive}
    later = {moment: tactic for moment, tactic in main.items() if moment.fired}
    next_up = [tactic for moment, tactic in later.items() if not moment.spent]
    if next_up and policy[start] not in next_up:
        text = (
            f"{tactic_name(policy[start], at_vehicle=at_vehicle)} first, then {_in_order(later, at_vehicle)}"
        )
    else:
        text = _in_order(main, at_vehicle)
    extra = {moment: tactic for moment, tactic in policy.items() if moment not in main}
    if not extra:
        return text
    same = set(extra.values()) == set(main.values()) and len(set(main.values())) == 1
    return f"{text}; when ROF is gone, Intensive Fire" + (
        "" if same else f" with {_in_order(extra, at_vehicle)}"
    )


def _in_order(policy: dict[Moment, Tactic], at_vehicle: bool) -> str:
    """The tactics in the order in which they can come up, each with what brings it on."""
    # Moments with nothing spent come first, so that special ammunition is named before its fallback.
    moments = sorted(policy, key=lambda moment: len(moment.spent))
    tactics = list(dict.fromkeys(policy[moment] for moment in moments))
    text = tactic_name(tactics[0], at_vehicle=at_vehicle)
    for place, tactic in enumerate(tactics[1:], 1):
        own = [circumstances(moment) for moment in moments if policy[moment] == tactic]
        earlier = [circumstances(moment) for moment in moments if policy[moment] in tactics[:place]]
        shared = [fact for fact in own[0] if all(fact in facts for facts in own)]
        sure = [[fact] for fact in shared] + [shared]
        cause = next(
            (facts for facts in sure if facts and not any(set(facts) <= set(each) for each in earlier)), None
        )
        name, last = tactic_name(tactic, at_vehicle=at_vehicle), tactics[place - 1].ammo
        if last and cause == [f"{AMMO_NAMES[last]} is gone"]:
            text += f" while it lasts, then {name}"
        else:
            text += (
                f", then {name} once {' and '.join(cause)}" if cause else f", at times {name} (see the steps)"
            )
    return text
