"""The Vicsek step in numba with a sorted cell list: the fastest peer found that installs from conda-forge.

usage: numba_vicsek.py AGENTS DENSITY NOISE STEPS   (radius 1, speed 0.03; prints order and seconds)
NUMBA_NUM_THREADS sets the threads.
"""
import sys
import time

import numba
import numpy as np


@numba.njit(parallel=True)
def step(state: np.ndarray, noise: np.ndarray, side: float) -> np.ndarray:
    n, cells = state.shape[1], int(side)
    scale = cells / side
    key, start = np.empty(n, np.int32), np.zeros(cells * cells + 1, np.int32)
    for i in range(n):
        key[i] = min(int(state[1, i] * scale), cells - 1) * cells + min(int(state[0, i] * scale), cells - 1)
        start[key[i] + 1] += 1
    start = np.cumsum(start)
    free, old, new = start.copy(), np.empty_like(state), np.empty_like(state)
    for i in range(n):
        for row in range(4):
            old[row, free[key[i]]] = state[row, i]
        free[key[i]] += 1
    x, y, c, s = old[0], old[1], old[2], old[3]
    for i in numba.prange(n):
        cx, cy = min(int(x[i] * scale), cells - 1), min(int(y[i] * scale), cells - 1)
        sum_c = sum_s = 0.0
        for row in range(cy - 1, cy + 2):
            at, py = row % cells * cells, y[i] - row // cells * side
            inner = 0 < cx < cells - 1
            for column in range(cx - 1, cx if inner else cx + 2):
                px, first = x[i] - column // cells * side, at + column % cells
                for j in range(start[first], start[first + (3 if inner else 1)]):
                    near = 1.0 * ((x[j] - px) ** 2 + (y[j] - py) ** 2 < 1.0)
                    sum_c += near * c[j]
                    sum_s += near * s[j]
        angle = np.arctan2(sum_s, sum_c) + noise[i]
        new[2, i], new[3, i] = np.cos(angle), np.sin(angle)
        new[0, i], new[1, i] = (x[i] + 0.03 * new[2, i]) % side, (y[i] + 0.03 * new[3, i]) % side
    return new


agents, density, noise, steps = int(sys.argv[1]), float(sys.argv[2]), float(sys.argv[3]), int(sys.argv[4])
rng, side = np.random.default_rng(1), (agents / density) ** 0.5
angle = rng.uniform(-np.pi, np.pi, agents)
state = np.vstack([rng.uniform(0, side, (2, agents)), np.cos(angle), np.sin(angle)])
step(state, np.zeros(agents), side)  # compiles
began = time.perf_counter()
for _ in range(steps):
    state = step(state, rng.uniform(-noise / 2, noise / 2, agents), side)
print(f"{np.hypot(state[2].mean(), state[3].mean()):.4f} {time.perf_counter() - began:.4f}")
