"""Teaches the detector from a few pictures, and scores it on the others.

usage: teaching.py BUILD_FOLDER [TRIES]

The thermal pictures are taught from fives that are drawn at random. Each picture of cattle is found after teaching from
the other two, and BUILD_FOLDER/cattle.png shows it before and after. Those marks are model-labelled.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas
from _program import DATA
from detector import detections, pairs_within
from PIL import Image, ImageDraw

LEAST_F1 = 0.85
BUILD = 0.5  # the width of a mark of cattle, over its length


def taught_from(build: Path, folder: Path) -> str:
    file = folder.with_suffix(".toml")
    subprocess.run([build / "drover", "teach", folder, "--out", file], check=True, capture_output=True)
    return str(file)


def thermal_score(build: Path, model: str, left_out: set[int]) -> float:
    """A hit is a detection in a sheep's box. The few boxes that are doubled count twice."""
    found = detections(build, DATA / "sheep-thermal", model)
    hits = count = 0
    for frame, file in enumerate(sorted((DATA / "sheep-thermal").glob("*.txt"))):
        if frame not in left_out:
            boxes = np.array(file.read_text(encoding="utf-8").split(), float).reshape(-1, 5)
            points = (found[found.frame == frame][["x", "y"]].to_numpy() + 0.5) / (640, 512)
            reaches = (2 * np.abs(points[None] - boxes[:, None, 1:3]) / boxes[:, None, 3:]).max(axis=2)
            hits, count = hits + len(pairs_within(reaches)[0]), count + len(boxes) + len(points)
    return 2 * hits / count


def thermal(build: Path, scratch: Path, tries: int) -> bool:
    print(f"Thermal pictures, untaught: F1 {thermal_score(build, '', set()):.3f}", flush=True)
    files = sorted((DATA / "sheep-thermal").glob("*.txt"))
    scores = []
    for attempt in range(tries):
        five = sorted(np.random.default_rng(attempt).choice(len(files), 5, replace=False).tolist())
        (folder := scratch / f"thermal{attempt}").mkdir()
        for index in five:
            for ending in (".txt", ".jpg"):
                shutil.copy(files[index].with_suffix(ending), folder)
        began = time.monotonic()
        model = taught_from(build, folder)
        took = time.monotonic() - began
        scores.append(thermal_score(build, model, set(five)))
        marks = sum(len(files[index].read_text(encoding="utf-8").split()) // 5 for index in five)
        print(f"  taught from {five}, with {marks} marks, in {took:.0f} s: F1 {scores[-1]:.3f}", flush=True)
    return min(scores) >= LEAST_F1


def corners_of(animals: pandas.DataFrame) -> list[list[complex]]:
    half = (animals.length / 2 * np.exp(1j * np.radians(animals["axis"]))).to_numpy()[:, None]
    steps = np.array([1 + 1j * BUILD, -1 + 1j * BUILD, -1 - 1j * BUILD, 1 - 1j * BUILD])
    return list(((animals.x + 1j * animals.y).to_numpy()[:, None] + half * steps).tolist())


def cattle(build: Path, scratch: Path) -> bool:
    marks = pandas.read_csv(Path(__file__).with_name("cattle_marks.csv"), comment="#")
    sheet = Image.new("RGB", (4000, 4500))
    before = detections(build, DATA / "cattle-stills", "")
    totals = np.zeros((2, 2))
    for frame, (name, own) in enumerate(marks.groupby("picture")):
        (folder := scratch / f"without-{name}").mkdir()
        for other, animals in marks[marks.picture != name].groupby("picture"):
            shutil.copy(DATA / "cattle-stills" / f"{other}.jpg", folder)
            rows = [" ".join(f"{at.real / 2000} {at.imag / 1500}" for at in box) for box in corners_of(animals)]
            (folder / f"{other}.txt").write_text("".join(f"0 {row}\n" for row in rows), encoding="utf-8")
        after = detections(build, DATA / "cattle-stills", taught_from(build, folder))
        for side, found in enumerate(one[one.frame == frame] for one in (before, after)):
            offsets = (found.x + 1j * found.y).to_numpy()[None] - (own.x + 1j * own.y).to_numpy()[:, None]
            hits = len(pairs_within(2 * np.abs(offsets) / own.length.to_numpy()[:, None])[0])
            totals[side] += (2 * hits, len(own) + len(found))
            print(f"{name}, {('before', 'after')[side]}: {hits} of {len(own)} found, and {len(found) - hits} false")
            picture = Image.open(DATA / "cattle-stills" / f"{name}.jpg")
            for box in corners_of(found.assign(length=1.5 * found.length)):
                ImageDraw.Draw(picture).polygon([(at.real, at.imag) for at in box], outline="yellow", width=5)
            sheet.paste(picture, (2000 * side, 1500 * frame))
    sheet.reduce(2).save(build / "cattle.png")
    scores = totals[:, 0] / totals[:, 1]
    print(f"Cattle: F1 {scores[0]:.2f} before and {scores[1]:.2f} after. See {build / 'cattle.png'}.")
    return bool(scores[1] > scores[0])


def main(build: Path, tries: int) -> int:
    if not (DATA / "sheep-thermal").exists():
        print(f"MISSED, as there is no {DATA}.")
        return 1
    with tempfile.TemporaryDirectory() as scratch:
        return 0 if thermal(build, Path(scratch), tries) & cattle(build, Path(scratch)) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 8))
