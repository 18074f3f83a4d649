"""Holds the learned and the calibrated sheep to the real ones, with each pair of trials held out in turn.

It uses only the program's commands and files, and scikit-learn's forest on features of its own, so that it checks
Drover's classifier too. It prints the figures of docs/validation.md. The exit status is 1 if a goal is missed.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score

Array = NDArray[np.float64]
# By trial and clip: the sheep as frames × animals × 2, and the dog as frames × 2.
Clips = dict[tuple[int, int], tuple[Array, Array]]

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
SHEEP = DATA / "sheep-drives" / "drives.csv"
FOLDS = [[1, 5], [2, 6], [3, 8], [4, 9]]  # as Drover deals the trials


class Drover:
    def __init__(self, build: Path, scratch: Path) -> None:
        self.program, self.scratch = build / "drover", scratch

    def __call__(self, out: str, *words: object) -> Any:
        command = [self.program, *words, "--json", "--figures", "none", "--out", self.scratch / out]
        return json.loads(subprocess.run([str(word) for word in command], capture_output=True, check=True).stdout)


def clips_in(file: Path) -> Clips:
    clips: Clips = {}
    for key, rows in pd.read_csv(file).groupby(["trial", "clip"]):
        sheep = rows[rows.role == "sheep"]
        herd = np.stack([sheep.pivot(index="frame", columns="id", values=axis).to_numpy() for axis in "xy"], -1)
        clips[key] = herd, rows[rows.role == "dog"][["x", "y"]].to_numpy()
    return clips


def size(vectors: Array) -> Array:
    return np.asarray(np.linalg.norm(vectors, axis=-1))


def features(herd: Array, dog: Array) -> list[float]:
    """Of eleven positions, half a second apart."""
    velocity: Array = 2.0 * np.diff(herd, axis=0)
    centre = herd.mean(1)
    course = velocity.mean(1)
    within = velocity - course[:, None]
    apart = size(herd[:, :, None] - herd[:, None]) + 1e3 * np.eye(herd.shape[1])
    nearest = apart.argmin(2)
    radius = size(herd - centre[:, None])
    turn = np.angle(np.exp(1j * np.diff(np.arctan2(course[:, 1], course[:, 0]))))
    spread = np.linalg.eigvalsh([np.cov(frame.T) for frame in herd])
    return [
        *(radius.mean(), radius.max(1).mean(), radius.mean(1).std(), np.log(spread[:, 1] / spread[:, 0]).mean()),
        *(np.median(apart.min(2)), (nearest[4:] == nearest[:-4]).mean()),
        *(size(velocity).mean(), size(velocity).std(), size(course).std(), np.abs(turn).mean()),
        size((velocity / (size(velocity)[..., None] + 1e-9)).mean(1)).mean(),
        *(size(within).mean(), (within[1:] * within[:-1]).sum() / (within**2).sum()),
        *np.quantile(size(np.diff(velocity, axis=0)), [0.5, 0.9]),
        *(size(dog - centre).mean(), size(dog - centre).std(), size(np.diff(dog, axis=0)).mean()),
        size(np.diff(dog, 2, axis=0)).mean(),
    ]


def forest_auc(real: Clips, simulated: Clips, trials: list[int]) -> float:
    """On `trials`, by a forest that learns from the other trials of the same simulation."""
    windows = [
        (trial, side, features(herd[::5][start : start + 11], dog[::5][start : start + 11]))
        for side, clips in enumerate((real, simulated))
        for (trial, _), (herd, dog) in clips.items()
        for start in range(0, len(herd[::5]) - 10, 5)
    ]
    of_trial, sides, rows = (np.array(column) for column in zip(*windows, strict=True))
    known = ~np.isin(of_trial, trials)
    forest = RandomForestClassifier(200, min_samples_leaf=2, random_state=0).fit(rows[known], sides[known])
    return float(roc_auc_score(sides[~known], forest.predict_proba(rows[~known])[:, 1]))


def dog_distance(clips: Clips) -> float:
    return float(np.concatenate([size(herd.mean(1) - dog) for herd, dog in clips.values()]).mean())


def with_more_time(file: Path, target: Path, seconds: int) -> Path:
    """Each clip's first two frames, and its last one that much later."""
    parts = []
    for _, rows in pd.read_csv(file).groupby(["trial", "clip"]):
        last = rows[rows.frame == rows.frame.max()]
        parts += [rows[rows.frame < rows.frame.min() + 2]]
        parts += [last.assign(frame=last.frame + 10 * seconds, t=last.t + seconds)]
    pd.concat(parts).to_csv(target, index=False)
    return target


def held_out_runs(drover: Drover, command: str, real: Clips, seed: int) -> tuple[Clips, Clips, list[Any]]:
    """Runs like each fold's trials under what was fitted without them; the same with a minute more; the summaries."""
    longer = with_more_time(SHEEP, drover.scratch / "longer.csv", 60)
    runs: tuple[Clips, Clips] = {}, {}
    summaries = []
    for fold in FOLDS:
        summaries.append(drover("fit", command, SHEEP, "--hold-out", ",".join(map(str, fold)), "--seed", seed))
        for clips, data in zip(runs, (SHEEP, longer), strict=True):
            drover("run", "simulate", drover.scratch / "fit" / "scenario.toml", "--like", data)
            simulated = clips_in(drover.scratch / "run" / "tracks.csv")
            clips.update({key: clip for key, clip in simulated.items() if key[0] in fold})
            if data == SHEEP:
                summaries[-1]["independent_auc"] = forest_auc(real, simulated, fold)
    return *runs, summaries


def check(name: str, value: float, most: float = float("inf")) -> bool:
    print(f"{name:<62} {value:6.2f}" + (f"  goal: at most {most}" if most < float("inf") else ""), flush=True)
    return value <= most


def check_learned(drover: Drover, real: Clips, seed: int) -> bool:
    own = drover("all", "learn", SHEEP, "--seed", seed)
    runs, longer, summaries = held_out_runs(drover, "learn", real, seed)
    by_hand = statistics.mean(summary["classifier"]["auc"] for summary in summaries)
    print(own["classifier"]["sentence"])
    ends = [
        [float(size(clips[key][0][-1].mean(0) - real[key][0][-1].mean(0))) for key in real] for clips in (runs, longer)
    ]
    return all(
        [
            check(f"learned, seed {seed}: Drover's AUC", own["classifier"]["auc"]),
            check("  how much higher it is with --hold-out", by_hand - own["classifier"]["auc"], 0.03),
            check("  scikit-learn's AUC", statistics.mean(summary["independent_auc"] for summary in summaries)),
            check("  error of the mean distance to the dog (m)", abs(dog_distance(runs) - dog_distance(real)), 1),
            check("  3 s forecast over going straight on", own["forecast"][2]["ratio"], 0.97),
            check("  median distance from the goal at the clip's end (m)", statistics.median(ends[0])),
            check("  and a minute later (m)", statistics.median(ends[1]), 5),
        ]
    )


def check_calibrated(drover: Drover, real: Clips) -> bool:
    runs, _, summaries = held_out_runs(drover, "calibrate", real, 1)
    for fold, summary in zip(FOLDS, summaries, strict=True):
        fitted, unseen = (summary["calibration"][part]["five_measure"] for part in ("fitted", "held_out"))
        print(f"pasture without {fold}: five measures {fitted:.2f} fitted, {unseen:.2f} held out;", end=" ")
        print(f"AUC {summary['classifier']['auc'] or float('nan'):.2f}; forecast {summary['forecast'][2]['ratio']:.2f}")
        print("  " + summary["calibration"]["sentences"]["law"])
    check("pasture: scikit-learn's AUC", statistics.mean(summary["independent_auc"] for summary in summaries))
    return check("  error of the mean distance to the dog (m)", abs(dog_distance(runs) - dog_distance(real)), 2)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--skip-calibration", action="store_true")
    options = parser.parse_args()
    if not SHEEP.exists():
        print(f"Skipped, as there is no {SHEEP}.")
        return 0
    real = clips_in(SHEEP)
    with tempfile.TemporaryDirectory() as scratch:
        drover = Drover(options.build, Path(scratch))
        passed = [check_learned(drover, real, seed) for seed in range(1, options.seeds + 1)]
        passed += [] if options.skip_calibration else [check_calibrated(drover, real)]
        for other in ("fish-school/sunbleak.csv", "goats-gps"):
            summary = drover("other", "learn", DATA / other)
            print(
                f"{other}: {summary['classifier']['sentence']}", *summary["learning"]["sentences"].values(), sep="\n  "
            )
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
