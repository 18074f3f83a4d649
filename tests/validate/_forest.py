"""Whether simulated tracks can be told from real ones, by scikit-learn's forest on measures of its own."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score

Points = NDArray[np.complex128]
Values = NDArray[np.float64]
MOST_WINDOWS = 1500  # of one set


@dataclass
class Clip:
    trial: int
    herd: Points  # by time and animal; NaN where one was lost
    dog: Points | None


def clips_in(file: Path, step: float) -> list[Clip]:
    """Positions `step` seconds apart, with gaps of up to two steps filled."""
    table = pd.read_csv(file)
    for column, usual in (("clip", 1), ("role", "sheep")):
        table[column] = table.get(column, usual)
    clips = []
    for (trial, _), rows in table.groupby(["trial", "clip"]):
        every = max(1, round(step / float(np.median(np.diff(np.unique(rows.t))))))
        herd = rows[rows.role == "sheep"].pivot(index="t", columns="id", values=["x", "y"])
        herd = herd.interpolate(limit=2 * every, limit_area="inside")
        dog = rows[rows.role == "dog"].set_index("t").reindex(herd.index)
        herd, dog = ((both.x.to_numpy() + 1j * both.y.to_numpy())[::every] for both in (herd, dog))
        clips.append(Clip(trial, herd, None if np.isnan(dog).all() else dog))
    return clips


def unit(vectors: Points) -> Points:
    return np.asarray(vectors / np.maximum(abs(vectors), 1e-12))


def measures(herd: Points, dog: Points | None, centre: complex | None) -> dict[str, float]:
    """Of one window. `centre` is that of the arena, if there is one."""
    step = np.diff(herd, axis=0)
    change = np.diff(step, axis=0)
    course = step.mean(1, keepdims=True)
    within = step - course
    offset = herd - herd.mean(1, keepdims=True)
    apart = abs(herd[:, :, None] - herd[:, None]) + 1e9 * np.eye(herd.shape[1])
    nearest = apart.argmin(2)
    turn = abs(np.angle(step[1:] * step[:-1].conj()))
    gain = np.diff(abs(step), axis=0)

    def memory(of: Points, lag: int) -> float:
        return float((of[lag:] * of[:-lag].conj()).real.mean() / ((abs(of) ** 2).mean() + 1e-18))

    found = {
        "cohesion": abs(offset).mean(),
        "farthest": abs(offset).max(1).mean(),
        "cohesion change": abs(offset).mean(1).std(),
        "elongation": abs((offset**2).sum(1) / (abs(offset) ** 2 + 1e-18).sum(1)).mean(),
        "same neighbour": (nearest[4:] == nearest[:-4]).mean(),
        "polarization": abs(unit(step).mean(1)).mean(),
        "herd speed": abs(course).mean(),
        "herd speed change": abs(course).std(),
        "herd turning": abs(np.angle(course[1:] * course[:-1].conj())).mean(),
        "speed within": abs(within).mean(),
        "memory within": memory(within, 1),
        "memory": memory(step, 1),
        "long memory": memory(step, 4),
        "memory of changes": memory(change, 1),
        "uneven speed": abs(step).mean(0).std() / (abs(step).mean() + 1e-12),
        "speed skew": (gain**3).mean() / (gain.std() ** 3 + 1e-18),
        "straightness": (abs(step.sum(0)) / (abs(step).sum(0) + 1e-12)).mean(),
    }
    for name, values in (("speed", abs(step)), ("change", abs(change)), ("turn", turn), ("spacing", apart.min(2))):
        found |= {f"{name} {share}": np.percentile(values, share) for share in (10, 50, 90)}
        found[f"{name} mean"] = values.mean()
    if centre is not None:
        radius = abs(herd - centre)
        found |= {"radius": radius.mean(), "radius change": radius.std(), "outermost": radius.max()}
        found |= {"east": (herd - centre).real.mean(), "north": (herd - centre).imag.mean()}
    if dog is not None:
        away = herd.mean(1) - dog
        found |= {"dog distance": abs(away).mean(), "dog distance change": abs(away).std()}
        found |= {"dog speed": abs(np.diff(dog)).mean(), "dog change": abs(np.diff(dog, 2)).mean()}
        found["dog behind"] = (unit(away[1:]) * unit(course[:, 0]).conj()).real.mean()
    return {name: float(value) for name, value in found.items()}


def windows(real: list[Clip], simulated: list[Clip], steps: int, centre: complex | None) -> pd.DataFrame:
    """A row for each window of both, with its trial, its side and its start."""
    total = sum(len(clip.herd) for clip in real)
    stride = max(steps // 2, total // MOST_WINDOWS)

    def rows_of(one: Clip, other: Clip) -> Iterator[dict[str, float]]:
        for start in range(0, min(len(one.herd), len(other.herd)) - steps, stride):
            span = slice(start, start + steps + 1)
            herds = [clip.herd[span][:, np.isfinite(clip.herd[span]).all(0)] for clip in (one, other)]
            # Where the tracker lost some animals, as many are left out of the simulation.
            count = min(herd.shape[1] for herd in herds)
            for side, clip in enumerate((one, other) if count > 1 else ()):
                dog = None if clip.dog is None else clip.dog[span]
                yield {"trial": one.trial, "side": side, "start": start} | measures(herds[side][:, :count], dog, centre)

    return pd.DataFrame([row for pair in zip(real, simulated, strict=True) for row in rows_of(*pair)])


def auc(known: pd.DataFrame, unseen: pd.DataFrame) -> tuple[float, list[str]]:
    """Of a forest that learns from `known`, on `unseen`; and the three measures that it leans on most."""
    names = known.columns[3:]
    forest = RandomForestClassifier(100, min_samples_leaf=2, random_state=0, n_jobs=-1).fit(known[names], known.side)
    score = roc_auc_score(unseen.side, forest.predict_proba(unseen[names])[:, 1])
    return float(score), list(names[np.argsort(-forest.feature_importances_)[:3]])
