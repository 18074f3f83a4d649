"""Checks calibration's intervals, and the law that solid bodies give.

It uses only the program's commands and files, and prints the figures of docs/validation.md. The exit status is 1 if a
goal is missed.
"""

import argparse
import math
import random
import sys
import tempfile
import time
import tomllib
from collections.abc import Mapping
from pathlib import Path

import pandas as pd
from _program import SHEEP, Drover

# Each is drawn evenly in its logarithm, over the range that calibration searches.
PLANTED = {
    "personal_space": (0.5, 2.4),
    "alignment": (0.3, 12),
    "flee_speed": (0.3, 5),
    "turn_rate": (0.3, 5),
    "surge": (0.1, 0.8),
}
NAMED: dict[str, object] = {"calibrate.parameters": ",".join(PLANTED), "calibrate.evaluations": 600}
# With the model's usual numbers, as by default, and with only the planted ones.
WAYS: list[dict[str, object]] = [{"calibrate.evaluations": 1500}, NAMED]


def sets(values: Mapping[str, object]) -> list[str]:
    return [f"--set={key}={value}" for key, value in values.items()]


def report(what: str, value: float, low: float, high: float = math.inf) -> bool:
    print(f"{what}: {value:.3g}{'' if low <= value <= high else ', which misses the goal'}", flush=True)
    return low <= value <= high


def parameters_in(folder: Path) -> pd.DataFrame:
    return pd.read_csv(folder / "parameters.csv", index_col="key")


def trials_of(drover: Drover, scenario: object, values: Mapping[str, object], count: int, seed: int = 0) -> Path:
    trials = []
    for trial in range(count):
        drover("run", "simulate", scenario, "--seed", seed + trial, *sets(values))
        trials.append(pd.read_csv(drover.scratch / "run" / "tracks.csv").assign(trial=trial))
    pd.concat(trials).to_csv(drover.scratch / "trials.csv", index=False)
    return drover.scratch / "trials.csv"


def check_coverage(drover: Drover, recordings: int, fitted: Mapping[str, object]) -> bool:
    held = dict.fromkeys(PLANTED, 0)
    for recording in range(recordings):
        rng = random.Random(recording)
        truth = {key: low * (high / low) ** rng.random() for key, (low, high) in PLANTED.items()}
        herd = {"herd.count": 14, "run.steps": 400} | {f"herd.{key}": value for key, value in truth.items()}
        planted = trials_of(drover, "sheepdog", herd, 4, 10 * recording)
        drover("fit", "calibrate", planted, "--scenario", "sheepdog", "--set=calibrate.replicates=3", *sets(fitted))
        found = parameters_in(drover.scratch / "fit")
        for key, value in truth.items():
            row = found.loc[f"herd.{key}"]
            held[key] += bool(row.real_low <= value <= row.real_high)
    print(f"With {dict(fitted)}, of {recordings} planted values, the intervals hold: {held}")
    return report("Share held", sum(held.values()) / (recordings * len(PLANTED)), 0.8, 0.97)


def check_two_seeds(drover: Drover) -> bool:
    fits = []
    for seed in (1, 2):
        began = time.monotonic()
        summary = drover(f"sheep{seed}", "calibrate", SHEEP, "--seed", seed)["calibration"]
        print(f"Seed {seed} took {time.monotonic() - began:.0f} s. {summary['sentences']['fit']}")
        fits.append(parameters_in(drover.scratch / f"sheep{seed}"))
    passed = []
    for own, other in (fits, fits[::-1]):
        passed.append(report("Share in the other's intervals", own.value.between(other.low, other.high).mean(), 0.85))
        narrow = own.high - own.low < (own.searched_to - own.searched_from) / 2
        passed.append(report("Intervals under half their range", narrow.sum(), 4))
    return all(passed)


def show_packing(drover: Drover, fitted: Path) -> None:
    """The law of the bodies' axes where no rule follows density: with solid sheep, and with ones too small to touch."""
    length = tomllib.loads(fitted.read_text())["herd"]["body_length"]
    cases: dict[str, dict[str, object]] = {"Solid": {}, "Tiny": {"herd.body_length": 0.01, "herd.body_width": 0.01}}
    for name, bodies in cases.items():
        herd = {"herd.count": 60, "run.steps": 1200, "run.record_every": 5, "law.enabled": "false"} | bodies
        law = drover("law", "analyze", trials_of(drover, fitted, herd, 8), "--set=analysis.orientation=body")["law"]
        low, high = (slope / length**2 for slope in law["slope_interval"])
        print(f"{name} sheep: {law['intercept']:.1f}°, slope {law['slope'] / length**2:.1f} ({low:.1f} to {high:.1f})")


def main() -> int:
    checks = ["coverage", "seeds", "packing"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--only", choices=checks, nargs="+", default=checks)
    parser.add_argument("--recordings", type=int, default=24, help="how many to plant")
    parser.add_argument("--keep", type=Path, help="a folder for the results, from which packing can go on")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        drover = Drover(options.build, options.keep or Path(scratch))
        passed = [check_coverage(drover, options.recordings, way) for way in WAYS if "coverage" in options.only]
        if not SHEEP.exists():
            print(f"MISSED, as there is no {SHEEP}.")
            return 1
        fitted = [drover.scratch / f"sheep{seed}" / "scenario.toml" for seed in (1, 2)]
        if "seeds" in options.only or ("packing" in options.only and not fitted[1].exists()):
            passed.append(check_two_seeds(drover))
        if "packing" in options.only:
            show_packing(drover, fitted[0])
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
