"""Times Boresight beside icepool in one process, and checks that their fractions agree."""

import argparse
import compileall
import gc
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from fractions import Fraction
from pathlib import Path

import boresight
from bench import peer, situations

SHOT = [
    "shot",
    "75L",
    "--range",
    "6",
    "--target",
    "squad",
    "--terrain",
    "stone-building",
    "--roll",
    "1,1",
    "--dr",
    "4",
]
BORESIGHT = [sys.executable, "-m", "boresight"]
# Taking turns in batches lets a change in the machine's speed fall on both sides alike.
BATCH = 20


def empty_caches():
    for name, module in list(sys.modules.items()):
        if name.startswith("boresight."):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()
    gc.collect()
    # Otherwise whoever allocates next pays for scanning the benchmark's own 10,000 questions.
    gc.freeze()


def timed(function, items):
    start = time.process_time()
    results = [function(item) for item in items]
    return time.process_time() - start, results


def race(cases, ask, model, agrees):
    """Milliseconds for each case: Boresight's, then icepool's."""
    questions = [case.question | ask for case in cases]
    boresight.ask(questions[0])  # Loads the modules
    empty_caches()
    ours = theirs = 0
    for start in range(0, len(cases), BATCH):
        seconds, answers = timed(boresight.ask, questions[start : start + BATCH])
        ours += seconds
        seconds, expected = timed(model, [case.numbers for case in cases[start : start + BATCH]])
        theirs += seconds
        for question, answer, wanted in zip(questions[start:], answers, expected, strict=False):
            if not agrees(answer, wanted):
                sys.exit(f"They disagree on {question}: icepool has {wanted}")
    return 1000 * ours / len(cases), 1000 * theirs / len(cases)


def fractions(odds):
    return {name: Fraction(chance) for name, chance in odds.items() if chance != "0"}


def shots(count):
    return race(
        situations.mixed_shots(count),
        {},
        peer.to_hit,
        lambda got, odds: fractions(got["to_hit"]["odds"]) == odds,
    )


def phases(count):
    ask = {"ask": "fire_phase"}
    return race(
        situations.tank_shots(count), ask, peer.phase_ends, lambda got, odds: fractions(got["odds"]) == odds
    )


def advice(count):
    """The best policy can be no worse than the peer's one plan."""
    cases = situations.tank_shots(count)
    for case in cases:
        if case.question["firer"]["gun"] in ("45L", "47L", "50", "50L", "57LL", "75L", "85L", "88L"):
            case.question["firer"]["depletion"] = {"apcr": 5}
    ask = {"ask": "best", "horizon": "fire_phase"}
    return race(cases, ask, peer.phase_kill, lambda got, kill: Fraction(got["options"][0]["chance"]) >= kill)


def table(count):
    question, cells = situations.matchups(count)
    boresight.ask(question | {"ranges": [3]})
    empty_caches()
    ours, (answer,) = timed(boresight.ask, [question])
    theirs, expected = timed(peer.phase_kill, [cell.numbers for cell in cells])
    if [Fraction(cell["kill"]) for cell in answer["cells"]] != expected:
        sys.exit("They disagree on the table")
    return 1000 * ours / len(cells), 1000 * theirs / len(cells)


def start_up(_count):
    """The median of runs taken in turn."""
    # An installed package has its bytecode; a checkout may not.
    compileall.compile_dir(Path(boresight.__file__).parent, quiet=1)
    commands = ([*BORESIGHT, *SHOT], [sys.executable, "-c", "import click, msgspec, rich.console"])
    times = [[], []]
    for _ in range(31):
        for command, taken in zip(commands, times, strict=True):
            start = time.perf_counter()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            taken.append(1000 * (time.perf_counter() - start))
    return [statistics.median(taken) for taken in times]


def large_tables():
    """Whole runs that write CSV, to show time linear in the cells and memory flat."""
    guns = [*situations.GUNS, "37L", "40L", "57L", "75*", "88LL", "100L", "122L", "128L"]
    tanks = [
        match["id"]
        for match in boresight.ask({"ask": "units", "limit": 200})["units"]
        if "armor" in match["counter"]
    ]
    for firers in (guns[:1], guns[:4], guns * 2):
        targets = [word for tank in (tanks * 2)[:139] for word in ("--at", tank)]
        with tempfile.TemporaryDirectory() as folder:
            output = ["--csv", str(Path(folder) / "table.csv")]
            command = [
                *BORESIGHT,
                "table",
                *firers,
                *targets,
                "--nationality",
                "german",
                "--ranges",
                "1-60",
                *output,
            ]
            start = time.perf_counter()
            process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit("The table command failed")
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        seconds = time.perf_counter() - start
        print(f"{len(firers) * 139 * 180:>9,} cells as CSV: {seconds:5.1f} s, {megabytes:.0f} MB")


# name: (what it times, how, the least ratio of the peer's time to ours)
WORK = {
    "shot": ("a whole shot, against To Hit odds alone", shots, 1),
    "phase": ("a fire phase, with its end states", phases, 50),
    "table": ("a table cell", table, 300),
    "best": ("best over a phase, against one plan", advice, 1),
    "start": ("`shot` as a process, against its imports", start_up, 1 / 1.5),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--situations", type=int, default=10_000)
    parser.add_argument("--only", nargs="+", choices=[*WORK, "large"], default=[*WORK, "large"])
    arguments = parser.parse_args()
    print(f"Python {platform.python_version()}, {platform.machine()}, {arguments.situations:,} situations")
    print(f"{'':42}{'Boresight':>12}{'peer':>12}{'ratio':>8}{'target':>8}")
    for name in arguments.only:
        if name == "large":
            large_tables()
            continue
        title, measure, target = WORK[name]
        ours, theirs = measure(arguments.situations)
        missed = "" if theirs / ours >= target else "  missed"
        print(
            f"{title:42}{ours:9.3f} ms{theirs:9.3f} ms{theirs / ours:8.2f}{target:8.2f}{missed}", flush=True
        )


if __name__ == "__main__":
    main()
