"""Counts the firm laws found in made-up herds that have none: under faults of tracking, on uneven ground and so on.

usage: false_laws.py BUILD_FOLDER [KIND …]

The herds come from the folder `cases` beside the real recordings. Without it, this check fails.
"""

import runpy
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from _program import CASES, Drover

SEEDS = range(1, 21)
STRENGTHS: dict[str, list[dict[str, float]]] = {
    "walk": [{}],
    "swaps": [{}, {"reach": 0.3}, {"reach": 1.5, "per_second": 1}, {"per_second": 0.02}],
    "slow_core": [{}, {"jitter": 0.02}, {"jitter": 0.05}, {"jitter": 0.25}],
    "tilted": [{}, {"degrees": 25}, {"degrees": 60}],
    "individuals": [{}, {"differences": 0.6}],
    "true_law": [{}, {"jitter": 0.05}, {"slope": 15}],
}
CONFOUNDED = ["terrain", "edge", "random_axes", "cells", "detector", "flat", "loose_axes"]


def verdict_of(law: Any) -> str:
    if not law or law["verdict"] in ("none", None):
        return "no effect"
    return "provisional" if law["provisional"] else "firm"


def main(build: Path, kinds: list[str]) -> int:
    if not CASES.exists():
        print(f"MISSED, as there is no {CASES}.")
        return 1
    sys.path.append(str(CASES))
    faulty, confounded = (runpy.run_path(str(CASES / name)) for name in ("false_laws.py", "confounded_laws.py"))
    passed = True
    for kind in kinds or [*STRENGTHS, *CONFOUNDED]:
        for options in STRENGTHS.get(kind, [{}]):
            local: Counter[str] = Counter()
            by_occupancy: Counter[str] = Counter()
            for seed in SEEDS:
                if kind in STRENGTHS:
                    table = faulty["table"](kind, seed, **options)
                else:
                    table = confounded[kind](np.random.default_rng(seed)).assign(length_unit="m").round(4)
                with tempfile.TemporaryDirectory() as folder:
                    table.to_csv(herd := Path(folder) / "herd.csv", index=False)
                    summary = Drover(build, Path(folder))("out", "analyze", herd, "--set", "analysis.checks=never")
                local[verdict_of(summary["law"])] += 1
                by_occupancy[verdict_of(summary["cell_law"])] += 1
            holds = local["firm"] >= 16 if kind == "true_law" else max(local["firm"], by_occupancy["firm"]) <= 2
            passed = passed and holds
            more = f"{by_occupancy['firm']} firm by occupancy{'' if holds else ' MISSED'}"
            print(f"{kind} {options or ''}: {dict(local)}; {more}", flush=True)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
