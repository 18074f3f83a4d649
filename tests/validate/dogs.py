"""Finds the best dogs for the calibrated sheep on random farms, and tries them on those and on the learned sheep.

It uses only the program's commands and files, and prints the figures of docs/validation.md. The exit status is 1 if a
goal is missed.
"""

import argparse
import random
import sys
import tempfile
import time
import tomllib
from pathlib import Path

import pandas as pd
from _program import SHEEP, Drover


def farm(number: int) -> list[str]:
    """A field that is split by a fence with a 6 m gate, with a rock on the way to it and a pen beyond."""
    rng = random.Random(1000 + number)
    width, height = rng.randint(90, 120), rng.randint(60, 85)
    fence, gate, start = width // 2, rng.randint(15, height - 15), rng.randint(15, height - 15)
    west, south = width - rng.randint(20, 26), rng.randint(3, height - 36)
    door = [west, south + 8, 6] if number % 2 == 0 else [west + 8, south + 16, 6]
    settings = {
        "field.width": width,
        "field.height": height,
        "field.fences": [[fence, 0, fence, height]],
        "field.obstacles": [[fence - 18, (start + gate) // 2, 3]],
        "field.pens": [[west, south, west + 16, south + 16]],
        "field.gates": [[fence, gate, 6], door],
        "herd.start": [16, start],
        "dogs.start": [4, 4],
        "goal.kind": "pen",
        "run.steps": 6000,
    }
    return [f"--set={key}={value}" for key, value in settings.items()]


def check_penning(drover: Drover, number: int, sheep: int) -> bool:
    """The search knows the calibrated sheep and the built-in ewes. The learned sheep take no part in it."""
    task = [*farm(number), f"--set=herd.count={sheep}"]
    began = time.monotonic()
    found = drover(f"farm{number}", "optimise", drover.scratch / "calibrate" / "scenario.toml", *task)["optimisation"]
    print(f"Farm {number}, {sheep} sheep, in {time.monotonic() - began:.0f} s. {found['sentence']}")
    best = tomllib.loads((drover.scratch / f"farm{number}" / "scenario.toml").read_text())
    dogs = [f"--set=dogs.{key}={value}" for key, value in best["dogs"].items()]
    passed = True
    for method in ("calibrate", "learn"):
        sweep = drover.scratch / method / "again.toml"
        sweep.write_text('format = 2\nscenario = "scenario.toml"\nreplicates = 20\nseed = 500\nherds = 0\n')
        drover(f"{method}{number}", "sweep", sweep, *task, *dogs)
        penned = int(pd.read_csv(drover.scratch / f"{method}{number}" / "runs.csv").success.sum())
        print(f"  The herd of {method} is penned in {penned} of 20 more runs.")
        passed = passed and penned >= (15 if sheep == 60 else 16)
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--sheep", type=int, nargs="+", default=[60, 60, 200, 200], help="on one farm each")
    parser.add_argument("--first", type=int, default=0, help="the number of the first farm")
    parser.add_argument("--keep", type=Path, help="a folder for the results, whose fits are used again")
    options = parser.parse_args()
    if not SHEEP.exists():
        print(f"This needs {SHEEP}.")
        return 1
    with tempfile.TemporaryDirectory() as scratch:
        drover = Drover(options.build, options.keep or Path(scratch))
        for method in ("calibrate", "learn"):
            if not (drover.scratch / method / "scenario.toml").exists():
                drover(method, method, SHEEP)
        passed = [check_penning(drover, n, sheep) for n, sheep in enumerate(options.sheep, options.first)]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
