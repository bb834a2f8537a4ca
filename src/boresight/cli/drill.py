"""`boresight drill`: practice at calling Critical Hits."""

import random

import click

from boresight.cli.common.layout import echo_wrapped
from boresight.questions.drill import Drill, Marking, Posed, answer_drill
from boresight.rules.to_hit.mistakes import Call

_KEYS: dict[str, Call] = {"m": "miss", "h": "normal", "c": "critical"}


@click.command()
@click.option("--shots", type=click.IntRange(1), default=10, help="How many to pose (default: 10).")
@click.option(
    "--seed", type=click.IntRange(0, 10**12), help="Poses the same shots again, given the same calls."
)
def command(shots: int, seed: int | None) -> None:
    """Practise calling Critical Hits on the Infantry Target Type.

    A wrong call is told the mistake that would produce it, and the next shot turns on the same point.

    \b
    Example:
      echo 'h' | boresight drill --shots 1 --seed 7
    """
    first, trap, calls = random.randrange(10**12) if seed is None else seed, None, list[bool]()
    for number in range(first, first + shots):
        _show_shot(answer_drill(Drill(seed=number, trap=trap)))
        try:
            key = click.prompt(
                "Miss, hit or critical", type=click.Choice([*_KEYS, "q"], case_sensitive=False)
            )
        except click.Abort:
            break
        if key == "q":
            break
        marking = answer_drill(Drill(seed=number, trap=trap, call=_KEYS[key])).marking
        assert marking
        _show_marking(marking)
        trap = marking.trap
        calls.append(marking.right)
    click.echo(f"{sum(calls)} of {len(calls)} right.")


def _show_shot(posed: Posed) -> None:
    echo_wrapped(posed.shot, bold=True)
    for fact in posed.facts:
        echo_wrapped(fact, "    ", lead="  ")
    further = f" If a subsequent dr is needed, it is {posed.dr}." if posed.dr else ""
    echo_wrapped(f"It rolls {posed.dice[0]},{posed.dice[1]}.{further}")


def _show_marking(marking: Marking) -> None:
    echo_wrapped(f"{'Right' if marking.right else 'No'}. {marking.verdict}", bold=True)
    for line in marking.working:
        echo_wrapped(line, "    ", lead="  ")
    for place, words in enumerate(marking.mistakes):
        echo_wrapped(f"{'Or of' if place else 'Your call comes of'} {words}.")
    click.echo()
