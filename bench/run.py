"""Times Boresight beside a memoised icepool model, and checks that their fractions agree."""

import argparse
import compileall
import gc
import multiprocessing
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import NamedTuple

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


class Row(NamedTuple):
    """Times are milliseconds for each question or cell."""

    ours: float
    theirs: float
    asked: int | None = None
    distinct: int | None = None
    """How many different inputs the peer had. It answers the rest from its cache."""


def warm_up(question):
    """Load the modules. The caches then hold this one question's work and no more."""
    boresight.ask(question)
    gc.collect()
    # Otherwise whoever allocates next pays for scanning the benchmark's own 10,000 questions.
    gc.freeze()


def timed(function, items):
    start = time.process_time()
    results = [function(item) for item in items]
    return time.process_time() - start, results


def race(turns, model, check):
    """A turn is some questions, and the peer's inputs for them. `check` compares the results."""
    model, ours, theirs, asked = cache(model), 0, 0, 0
    for questions, inputs in turns:
        seconds, answers = timed(boresight.ask, questions)
        ours += seconds
        seconds, expected = timed(model, inputs)
        theirs += seconds
        asked += len(inputs)
        check(questions, answers, expected)
    return Row(1000 * ours / asked, 1000 * theirs / asked, asked, model.cache_info().misses)


def race_singly(cases, ask, model, agrees):
    def check(questions, answers, expected):
        for question, answer, wanted in zip(questions, answers, expected, strict=True):
            if "error" in answer or not agrees(answer, wanted):
                sys.exit(f"They disagree on {question}: icepool has {wanted}, and Boresight {answer}")

    batches = [cases[start : start + BATCH] for start in range(0, len(cases), BATCH)]
    turns = [([case.question | ask for case in batch], [case.numbers for case in batch]) for batch in batches]
    warm_up(cases[0].question | ask | {"hindrance": 4})
    return race(turns, model, check)


def race_tables(count, states, model):
    """Each firer's part of the table is one question, so that the two sides can take turns."""

    def check(questions, answers, expected):
        if [Fraction(cell["kill"]) for cell in answers[0].get("cells", ())] != expected:
            sys.exit(f"They disagree on the table for {questions[0]['firers']}")

    question, cells = situations.matchups(count, states)
    each = len(cells) // len(question["firers"])
    turns = [
        (
            [question | {"firers": [firer]}],
            [cell.numbers for cell in cells[place * each : (place + 1) * each]],
        )
        for place, firer in enumerate(question["firers"])
    ]
    warm_up(question | {"firers": question["firers"][:1], "targets": question["targets"][:1], "ranges": [3]})
    return race(turns, model, check)


def fractions(odds):
    return {name: Fraction(chance) for name, chance in odds.items() if chance != "0"}


def shots(count):
    # The To Hit odds need only three of the numbers, and the peer's cache should not be split by the rest.
    cases = [
        case._replace(numbers=situations.Numbers(*case.numbers[:3])) for case in situations.mixed_shots(count)
    ]
    return race_singly(cases, {}, peer.to_hit, lambda got, odds: fractions(got["to_hit"]["odds"]) == odds)


def phases(count):
    cases, ask = situations.tank_shots(count), {"ask": "fire_phase"}
    return race_singly(cases, ask, peer.phase_ends, lambda got, odds: fractions(got["odds"]) == odds)


def advice(count):
    """The best policy can be no worse than the peer's one plan."""
    cases, ask = situations.choices(count), {"ask": "best", "horizon": "fire_phase"}
    return race_singly(
        cases, ask, peer.phase_kill, lambda got, kill: Fraction(got["options"][0]["chance"]) >= kill
    )


def stopped_table(count):
    return race_tables(count, [situations.STOPPED], peer.phase_kill)


def elusive_table(count):
    return race_tables(count, [situations.MOVING, situations.CONCEALED], peer.elusive_kill)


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
    return Row(*[statistics.median(taken) for taken in times])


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
            process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit("The table command failed")
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        seconds = usage.ru_utime + usage.ru_stime
        print(f"{len(firers) * 139 * 180:>9,} cells as CSV: {seconds:5.1f} s of CPU, {megabytes:.0f} MB")


WORK = {
    "shot": ("a whole shot, against To Hit odds alone", shots),
    "phase": ("a fire phase, with its end states", phases),
    "table": ("a table cell, stopped targets", stopped_table),
    "moving": ("a table cell, moving or concealed targets", elusive_table),
    "best": ("best over a phase, against one plan", advice),
    "start": ("`shot` as a process, against its imports", start_up),
}


def in_new_process(measure, count):
    """Both sides start with empty caches, wherever they keep them."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, count).result()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--situations", type=int, default=10_000)
    parser.add_argument("--only", nargs="+", choices=[*WORK, "large"], default=[*WORK, "large"])
    arguments = parser.parse_args()
    print(f"Python {platform.python_version()}, {platform.machine()}. A ratio over 1 favors Boresight.")
    print(f"{'':42}{'asked':>8}{'distinct':>10}{'Boresight':>12}{'peer':>12}{'ratio':>8}")
    for name in arguments.only:
        if name == "large":
            large_tables()
            continue
        title, measure = WORK[name]
        row = in_new_process(measure, arguments.situations)
        counts = f"{row.asked:8,}{row.distinct:10,}" if row.asked else ""
        times = f"{row.ours:9.3f} ms{row.theirs:9.3f} ms{row.theirs / row.ours:8.2f}"
        print(f"{title:42}{counts:18}{times}", flush=True)


if __name__ == "__main__":
    main()
