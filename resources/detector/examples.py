"""Training examples: crops under another height, heading, light and lens, with what the network should say of them."""

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from pictures import USUAL_WIDTH, Floats, Picture, halves_of

SIDE = 96  # pixels
STRIDE = 4  # pixels to a cell of the network's answer
LENGTH = 24.0  # pixels; Drover resizes footage until its animals are this long
CELLS = (np.stack(np.meshgrid(np.arange(SIDE // STRIDE), np.arange(SIDE // STRIDE)), axis=2) * STRIDE).reshape(-1, 2)


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def direction(angle: float) -> Floats:
    return np.array([np.cos(angle), np.sin(angle)], np.float32)


def smooth_noise(rng: Generator, cells: int) -> Floats:
    coarse = rng.standard_normal((cells, cells), np.float32)
    return np.asarray(cv2.resize(coarse, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC))


def ellipses(centres: Floats, halves: Floats) -> Floats:
    """1 inside any of them, with a soft edge."""
    mask = np.zeros((SIDE, SIDE), np.uint8)
    sizes = 2 * np.linalg.norm(halves, axis=1)
    angles = np.degrees(np.arctan2(halves[:, 1, 0], halves[:, 0, 0]))
    for centre, size, angle in zip(centres.tolist(), sizes.tolist(), angles.tolist(), strict=True):
        cv2.ellipse(mask, (centre, size, angle), 255, cv2.FILLED)
    return np.asarray(cv2.blur(mask, (3, 3)), np.float32) / 255


def crop(rng: Generator, picture: Picture, zoom: float, spots: Floats | None) -> tuple[Floats, Floats, Floats]:
    """Pixels from 0 to 1 around one of the spots, or anywhere, and the centres and halves of the animals there."""
    height, width = picture.pixels.shape[:2]
    middle = rng.uniform(0, 1, 2) * (width * picture.stretch, height)
    if spots is not None and len(spots):
        middle = spots[rng.integers(len(spots))] + rng.uniform(-0.4, 0.4, 2) * SIDE / zoom
    cos, sin = direction(rng.uniform(0, 2 * np.pi) if rng.random() < 0.7 else rng.integers(4) * np.pi / 2)
    squeeze = np.sqrt(log_uniform(rng, 1, 1.9) if rng.random() < 0.25 else log_uniform(rng, 0.87, 1.15))
    linear = zoom * np.array([[cos, -sin], [sin, cos]]) @ np.diag([rng.choice([-1, 1]) / squeeze, squeeze])
    shift = SIDE / 2 - linear @ middle
    fine = 2 if zoom < 0.75 else 1  # drawn larger and then averaged, as Drover shrinks footage
    to_crop = np.column_stack([linear * (picture.stretch, 1), shift + linear[:, 0] * (picture.stretch - 1) / 2]) * fine
    to_crop[:, 2] = to_crop[:, 2] + (fine - 1) / 2
    border = rng.uniform(0, 160) + rng.uniform(0, 30, 3)
    pixels = cv2.warpAffine(picture.pixels, to_crop, (fine * SIDE, fine * SIDE), borderValue=border.tolist())
    pixels = cv2.resize(pixels, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    centres, halves = picture.centres @ linear.T + shift, linear @ picture.halves
    near = (np.abs(centres - SIDE / 2) < SIDE / 2 + LENGTH).all(axis=1)
    return pixels.astype(np.float32) / 255, centres[near].astype(np.float32), halves[near].astype(np.float32)


def drawn_animals(rng: Generator, pixels: Floats) -> tuple[Floats, Floats]:
    """Paints plain animals of any coat and build on empty ground, since the real ones are nearly all white ewes."""
    length, heading = log_uniform(rng, 16, 36), rng.uniform(0, np.pi)
    build, spread = rng.uniform(0.3, 0.62), rng.choice([0.2, 2])
    coat = rng.uniform(0.75, 1) if rng.random() < 0.6 else rng.uniform(0.03, 0.3)
    if abs(0.85 * coat - pixels.mean()) < 0.2:  # one that cannot be seen would teach the network to imagine animals
        coat = 1 if pixels.mean() < 0.5 else 0.15
    centres, halves = np.zeros((0, 2), np.float32), np.zeros((0, 2, 2), np.float32)
    for _ in range(rng.integers(1, 25)):
        size = np.array([length * log_uniform(rng, 0.75, 1.2)], np.float32)
        half = halves_of(np.array([heading + spread * rng.normal()], np.float32), size, build * size)
        centre = rng.uniform(0, SIDE, (1, 2)).astype(np.float32)
        if (np.linalg.norm(np.linalg.solve(halves + half, (centres - centre)[:, :, None]), axis=1) < 0.95).any():
            continue
        centres, halves = np.concatenate([centres, centre]), np.concatenate([halves, half])
    cover, back = ellipses(centres, halves * 0.92), cv2.blur(ellipses(centres, halves * 0.6), (3, 3))
    shading = 1 - rng.uniform(0.15, 0.5) * (1 - back) + rng.uniform(0, 0.08) * smooth_noise(rng, 24)
    colour = coat * np.array([rng.uniform(0.7, 1), rng.uniform(0.88, 1), 1], np.float32)
    pixels += cover[:, :, None] * (shading[:, :, None] * colour - pixels)
    return centres, halves


def cast_shadows(rng: Generator, pixels: Floats, centres: Floats, halves: Floats, oriented: bool) -> None:
    """A low sun: each animal throws a shadow of up to three lengths, and its far side is dim."""
    bodies = ellipses(centres, halves * (0.95 if oriented else 1.3 * USUAL_WIDTH))
    away = direction(rng.uniform(0, 2 * np.pi))
    reach = log_uniform(rng, 0.3, 3) * LENGTH
    steps = np.linspace(rng.uniform(0, 0.3) * reach, reach, int(reach / 5) + 2)
    shifts = [np.column_stack([np.eye(2), away * step]) for step in (*steps, -rng.uniform(2, 5))]
    *moved, sunward = (cv2.warpAffine(bodies, shift, (SIDE, SIDE)) for shift in shifts)
    spared = bodies if oriented else ellipses(centres, halves * 0.85)
    shadow = np.max(moved, axis=0) * (1 - spared) + rng.uniform(0, 0.9) * bodies * (1 - sunward)
    pixels *= 1 - np.minimum(shadow, 1)[:, :, None] * (rng.uniform(0.4, 0.93) * np.array([0.93, 1, 1.03], np.float32))


def roughen(rng: Generator, pixels: Floats, spared: Floats) -> None:
    """Tussocks under a low sun, each with a lit side and a shadow. Enlarged, they are much like a distant flock."""
    heights = np.maximum(smooth_noise(rng, int(log_uniform(rng, 6, 28))), rng.uniform(-1.5, 1.2))
    heights += 0.15 * smooth_noise(rng, 40)
    sunward = np.column_stack([np.eye(2), direction(rng.uniform(0, 2 * np.pi)) * rng.uniform(2, 8)])
    light = heights - cv2.warpAffine(heights, sunward, (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT)
    light = np.clip(light * rng.uniform(0.15, 0.6), -1.2, rng.uniform(0.15, 0.55)) * (1 - spared)
    pixels *= np.exp(light[:, :, None] * np.array([rng.uniform(0.6, 1), 1, rng.uniform(1, 1.2)], np.float32))


def build_on(rng: Generator, pixels: Floats, spared: Floats) -> None:
    """A fence, a barred gate, a ribbed roof or cracked concrete. Few flights show any, and a farm has many."""
    things, marks = np.zeros((2, 2 * SIDE, 2 * SIDE), np.uint8)  # at twice the size, for thin lines
    kind, middle, angle = rng.random(), rng.uniform(0.3, 1.7, 2) * SIDE, rng.uniform(0, np.pi)
    along, across = direction(angle), direction(angle + np.pi / 2 + rng.normal(0, 0.3))
    size = (log_uniform(rng, 40, 300), log_uniform(rng, 4, 30) if kind < 0.3 else log_uniform(rng, 30, 200))

    def bars(onto: NDArray[np.uint8], way: Floats, half: float, aside: Floats, reach: float, gap: float) -> None:
        thickness, wobble = int(log_uniform(rng, 1, 2 + min(gap / 3, 6))), rng.choice([0.3, 3])
        for offset in np.arange(-reach, reach, gap):
            ends = middle + offset * aside + np.outer([-half, half], way) + rng.normal(0, wobble, (2, 2))
            cv2.line(onto, *ends.astype(int).tolist(), 255, thickness)

    if kind < 0.6:
        bars(things, along, size[0], across, size[1], log_uniform(rng, 6, 40))
        bars(things, across, size[1] + 6, along, size[0], log_uniform(rng, 14, 90))
    else:
        corners = middle + np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]]) * size @ np.array([along, across])
        cv2.fillPoly(things, [corners.astype(np.int32)], 255)
        bars(marks, along, size[0], across, size[1], log_uniform(rng, 5, 60))
        if kind > 0.8:
            bars(marks, across, size[1], along, size[0], log_uniform(rng, 20, 90))
    cover, lines = (
        np.asarray(cv2.resize(part, (SIDE, SIDE), interpolation=cv2.INTER_AREA), np.float32) / 255
        for part in (things, marks)
    )
    thrown = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), rng.normal(0, 15), 1)
    thrown[:, 2] += direction(rng.uniform(0, 2 * np.pi)) * log_uniform(rng, 1, 14)
    pixels *= 1 - (rng.uniform(0.3, 0.92) * cv2.warpAffine(cover, thrown, (SIDE, SIDE)) * (1 - spared))[:, :, None]
    shade = (1 - rng.uniform(0.1, 0.85) * lines) * np.exp(rng.uniform(0, 0.25) * smooth_noise(rng, 8))
    colour = rng.choice([0.05, 0.3, 0.5, 0.75, 0.95]) * np.exp(rng.normal(0, 0.12) * np.array([-1, 0, 1], np.float32))
    pixels += (cover * (1 - spared))[:, :, None] * (shade[:, :, None] * colour - pixels)


def cut_by_edge(rng: Generator, pixels: Floats, centres: Floats, halves: Floats) -> tuple[Floats, Floats]:
    """Drover lays a flat margin round a picture. An animal that it cuts is found in the middle of what shows."""
    axis, side, depth = int(rng.integers(2)), int(rng.choice([-1, 1])), int(rng.integers(8, SIDE // 2))
    colour = pixels.mean(axis=(0, 1)) * rng.uniform(0.7, 1.3)
    np.moveaxis(pixels, 1 - axis, 0)[::side][:depth] = colour
    inside = (centres[:, axis] if side > 0 else SIDE - 1 - centres[:, axis]) - (depth - 0.5)
    reach = np.linalg.norm(halves[:, axis], axis=1)
    moved = centres.copy()
    moved[:, axis] += side * np.maximum(0, reach - inside) / 2
    shows = inside > -0.5 * reach
    return moved[shows], halves[shows]


def relit(rng: Generator, pixels: Floats) -> Floats:
    """Other weather, another season and another camera."""
    if rng.random() < 0.3:  # the shade of a tree or a cloud
        shade = np.clip(smooth_noise(rng, int(rng.integers(2, 7))) * rng.uniform(1, 8), 0, 1)
        pixels *= 1 - shade[:, :, None] * (rng.uniform(0.3, 0.8) * np.array([0.88, 1, 1.05], np.float32))
    grey = np.full((3, 3), 1 / 3)
    hue = rng.normal(0, 0.45) * np.array([[0, -1, 1], [1, 0, -1], [-1, 1, 0]]) / np.sqrt(3)
    saturation = 0 if rng.random() < 0.08 else log_uniform(rng, 0.4, 1.6)
    balance = np.exp(rng.normal(0, 0.07, 3) + rng.normal(0, 0.12) * np.array([-1, 0, 1])) if saturation else np.ones(3)
    mix = (grey + saturation * (np.eye(3) - grey + hue)) * balance[:, None] * log_uniform(rng, 0.55, 1.6)
    pixels = cv2.pow(np.clip(cv2.transform(pixels, mix), 1e-3, 1), log_uniform(rng, 0.65, 1.5))
    if rng.random() < 0.3:  # haze
        pixels += rng.uniform(0, 0.45) * (rng.uniform(0.3, 0.9) - pixels)
    if rng.random() < 0.3:
        pixels = cv2.GaussianBlur(pixels, (5, 5), rng.uniform(0.4, 1.2), sigmaY=rng.uniform(0.4, 1.2))
    if rng.random() < 0.3:
        pixels += rng.uniform(0, 0.04) * rng.standard_normal((SIDE, SIDE, 1), np.float32)
    return np.clip(pixels, 0, 1).astype(np.float32)


def answer(centres: Floats, halves: Floats, oriented: bool) -> Floats:
    """For each cell, the seven numbers of train.py's Network, and then the weights of its place and of its axis."""
    cells = np.zeros((len(CELLS), 9), np.float32)
    if len(centres):
        turns, sizes, _ = np.linalg.svd(halves)
        length = 2 * (sizes[:, 0] if oriented else np.sqrt(sizes[:, 0] * sizes[:, 1]))
        offsets = centres[None] - CELLS[:, None]
        nearness = np.exp(-0.5 * (offsets**2).sum(axis=2) / (0.15 * np.maximum(length, 0.7 * LENGTH)) ** 2)
        own = nearness.argmax(axis=1)
        rows = np.arange(len(CELLS))
        doubled = 2 * np.arctan2(turns[:, 1, 0], turns[:, 0, 0])
        build = 2 * sizes[:, 1] / length
        shape = np.column_stack([np.log(length / LENGTH), np.log(build), np.cos(doubled), np.sin(doubled)])
        # A cell midway between two animals would vote for a third in the gap, so it is taught to keep quiet.
        rival = np.partition(nearness, -2, axis=1)[:, -2] if len(centres) > 1 else 0
        cells[:, 0] = np.minimum(1, 1.3 * nearness[rows, own]) * (1 - (rival / (nearness[rows, own] + 1e-9)) ** 1.5)
        cells[:, 1:3] = offsets[rows, own] / STRIDE
        cells[:, 3:7] = shape[own]
        cells[:, 7] = cells[:, 0] * (cells[:, 0] > 0.2)
        cells[:, 8] = cells[:, 7] * oriented
    return cells.T.reshape(9, SIDE // STRIDE, SIDE // STRIDE)


def example(rng: Generator, picture: Picture) -> tuple[Floats, Floats]:
    """Pixels by colour, row and column, and their answer."""
    kind, oriented = rng.random(), picture.oriented
    fitting = LENGTH / picture.usual_length
    if kind < 0.62 and len(picture.centres):
        zoom = fitting * np.exp(np.clip(rng.normal(0.05, 0.25), -0.6, 0.6))
        pixels, centres, halves = crop(rng, picture, zoom, picture.centres)
    elif kind < 0.67 and len(picture.centres):
        # Drover tries several scales. A whole flock from afar is no animal, nor is a patch of one fleece.
        zoom = fitting * rng.choice([0.2, 3.3]) * log_uniform(rng, 0.75, 1.3)
        pixels, centres, halves = crop(rng, picture, zoom, picture.centres)
        centres, halves = centres[:0], halves[:0]
    else:
        for _ in range(20):
            zoom = log_uniform(rng, min(0.4 * fitting, 1) if rng.random() < 0.5 else 1, 3)
            zoom = fitting * log_uniform(rng, 0.8, 1.3) if rng.random() < 0.3 else zoom
            pixels, centres, halves = crop(rng, picture, zoom, picture.lookalikes if kind < 0.76 else None)
            if len(centres) == 0:
                break
        if kind > 0.92 and len(centres) == 0:
            (centres, halves), oriented = drawn_animals(rng, pixels), True
    if kind < 0.62 and oriented and rng.random() < 0.35:  # a few dark or brown coats
        dark = rng.random(len(centres)) < rng.choice([0.15, 0.4])
        coat = rng.uniform(0.15, 0.6) * np.array([rng.uniform(0.6, 1), 0.9, 1], np.float32)
        pixels *= 1 - ellipses(centres[dark], halves[dark])[:, :, None] * (1 - coat)
    if rng.random() < 0.25:
        roughen(rng, pixels, ellipses(centres, halves))
    if rng.random() < (0.1 if len(centres) else 0.45):
        build_on(rng, pixels, ellipses(centres, halves))
    if len(centres) and rng.random() < (0.5 if oriented else 0.25):
        cast_shadows(rng, pixels, centres, halves, oriented)
    pixels = relit(rng, pixels)
    if rng.random() < 0.2:
        centres, halves = cut_by_edge(rng, pixels, centres, halves)
    return pixels.transpose(2, 0, 1), answer(centres, halves, oriented)
