"""Labelled overhead pictures, read from folders of stills and from videos."""

import csv
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
USUAL_WIDTH = 0.42  # of an animal's length, for boxes that do not tell


@dataclass
class Picture:
    flight: str
    pixels: NDArray[np.uint8]  # blue, green, red
    stretch: float  # how much wider the picture is in truth
    centres: Floats  # x and y in the stretched picture's pixels
    halves: Floats  # for each animal, a 2 × 2 matrix whose columns are half its length and half its width
    oriented: bool  # whether the labels give the body's axis

    @cached_property
    def usual_length(self) -> float:
        return float(2 * np.median(np.linalg.norm(self.halves[:, :, 0], axis=1))) if len(self.centres) else 40.0

    @cached_property
    def lookalikes(self) -> Floats:
        """The palest spots of an animal's size that are none: stones, bushes in flower, patches of sun."""
        step = self.usual_length / 5
        small = cv2.resize(self.pixels, None, fx=self.stretch / step, fy=1 / step, interpolation=cv2.INTER_AREA)
        pale = small.min(axis=2).astype(np.float32)
        spots = cv2.GaussianBlur(pale, (0, 0), 1) - cv2.GaussianBlur(pale, (0, 0), 3)
        for centre in (self.centres / step).astype(int).tolist():
            cv2.circle(spots, centre, 10, 0, cv2.FILLED)
        rows, columns = np.nonzero(spots == cv2.dilate(spots, np.ones((5, 5), np.uint8)))
        palest = np.argsort(-spots[rows, columns])[:6]
        return np.asarray((np.column_stack([columns[palest], rows[palest]]) + 0.5) * step, np.float32)


def halves_of(axis: Floats, length: Floats, width: Floats) -> Floats:
    """The axis is in radians, from +x towards +y."""
    cos, sin = np.cos(axis), np.sin(axis)
    return np.asarray(np.stack([length * cos, -width * sin, length * sin, width * cos], axis=1).reshape(-1, 2, 2) / 2)


def read_stills(folder: Path, stretch: float) -> list[Picture]:
    """Each picture has a YOLO text file: upright boxes (5 numbers a line) or oriented ones (9)."""
    pictures = []
    for labels in sorted(folder.glob("*.txt")):
        for file in (labels.with_suffix(suffix) for suffix in (".jpg", ".jpeg", ".png")):
            if not file.exists():
                continue
            pixels = cv2.imread(str(file))
            if pixels is None:
                raise SystemExit(f"{file} cannot be decoded.")
            rows = [line.split()[1:] for line in labels.read_text(encoding="utf-8-sig").splitlines() if line.strip()]
            if {len(row) for row in rows} not in (set(), {4}, {8}):
                raise SystemExit(f"{labels}: every line needs a class and then 4 numbers, or every line 8.")
            oriented = bool(rows) and len(rows[0]) == 8
            size = np.array([pixels.shape[1] * stretch, pixels.shape[0]], np.float32)
            points = np.array(rows, np.float32).reshape(-1, 4 if oriented else 2, 2) * size
            if oriented:
                centres = points.mean(axis=1)
                sides = np.stack([points[:, 1] - points[:, 0], points[:, 2] - points[:, 1]], axis=2) / 2
                across_first = np.linalg.norm(sides[:, :, 0], axis=1) < np.linalg.norm(sides[:, :, 1], axis=1)
                halves = np.where(across_first[:, None, None], sides[:, :, ::-1], sides)
            else:
                # The box round an ellipse has the same diagonal however the ellipse is turned.
                centres = points[:, 0]
                length = np.linalg.norm(points[:, 1], axis=1) / np.hypot(1, USUAL_WIDTH)
                halves = halves_of(np.zeros_like(length), length, length)
            sized = np.linalg.det(halves) != 0  # a box of no size is a slip of the mouse
            pictures.append(Picture(folder.name, pixels, stretch, centres[sized] - 0.5, halves[sized], oriented))
    if not pictures:
        raise SystemExit(f"{folder} holds no picture with a text file of the same name.")
    return pictures


def read_clips(labels: Path) -> list[Picture]:
    """A table of clip, frame, x, y, axis (degrees), length and width, with CLIP.mp4 beside it."""
    frames: dict[str, dict[int, list[list[float]]]] = {}
    with labels.open(encoding="utf-8-sig", newline="") as table:
        for row in csv.DictReader(table):
            numbers = [float(row[name]) for name in ("x", "y", "axis", "length", "width")]
            frames.setdefault(row["clip"], {}).setdefault(int(row["frame"]), []).append(numbers)
    pictures = []
    for clip, labelled in frames.items():
        video = cv2.VideoCapture(str(labels.parent / f"{clip}.mp4"))
        for number in range(max(labelled) + 1):
            decoded, pixels = video.read()
            if not decoded:
                raise SystemExit(f"{labels} names frame {number} of {clip}.mp4, which cannot be decoded.")
            if number in labelled:
                rows = np.array(labelled[number], np.float32)
                halves = halves_of(np.radians(rows[:, 2]), rows[:, 3], rows[:, 4])
                pictures.append(Picture(clip, pixels, 1.0, rows[:, :2], halves, True))
    return pictures
