"""The odds for one unit when an IFT DR falls on several, with Random Selection between them."""

from functools import cache, lru_cache

from boresight.analysis.selection import chosen_odds, highest_odds
from boresight.charts import ift
from boresight.dice import EVERY_DR, Dice, Rolls, every_roll
from boresight.odds import Odds, certain, chained, grouped, tally
from boresight.rules.effects.attacks import Attack, Outcome
from boresight.rules.effects.condition import Blow
from boresight.rules.effects.resolution import better_on_ift
from boresight.rules.firing import Firing
from boresight.rules.to_hit.roll import Hit
from boresight.rules.volley import Volley, earns_two_drs, is_selective

Hits = tuple[Hit, ...]

ONE_DR: Odds[Dice] = Odds(dict.fromkeys(EVERY_DR, 1))
BETTER_OF_TWO: Odds[Dice] = tally(
    (better_on_ift(first, second), 1) for first in EVERY_DR for second in EVERY_DR
)


@lru_cache(maxsize=16384)
def outcome_odds(attack: Attack, dice: Dice) -> Odds[Outcome]:
    return every_roll(lambda rolls: attack.resolve(dice, rolls))


def stack_odds(volley: Volley, index: int) -> Odds[tuple[Firing, Blow]]:
    blows = cache(lambda hits, dice: _blows(volley, index, hits, dice))

    def follow(rolled: tuple[Firing, Hits, Dice | None]) -> Odds[tuple[Firing, Blow]]:
        return grouped(blows(*rolled[1:]), lambda blow: (rolled[0], blow))

    return chained(_first_dr_odds(volley), follow)


@lru_cache(maxsize=256)
def _first_dr_odds(volley: Volley) -> Odds[tuple[Firing, Hits, Dice | None]]:
    def first_dr(rolls: Rolls) -> tuple[Firing, Hits, Dice | None]:
        dice = rolls.dice("to_hit", "C3.3")
        firing, hits = volley.judge(dice, rolls)
        return firing, hits, dice if volley.one_dr else None

    return every_roll(first_dr)


def _blows(volley: Volley, index: int, hits: Hits, dice: Dice | None) -> Odds[Blow]:
    if not hits[index].landed:
        return certain(Blow(hits[index].result))
    effect_dice = certain(dice) if dice else BETTER_OF_TWO if earns_two_drs(hits) else ONE_DR
    here = volley.parts[index].location
    peers = [other for other, hit in enumerate(hits) if hit.landed and volley.parts[other].location == here]
    elsewhere = {
        part.location for part, hit in zip(volley.parts, hits, strict=True) if volley.contested(hit)
    } - {here}
    demoted = tuple(volley.passed_over(hit) if volley.contested(hit) else hit for hit in hits)

    def in_location(chosen: bool) -> Odds[Blow]:
        return chained(
            effect_dice, lambda rolled: _given_dr(volley, index, hits if chosen else demoted, peers, rolled)
        )

    return chained(chosen_odds(len(elsewhere) + 1), in_location)


def _given_dr(volley: Volley, index: int, hits: Hits, peers: list[int], dice: Dice) -> Odds[Blow]:
    def outcomes(unit: int, hit: Hit) -> Odds[Outcome]:
        resolution = volley.parts[unit].resolution
        assert resolution is not None
        return outcome_odds(resolution.attack(hit), dice)

    def share(unit: int, hit: Hit) -> tuple[str, str] | None:
        """Personnel that take the same K or KIA from the same kind of hit draw for it together."""
        if not (hit.landed and volley.parts[unit].personnel):
            return None
        result = next(iter(outcomes(unit, hit))).result
        return (hit.result, result) if is_selective(result) else None

    def blows(hit: Hit, mates: int) -> Odds[Blow]:
        if not hit.landed:
            return certain(Blow(hit.result))
        shared = share(index, hit)
        if shared is None:
            return grouped(outcomes(index, hit), lambda outcome: Blow(hit.result, outcome))
        drawn = chosen_odds(mates + 1, ift.kia_count(shared[1]) or 1)
        return grouped(drawn, lambda chosen: Blow(hit.result, next(iter(outcomes(index, hit))), not chosen))

    own = volley.contested(hits[index])
    high, low = hits[index], volley.passed_over(hits[index]) if own else hits[index]
    rivals = [unit for unit in peers if unit != index and volley.contested(hits[unit])]
    if_high, if_low = share(index, high) if own else None, share(index, low)
    settled = sum(
        1
        for unit in peers
        if unit != index and unit not in rivals and if_low and share(unit, hits[unit]) == if_low
    )
    if not (own or rivals):
        return blows(low, settled)
    with_high = sum(1 for unit in rivals if if_high and share(unit, hits[unit]) == if_high)
    with_low = sum(1 for unit in rivals if if_low and share(unit, volley.passed_over(hits[unit])) == if_low)
    # Each branch needs only its own group's count, so the other group is lumped with the rest.
    chosen = highest_odds(own, with_high, len(rivals) - with_high)
    passed = highest_odds(own, with_low, len(rivals) - with_low)
    branches = tally(
        [((high, picked), weight) for (mine, picked), weight in chosen.weights.items() if mine]
        + [
            ((low, settled + with_low - picked), weight)
            for (mine, picked), weight in passed.weights.items()
            if not mine
        ]
    )
    return chained(branches, lambda branch: blows(*branch))
