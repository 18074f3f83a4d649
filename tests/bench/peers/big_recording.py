"""A ten-million-row recording (500 animals, 20,000 frames), and the time that Polars needs only to read it.

usage: big_recording.py write FILE [FRAMES] | read FILE   (read prints seconds)
"""
import sys
import time

import numpy as np
import polars as pl

ANIMALS, FRAMES, FPS = 500, int(sys.argv[3]) if len(sys.argv) > 3 else 20_000, 25

if sys.argv[1] == "write":
    rng, t = np.random.default_rng(1), np.arange(FRAMES)[:, None] / FPS
    home = rng.normal(0, 12, ANIMALS) + 1j * rng.normal(0, 8, ANIMALS)
    sway = 0.8 * np.exp(1j * (t * rng.uniform(-1, 1, ANIMALS) + rng.uniform(0, 7, ANIMALS)))
    at = (home + sway + 100 * np.exp(1j * t / 80)).ravel()
    columns = {"t": np.repeat(t, ANIMALS), "id": np.tile(np.arange(ANIMALS), FRAMES), "x": at.real, "y": at.imag}
    pl.DataFrame(columns).write_csv(sys.argv[2], float_precision=3)
else:
    began = time.perf_counter()
    assert pl.read_csv(sys.argv[2]).height == ANIMALS * FRAMES
    print(time.perf_counter() - began)
