import warnings

import numpy as np
import pandas as pd
import pytest

import drover


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    warnings.simplefilter("ignore", drover.ResultWarning)
    yield
    for name in ("own", "own_vicsek", "own_dog", "own_measure"):
        drover._core.forget(name)


@pytest.fixture(scope="session")
def tracks():
    """A simulated herd in two trials, with no dog."""
    settings = {"herd.count": 12, "run.steps": 120, "dogs.count": 0, "goal.kind": "none", "field.boundary": "open"}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        runs = [drover.simulate("pasture", {**settings, "run.seed": seed}).tracks.assign(trial=seed) for seed in (1, 2)]
    return pd.concat(runs, ignore_index=True)


@pytest.fixture
def own_vicsek():
    @drover.herd_model(time_step=1, spacing=0.4, speed=0.03)
    def own_vicsek(
        world,
        noise=drover.parameter(2.0, 0, 6.28),
        radius=drover.parameter(1.0, 0.1, 10, "m"),
        speed=drover.parameter(0.03, 0.001, 1, "m/s"),
    ):
        near = world.within(radius)
        total = world.headings + near.sum(world.headings[near.other])
        angle = np.arctan2(total[:, 1], total[:, 0]) + noise * (world.uniform() - 0.5)
        return speed * np.column_stack([np.cos(angle), np.sin(angle)])

    return {"herd.model": "own_vicsek"}
