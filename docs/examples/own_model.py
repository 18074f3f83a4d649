"""Fits a model of your own, and ranks it against two built-in ones.   usage: own_model.py drives.csv [SIMULATIONS]"""

import sys

import numpy as np
from numpy.typing import ArrayLike

import drover


@drover.herd_model(time_step=0.2)
def huddle(
    world: drover.World,
    align: float = drover.parameter(0.5, 0.05, 3),
    gather: float = drover.parameter(0.3, 0.02, 3),
    room: float = drover.parameter(1.0, 0.2, 4, "m"),
    noise: float = drover.parameter(0.3, 0.02, 1.5),
    speed: float = drover.parameter(1.0, 0.2, 3, "m/s"),
) -> ArrayLike:
    """Follow the five nearest, keep some room from them, and turn from dogs."""
    near = world.nearest(5)
    pull = near.offset * (1 - room / near.distance.clip(0.01))[:, None] / room
    way = world.headings + near.sum(align * world.headings[near.other] + gather * pull) / 5
    for dog in world.dogs:
        away = world.positions - dog
        way += room * away / (away**2).sum(axis=1, keepdims=True).clip(0.01)
    angle = np.arctan2(way[:, 1], way[:, 0]) + noise * world.normal()
    return speed * np.column_stack([np.cos(angle), np.sin(angle)])


fitted = drover.calibrate(
    sys.argv[1],
    {"herd.model": "huddle", "calibrate.rivals": ["pasture", "vicsek"], "calibrate.evaluations": sys.argv[2:] or 300},
)
print(fitted.tables["parameters"], fitted.summary["calibration"]["sentences"]["ranking"], sep="\n")
