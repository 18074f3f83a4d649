"""Tries a dog strategy of your own on the farm, beside a built-in one.   usage: own_strategy.py [REPLICATES]"""

import sys

import numpy as np
from numpy.typing import ArrayLike

import drover


@drover.strategy
def tail_ender(
    world: drover.World,
    behind: float = drover.parameter(4.0, 1, 12, "m"),
    speed: float = drover.parameter(4.0, 1, 6, "m/s"),
) -> ArrayLike:
    """Stand behind the sheep that lags most."""
    loose = world.positions[~world.arrived]
    centre = loose.mean(axis=0)
    forward = world.to_goal(centre)[0]
    offsets = loose - centre
    last = loose[np.argmax(np.hypot(*offsets.T) - offsets @ forward)]
    return world.run_to(last - behind * world.to_goal(last), speed)


trial = drover.sweep(
    {
        "scenario": "farm",
        "replicates": int(sys.argv[1]) if sys.argv[1:] else 10,
        "set": {"herd.count": 20},
        "vary": {"dogs.strategy": ["tail_ender", "farthest"]},
    }
)
print(trial, trial.tables["ranking"], sep="\n")
