"""Times the working tree beside a released commit. A ratio over 1 means that the working tree is slower."""

import argparse
import io
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from contextlib import contextmanager
from pathlib import Path

from bench import situations

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "e04b5d3"
BATCH = 20


def batches(cases, ask):
    """The turns, and how many questions they hold. The first turn only loads the modules."""
    questions = [case.question | ask for case in cases]
    turns = [questions[start : start + BATCH] for start in range(0, len(questions), BATCH)]
    return [[questions[0] | {"hindrance": 4}], *turns], len(questions)


def tables(count, states):
    """The turns, one for each firer, and how many cells they hold. The first only loads the modules."""
    question, cells = situations.matchups(count, states)
    turns = [[question | {"firers": [firer]}] for firer in question["firers"]]
    return [[turns[0][0] | {"targets": question["targets"][:1], "ranges": [3]}], *turns], len(cells)


WORK = {
    "shot": ("a lone shot", lambda: batches(situations.mixed_shots(6_000), {})),
    "phase": ("a fire phase", lambda: batches(situations.tank_shots(2_000), {"ask": "fire_phase"})),
    "best": (
        "best over a phase",
        lambda: batches(situations.choices(500), {"ask": "best", "horizon": "fire_phase"}),
    ),
    "table": ("a table cell, stopped targets", lambda: tables(12_960, [situations.STOPPED])),
    "moving": (
        "a table cell, moving or concealed targets",
        lambda: tables(4_320, [situations.MOVING, situations.CONCEALED]),
    ),
}


def extract(commit, folder):
    archive = subprocess.run(
        ["git", "archive", "--format=zip", commit, "src"], cwd=ROOT, stdout=subprocess.PIPE
    )
    if archive.returncode:
        sys.exit(f"git cannot extract {commit}")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)


@contextmanager
def worker(source, data):
    """A function that gives the CPU seconds in which the package under `source` answers some questions."""
    environment = os.environ | {"PYTHONPATH": str(source), "PYTHONHASHSEED": "0", "BORESIGHT_DATA": str(data)}
    command = [sys.executable, str(ROOT / "bench" / "worker.py")]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment
    ) as process:

        def reply():
            return json.loads(process.stdout.readline() or sys.exit(f"The worker for {source} stopped"))

        def seconds(questions):
            print(json.dumps(questions), file=process.stdin, flush=True)
            result = reply()
            # A refusal is quick, and would pass for speed.
            if result["errors"]:
                sys.exit(f"{source} refused a question: {result['errors'][0]}")
            return result["seconds"]

        if not Path(loaded := reply()).is_relative_to(source):
            sys.exit(f"The worker for {source} loaded {loaded}")
        yield seconds


def race(folder, turns):
    """CPU seconds in new processes: the release's, then the working tree's."""
    with worker(folder / "src", folder / "data") as release, worker(ROOT / "src", folder / "data") as tree:
        totals = {release: 0, tree: 0}
        for place, questions in enumerate(turns):
            for side in (release, tree) if place % 2 else (tree, release):
                seconds = side(questions)
                totals[side] += seconds if place else 0
        return totals[release], totals[tree]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default=RELEASE, help="default: %(default)s")
    parser.add_argument("--quick", action="store_true", help="one round in place of five: about 20 seconds")
    parser.add_argument("--only", nargs="+", choices=WORK, default=WORK)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        extract(arguments.commit, folder)
        print(f"{'':42}{'asked':>8}{arguments.commit[:10]:>13}{'working tree':>14}{'ratio':>8}")
        for title, build in [WORK[each] for each in arguments.only]:
            turns, asked = build()
            rounds = [race(folder, turns) for _ in range(1 if arguments.quick else 5)]
            then, now = [1000 * sum(side) / (asked * len(rounds)) for side in zip(*rounds, strict=True)]
            ratios = [tree / release for release, tree in rounds]
            spread = "" if arguments.quick else f"  ({min(ratios):.2f} to {max(ratios):.2f})"
            print(f"{title:42}{asked:8,}{then:10.4f} ms{now:11.4f} ms{now / then:8.2f}{spread}", flush=True)


if __name__ == "__main__":
    main()
