"""Holds learned herds to the real ones, on trials that they were not fitted to.

It uses only the program's commands and files, and a forest that is not Drover's. It prints the figures of
docs/validation.md, and draws real and simulated paths in BUILD/learning.png. The exit status is 1 if a goal is missed
or a recording is absent.
"""

import argparse
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from _forest import Clip, auc, clips_in, windows
from _program import DATA, SHEEP, Drover
from matplotlib.figure import Figure


@dataclass
class Species:
    name: str
    file: Path
    step: float  # seconds between the positions of a window
    folds: list[list[int]]  # the trials that are held out in turn; none for a single clip
    goal: float = float("inf")
    centre: complex | None = None  # of its tank
    grid: complex = 0  # that its positions are rounded to


TANKS = DATA / "fish-in-tanks"
FISH_FOLDS = [[1, 4, 7, 10], [2, 5, 8], [3, 6, 9]]
GOAT_FOLDS = [[1, 2, 3, 4, 12, 13, 14, 15], [5, 6, 7, 8, 20, 21], [9, 10, 11, 16, 17, 18, 19]]  # whole days
SPECIES = [
    Species("sheep", SHEEP, 0.5, [[1, 5], [2, 6], [3, 8], [4, 9]], 0.85),
    Species("goats", DATA / "goats-moving" / "goats.csv.gz", 1, GOAT_FOLDS, 0.75, grid=0.103 + 0.111j),
    Species("tetras", TANKS / "tetra_pairs.csv.gz", 0.2, FISH_FOLDS, 0.85, centre=0j),
    Species("zebrafish", TANKS / "zebrafish_ring.csv.gz", 0.2, FISH_FOLDS, 0.85, centre=0.575 + 0.578j),
    Species("zebras", DATA / "zebras" / "zebras.csv.gz", 0.533, []),
]


def check(name: str, value: float, most: float = float("inf"), note: str = "") -> bool:
    goal = f"  goal: at most {most}" + ("" if value <= most else ", MISSED") if most < float("inf") else ""
    print(f"{name:<64} {value:6.2f}{goal}  {note}".rstrip(), flush=True)
    return not value > most


def like(drover: Drover, data: Path, step: float, *more: object) -> list[Clip]:
    drover("run", "simulate", drover.scratch / "fit" / "scenario.toml", "--like", data, *more)
    return clips_in(drover.scratch / "run" / "tracks.csv", step)


def dithered(clips: list[Clip], grid: complex) -> list[Clip]:
    """With uniform noise as wide as the grid, which hides the rounding."""
    random = np.random.default_rng(0)

    def noise(clip: Clip) -> Any:
        east, north = random.uniform(-0.5, 0.5, (2, *clip.herd.shape))
        return grid.real * east + 1j * grid.imag * north

    return [Clip(clip.trial, clip.herd + noise(clip), clip.dog) for clip in clips]


def check_auc(name: str, tables: list[pd.DataFrame], folds: list[list[int]], most: float) -> bool:
    """The worse of two honest ways. `tables` has, for each fold, the windows of a herd that was fitted without it."""
    held = [table[table.trial.isin(fold)] for table, fold in zip(tables, folds, strict=True)]
    own = [auc(table[~table.trial.isin(fold)], part) for table, fold, part in zip(tables, folds, held, strict=True)]
    others = [auc(pd.concat(held[:i] + held[i + 1 :]), part)[0] for i, part in enumerate(held)]
    scores = [score for score, _ in own]
    ways = statistics.mean(scores), statistics.mean(others)
    note = f"(same herd {ways[0]:.2f}, from {min(scores):.2f} to {max(scores):.2f}; other folds {ways[1]:.2f};"
    return check(name, max(ways), most, f"{note} {', '.join(own[0][1])})")


def check_trials(drover: Drover, kind: Species, real: list[Clip], seed: int) -> tuple[bool, list[Clip]]:
    """Also returns, for each clip, a run by the herd that had not seen it."""
    runs = []
    for fold in kind.folds:
        unseen = ",".join(map(str, fold))
        drover("fit", "learn", kind.file, "--hold-out", unseen, "--seed", seed, "--set", "learn.judge=false")
        runs.append(like(drover, kind.file, kind.step, "--set", "run.faults=true"))
    passed = True
    for steps, most in ((10, kind.goal), (40, float("inf"))):
        tables = [windows(real, run, steps, kind.centre) for run in runs]
        passed &= check_auc(f"{kind.name}: AUC on {steps} steps", tables, kind.folds, most)
    if kind.grid:
        tables = [windows(dithered(real, kind.grid), dithered(run, kind.grid), 10, None) for run in runs]
        passed &= check_auc("  on 10 steps, with the rounding hidden by noise", tables, kind.folds, kind.goal)
    fold_of = {trial: i for i, fold in enumerate(kind.folds) for trial in fold}
    return passed, [runs[fold_of[clip.trial]][c] for c, clip in enumerate(real)]


def check_one_clip(drover: Drover, kind: Species, real: list[Clip], seed: int) -> tuple[bool, list[Clip]]:
    """With no other trial, the herd is fitted to the first half and judged on the second, from its start."""
    table = pd.read_csv(kind.file)
    first, second = drover.scratch / "first.csv", drover.scratch / "second.csv"
    table[table.t < table.t.median()].to_csv(first, index=False)
    table[table.t >= table.t.median()].to_csv(second, index=False)
    drover("fit", "learn", first, "--seed", seed, "--set", "learn.judge=false")
    halves = [(clips_in(f, kind.step), like(drover, f, kind.step, "--set", "run.faults=true")) for f in (first, second)]
    for steps in (10, 40):
        known, unseen = (windows(*half, steps, None) for half in halves)
        check(f"{kind.name}: AUC on {steps} steps of the second half", auc(known, unseen)[0])
    return True, like(drover, kind.file, kind.step)[: len(real)]


def with_more_time(file: Path, target: Path, seconds: int) -> Path:
    """Each clip's first two frames, and its last one that much later."""
    parts = []
    for _, rows in pd.read_csv(file).groupby(["trial", "clip"]):
        last = rows[rows.frame == rows.frame.max()]
        parts += [rows[rows.frame < rows.frame.min() + 2]]
        parts += [last.assign(frame=last.frame + 10 * seconds, t=last.t + seconds)]
    pd.concat(parts).to_csv(target, index=False)
    return target


def dog_distance(clips: list[Clip]) -> float:
    return float(np.concatenate([abs(clip.herd.mean(1) - clip.dog) for clip in clips if clip.dog is not None]).mean())


def check_the_dog(drover: Drover, real: list[Clip], unseen: list[Clip], seed: int) -> bool:
    started = time.monotonic()
    own = drover("fit", "learn", SHEEP, "--seed", seed)
    seconds = time.monotonic() - started
    print("  " + own["classifier"]["sentence"])
    later = like(drover, with_more_time(SHEEP, drover.scratch / "longer.csv", 60), 0.1)
    ends = [
        statistics.median(abs(a.herd[-1].mean() - b.herd[-1].mean()) for a, b in zip(real, run, strict=True))
        for run in (unseen, later)
    ]
    return all(
        [
            check("  Drover's own AUC", own["classifier"]["auc"]),
            check("  3 s forecast over going straight on", own["forecast"][2]["ratio"], 0.97),
            check("  seconds for learn with its judging", seconds, 90),
            check("  error of the mean distance to the dog (m)", abs(dog_distance(unseen) - dog_distance(real)), 1),
            check("  median distance from the goal at the clip's end (m)", ends[0]),
            check("  and a minute later, under the herd of all trials (m)", ends[1], 5),
        ]
    )


def draw(figure: Figure, column: int, name: str, both: tuple[list[Clip], list[Clip]]) -> None:
    """The first 600 steps of the longest clip."""
    longest = max(range(len(both[0])), key=lambda c: len(both[0][c].herd))
    for row, side in enumerate(("real", "simulated")):
        axes = figure.add_subplot(2, len(SPECIES), row * len(SPECIES) + column + 1, title=f"{name}, {side}")
        paths = both[row][longest].herd[:600]
        axes.plot(paths.real, paths.imag, linewidth=0.4)
        axes.set_aspect(1, adjustable="datalim")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", choices=[kind.name for kind in SPECIES])
    options = parser.parse_args()
    figure = Figure((20, 8), layout="constrained")
    passed = True
    with tempfile.TemporaryDirectory() as scratch:
        drover = Drover(options.build, Path(scratch))
        for column, kind in enumerate(SPECIES):
            if options.only and kind.name not in options.only:
                continue
            if not kind.file.exists():
                print(f"{kind.name}: MISSED, as there is no {kind.file}.")
                passed = False
                continue
            real = clips_in(kind.file, kind.step)
            holds, unseen = (check_trials if kind.folds else check_one_clip)(drover, kind, real, options.seed)
            passed &= holds & (kind.file != SHEEP or check_the_dog(drover, real, unseen, options.seed))
            draw(figure, column, kind.name, (real, unseen))
    figure.savefig(options.build / "learning.png", dpi=80)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
