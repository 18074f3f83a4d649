"""Scores the built-in network, or networks that each left some flights out, on the labelled drone pictures.

usage: detector.py BUILD_FOLDER [NETWORK.onnx=FLIGHT,FLIGHT …]

Nothing is trained here. resources/detector/README.md says how to make the networks that leave flights out.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas
from numpy.typing import NDArray
from PIL import Image
from scipy.optimize import linear_sum_assignment

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
STRETCHED = (1138, 600)  # the stills were squeezed from this shape
LEAST_F1 = 0.90
LARGEST_AXIS_ERROR = 10  # degrees
LARGEST_LENGTH_ERROR = 0.05  # a share; a scale that is taken from the bodies makes densities wrong by twice that


def detections(build: Path, footage: Path, model: str) -> pandas.DataFrame:
    with tempfile.TemporaryDirectory() as out:
        command = [str(build / "drover"), "track", str(footage), "--detect-only", "--out", out]
        subprocess.run(command + (["--set", f"video.model={model}"] if model else []), check=True, capture_output=True)
        return pandas.read_csv(Path(out) / "detections.csv")


def pairs_within(reaches: NDArray[np.float64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """One to one, where a reach of 1 is the edge of a label."""
    labels, found = linear_sum_assignment(np.where(reaches <= 1, reaches, 1000))
    hit = reaches[labels, found] <= 1
    return labels[hit], found[hit]


def report(name: str, hits: int, found: int, labelled: int, more: str = "") -> bool:
    score = 2 * hits / (found + labelled)
    print(
        f"{name}: F1 {score:.3f}; {hits / labelled:.1%} of {labelled} found, {hits / found:.1%} right{more}", flush=True
    )
    return score >= LEAST_F1


def score_stills(build: Path, flight: Path, model: str) -> bool:
    """A hit is a detection in a sheep's box."""
    stills = sorted(flight.glob("*.jpg"))
    with tempfile.TemporaryDirectory() as folder:
        for still in stills:
            Image.open(still).resize(STRETCHED).save(Path(folder) / f"{still.stem}.bmp")
        found = detections(build, Path(folder), model)
    hits = labelled = 0
    for frame, still in enumerate(stills):
        boxes = np.array(still.with_suffix(".txt").read_text(encoding="utf-8").split(), float).reshape(-1, 5)
        boxes = boxes[boxes[:, 3:].min(axis=1) > 0]  # a box of no size is a slip of the mouse
        points = (found[found.frame == frame][["x", "y"]].to_numpy() + 0.5) / STRETCHED
        hits += len(pairs_within((2 * np.abs(points[None] - boxes[:, None, 1:3]) / boxes[:, None, 3:]).max(axis=2))[0])
        labelled += len(boxes)
    return report(flight.name, hits, len(found), labelled)


def spread_ratio(pairs: pandas.DataFrame) -> str:
    """The spread of the detected axes over that of the labelled ones, as a line in the density."""
    for side in ("label", "found"):
        doubled = np.exp(2j * np.radians(pairs[side]))
        pairs[side] = doubled / np.exp(1j * np.angle(doubled.groupby(pairs.frame).transform("sum")))
    fifths = pairs.groupby(pandas.qcut(pairs.density, 5, labels=False))
    ratios = np.sqrt(np.log(fifths.found.mean().abs()) / np.log(fifths.label.mean().abs()))
    slope, intercept = np.polyfit(fifths.density.median(), ratios, 1)
    return f"{intercept:.3f} {slope:+.3f} for each animal per square body length"


def score_clip(build: Path, clip: Path, model: str) -> bool:
    """A hit is a detection in a sheep's oriented box."""
    labels = pandas.read_csv(clip.parent / "labels.csv")
    labels, found = labels[labels["clip"] == clip.stem], detections(build, clip, model)
    errors: list[float] = []
    pairs = []
    for frame, boxes in labels.groupby("frame"):
        seen = found[found.frame == frame]
        offsets = (seen.x + 1j * seen.y).to_numpy()[None] - (boxes.x + 1j * boxes.y).to_numpy()[:, None]
        offsets *= np.exp(-1j * np.radians(boxes["axis"].to_numpy()))[:, None]
        along, across = (boxes[size].to_numpy()[:, None] / 2 for size in ("length", "width"))
        box, one = pairs_within(np.maximum(np.abs(offsets.real) / along, np.abs(offsets.imag) / across))
        errors += list(np.abs((seen["axis"].to_numpy()[one] - boxes["axis"].to_numpy()[box] + 90) % 180 - 90))
        places = (boxes.x + 1j * boxes.y).to_numpy() / boxes.length.median()
        density = 4 / np.pi / np.sort(np.abs(places[:, None] - places))[box, 5] ** 2
        axes = {"label": boxes["axis"].to_numpy()[box], "found": seen["axis"].to_numpy()[one]}
        pairs.append(pandas.DataFrame({"frame": frame, "density": density, **axes}))
    print(f"{clip.name}: the ratio of spreads is {spread_ratio(pandas.concat(pairs, ignore_index=True))}")
    error = float(np.median(errors))
    lengths = float(found.length.median() / labels.length.median())
    more = f"; median axis error {error:.1f}°; bodies {lengths:.3f} times as long as the boxes"
    holds = error <= LARGEST_AXIS_ERROR and abs(lengths - 1) <= LARGEST_LENGTH_ERROR
    return report(clip.name, len(errors), len(found), len(labels), more) and holds


def main(build: Path, trials: list[str]) -> int:
    flights = DATA / "aerial-sheep-flights"
    if not flights.exists():
        print(f"MISSED, as there is no {flights}.")
        return 1
    passed = True
    for trial in trials or ["=" + ",".join(sorted(flight.name for flight in flights.iterdir()))]:
        model, names = trial.rsplit("=", 1)
        print(
            f"{model}, on flights that it left out:" if model else "The built-in network, on flights that it has seen:"
        )
        for name in names.split(","):
            passed &= score_stills(build, flights / name, model)
            if (clip := DATA / "sheep-drone-clips" / f"{name}.mp4").exists():
                passed &= score_clip(build, clip, model)
            else:
                print(f"MISSED, as there is no {clip}.")
                passed = False
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
