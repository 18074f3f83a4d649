"""Holds the calibrated sheep to the real ones, with each pair of trials held out in turn.

The exit status is 1 if a goal is missed or the recording is absent.
"""

import sys
import tempfile
from pathlib import Path

from _forest import clips_in, windows
from _program import SHEEP, Drover
from learning import SPECIES, check, check_auc, dog_distance, like


def main(build: Path) -> int:
    if not SHEEP.exists():
        print(f"MISSED, as there is no {SHEEP}.")
        return 1
    sheep = SPECIES[0]
    real = clips_in(SHEEP, sheep.step)
    runs = []
    with tempfile.TemporaryDirectory() as scratch:
        drover = Drover(build, Path(scratch))
        for fold in sheep.folds:
            summary = drover("fit", "calibrate", SHEEP, "--hold-out", ",".join(map(str, fold)))
            runs.append(like(drover, SHEEP, sheep.step))
            fitted, unseen = (summary["calibration"][part]["five_measure"] for part in ("fitted", "held_out"))
            score, forecast = summary["classifier"]["auc"] or float("nan"), summary["forecast"][2]["ratio"]
            print(f"pasture without {fold}: five measures {fitted:.2f} fitted, {unseen:.2f} held out;", end=" ")
            print(f"AUC {score:.2f}; forecast {forecast:.2f}\n  {summary['calibration']['sentences']['law']}")
    tables = [windows(real, run, 10, None) for run in runs]
    check_auc("pasture: scikit-learn's AUC", tables, sheep.folds, float("inf"))
    held_out = [clip for run, fold in zip(runs, sheep.folds, strict=True) for clip in run if clip.trial in fold]
    error = abs(dog_distance(held_out) - dog_distance(real))
    return 0 if check("  error of the mean distance to the dog (m)", error, 2) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
