"""Holds the flock that `drover fit` makes of each drone clip to the sheep in that clip.

It simulates the saved scenario on fresh seeds and measures the written tracks, as a user would. It prints the figures
of docs/validation.md. The exit status is 1 if a goal is missed.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd
from _program import DATA, Drover

CLIPS = [DATA / "sheep-drone-clips" / name for name in ("DJI_0040.mp4", "DJI_0043.mp4")]
# In degrees for the spreads, and else as a share of the real value.
TOLERANCES = {"loose_spread": 3, "dense_spread": 3, "spacing": 0.15, "density": 0.3, "cohesion": 0.3, "speed": 0.3}
MEASURES = {"spacing": "nearest_neighbour", "cohesion": "cohesion", "speed": "speed"}


def measured(drover: Drover, tracks: Path, anchors: list[float]) -> dict[str, float]:
    """The first call, of the real tracks, fills `anchors` with their 10th and 90th percentiles of density."""
    asked = ["--set=analysis.write_samples=true", "--set=analysis.orientation=body", "--set=analysis.checks=never"]
    summary = drover("measured", "analyze", tracks, *asked)
    density = pd.read_csv(drover.scratch / "measured" / "samples.csv").density
    anchors[:] = anchors or density.quantile([0.1, 0.9]).tolist()
    loose, dense = (summary["law"]["intercept"] + summary["law"]["slope"] * anchor for anchor in anchors)
    medians = {name: summary["measures"][measure]["median"] for name, measure in MEASURES.items()}
    return {"loose_spread": loose, "dense_spread": dense, "density": density.median()} | medians


def check_fit(drover: Drover, tracks: Path, seed: int, runs: int) -> bool:
    began = time.monotonic()
    summary = drover("fit", "fit", tracks, "--seed", seed)
    print(f"  Seed {seed} took {time.monotonic() - began:.0f} s. {summary['classifier']['sentence']}")
    anchors: list[float] = []
    real = measured(drover, tracks, anchors)
    rows = []
    for run in range(runs):
        scenario = drover.scratch / "fit" / "scenario.toml"
        feedback = drover("run", "simulate", scenario, "--like", tracks, "--seed", 100 + run)["feedback"]
        follows = feedback["sentence"].startswith("The simulated herd follows")
        rows.append(measured(drover, drover.scratch / "run" / "tracks.csv", anchors) | {"follows": follows})
    clean = pd.DataFrame(rows)
    tracked = pd.read_csv(drover.scratch / "fit" / "likeness.csv", index_col="measure").simulated
    passed = True
    for name, tolerance in TOLERANCES.items():
        limit = tolerance if name.endswith("spread") else tolerance * real[name]
        near = all(abs(value - real[name]) <= limit for value in (clean[name].mean(), tracked[name]))
        passed &= near
        print(f"    {name:<13} real {real[name]:.3g}, simulated {clean[name].mean():.3g}", end=" ")
        print(f"(SD {clean[name].std():.2g}), with jitter {tracked[name]:.3g}", "" if near else "(a miss)")
    print(f"    {clean.follows.sum()} of {runs} runs say that the herd follows the law.", flush=True)
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--fits", type=int, default=3, help="how many times each clip is fitted")
    parser.add_argument("--runs", type=int, default=20, help="how many times each fitted flock is simulated")
    options = parser.parse_args()
    if not CLIPS[0].exists():
        print(f"MISSED, as there is no {CLIPS[0]}.")
        return 1
    passed = []
    with tempfile.TemporaryDirectory() as scratch:
        drover = Drover(options.build, Path(scratch))
        for clip in CLIPS:
            print(clip.name)
            drover("tracked", "track", clip)
            tracks = drover.scratch / "tracked" / "tracks.csv"
            passed += [check_fit(drover, tracks, seed, options.runs) for seed in range(1, options.fits + 1)]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
