"""Counts how often `drover compare` tells two seeds of one model apart, and how often it tells a changed model.

It prints the figures of docs/validation.md. The exit status is 1 if over 2 pairs in 20 of a model are told apart.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from _program import Drover
from intervals import sets

# A scenario, its settings, and a change to them that should be noticed.
CASES: list[tuple[str, dict[str, object], dict[str, object]]] = [
    ("vicsek", {}, {"herd.noise": 1.6}),
    ("vicsek", {"herd.count": 40, "herd.noise": 0.3, "run.steps": 400}, {"herd.noise": 0.6}),
    ("vicsek", {"herd.count": 40, "run.steps": 30}, {"herd.noise": 0.3}),
    ("pasture", {}, {"herd.personal_space": 1.5}),
    ("sheepdog", {"herd.count": 14}, {"herd.surge": 0.1}),
    ("filmed-flock", {"dogs.count": 0, "goal.kind": "none", "run.steps": 500}, {"herd.room": 0.7}),
]


def told_apart(drover: Drover, scenario: str, first: dict[str, object], second: dict[str, object], pair: int) -> bool:
    for side, values in enumerate((first, second)):
        drover(f"side{side}", "simulate", scenario, "--seed", 2 * pair + side + 1, *sets(values))
    summary = drover("both", "compare", *(drover.scratch / f"side{side}" / "tracks.csv" for side in (0, 1)))
    return bool(summary["classifier"]["tells_apart"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--pairs", type=int, default=20, help="of seeds; a changed model gets a quarter as many")
    options = parser.parse_args()
    passed = True
    with tempfile.TemporaryDirectory() as scratch:
        drover = Drover(options.build, Path(scratch))
        for scenario, values, change in CASES:
            alike = [told_apart(drover, scenario, values, values, pair) for pair in range(options.pairs)]
            unlike = [told_apart(drover, scenario, values, values | change, pair) for pair in range(options.pairs // 4)]
            print(f"{scenario} {values}: {sum(alike)} of {len(alike)} pairs of seeds are told apart,", end=" ")
            print(f"and {sum(unlike)} of {len(unlike)} with {change}.", flush=True)
            passed &= sum(alike) <= len(alike) / 10
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
