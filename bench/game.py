"""Times `play` and `options` through `ask`, against their limits: `make bench-game`."""

import json
import random
import time
from statistics import median
from typing import Any

import boresight

GERMAN = ("Pz IVH", "StuG IIIG", "PaK 38", "PaK 40", "Tiger")
RUSSIAN = ("T-34 M43", "T-34/85", "SU-85", "Grant")


def game_of(germans: int, russians: int, rng: random.Random) -> dict[str, Any]:
    """Two lines that face each other, each unit in a hex of its own."""
    units = []
    for side, names, count, rows, ahead in (
        ("german", GERMAN, germans, "CEGI", "DFHJ"),
        ("russian", RUSSIAN, russians, "OQSU", "NPRT"),
    ):
        places = [(row, number) for row in range(len(rows)) for number in range(2, 10)]
        for row, number in rng.sample(places, count):
            unit = {"id": f"{side}{len(units)}", "side": side, "unit": rng.choice(names)}
            unit |= {"hex": f"{rows[row]}{number}", "ca": f"{ahead[row]}{number - 1}-{ahead[row]}{number}"}
            units.append(unit | {"terrain": rng.choice(("open_ground", "woods", "brush"))})
    return asked({"ask": "play", "game": {"date": "1944-06", "units": units}})[0]["game"]


def asked(question: dict[str, Any]) -> tuple[dict[str, Any], float]:
    question = json.loads(json.dumps(question))
    began = time.perf_counter()
    answer = boresight.ask(question)
    taken = time.perf_counter() - began
    if "error" in answer:
        raise SystemExit(f"refused: {answer['error']}")
    return answer, taken * 1000


def actions(rng: random.Random) -> dict[str, list[float]]:
    """A Player Turn in which every German fires or moves. Each action is a question of its own."""
    game, times = game_of(30, 30, rng), {}
    germans, russians = ([unit["id"] for unit in game["units"][part]] for part in (slice(30), slice(30, 60)))
    dice = {"to_hit": [2, 4], "effect": [6, 5]}
    turn = [
        {"do": "fire", "firer": each, "target": rng.choice(russians), "dice": dice} for each in germans[:20]
    ]
    turn += [{"do": "next_phase"}]
    turn += [{"do": "move", "unit": each, "to": f"K{number}"} for number, each in enumerate(germans[20:], 1)]
    for action in [*turn, *[{"do": "next_phase"}] * 7]:
        answer, taken = asked({"ask": "play", "game": game, "actions": [action]})
        game = answer["game"]
        times.setdefault(action["do"], []).append(taken)
    return times


def main() -> None:
    rng = random.Random(1)
    games = [actions(rng) for _ in range(10)]
    for name in games[0]:
        typical = median(taken for game in games for taken in game[name])
        print(f"{name + ', 60 units':28}{typical:8.2f} ms   limit 5")
    listed = [asked({"ask": "options", "game": game_of(10, 20, rng)}) for _ in range(5)]
    count = median(len(answer["options"]) for answer, _ in listed)
    first, typical = listed[0][1], median(taken for _, taken in listed)
    print(
        f"{'options, 10 against 20':28}{typical:8.2f} ms   limit 500 ({count} options; at first {first:.0f})"
    )


if __name__ == "__main__":
    main()
