"""The objects of other packages as long tables. Neither package is imported, so neither is needed."""

from typing import Any

import numpy as np
import pandas as pd

from ._errors import UsageError

USUAL_LIKELIHOOD = 0.6  # as for a file of DeepLabCut


def is_of(value: Any, package: str) -> bool:
    return any(kind.__module__.split(".")[0] == package for kind in type(value).__mro__)


def table_of_points(points: Any) -> pd.DataFrame:
    """Of a GeoDataFrame. With a reference system, they become longitudes and latitudes."""
    if not set(points.geom_type.dropna()) <= {"Point"}:
        raise UsageError("The GeoDataFrame must have one point in each row.")
    geometry = points.geometry if points.crs is None else points.geometry.to_crs(4326)
    east, north = ("x", "y") if points.crs is None else ("lon", "lat")
    others = [name for name in points.columns if str(name).lower() not in ("longitude", "latitude")]
    table = pd.DataFrame(points[others]).drop(columns=points.geometry.name)
    return table.assign(**{east: geometry.x.to_numpy(), north: geometry.y.to_numpy()})


def table_of_movement(dataset: Any, has_threshold: bool) -> pd.DataFrame:
    """Of a Dataset of the package movement, or of its positions alone. Its y points down, and the table's up."""
    position = dataset.get("position") if hasattr(dataset, "data_vars") else dataset
    if position is None or not {"time", "space"} <= set(position.dims):
        raise UsageError("The Dataset needs the variable position, with the dimensions time and space.")
    facts = {**dataset.attrs, **position.attrs}
    x, y = (position.isel(space=axis, drop=True) for axis in (0, 1))
    unit = facts.get("space_unit", "px")
    table = pd.DataFrame({f"x ({unit})": x.to_series(), f"y ({unit})": -y.to_series()})
    if "confidence" in getattr(dataset, "data_vars", ()):
        table["confidence"] = dataset["confidence"].broadcast_like(x).transpose(*x.dims).to_series()
        if "DeepLabCut" in str(facts.get("source_software")) and not has_threshold:
            table = table[~np.less(table["confidence"], USUAL_LIKELIHOOD)]
    table = table.reset_index().rename(columns={"time": "t", "individuals": "id", "individual": "id"})
    fps = facts.get("fps")
    if not str(facts.get("time_unit", "")).startswith("sec"):
        table = table.rename(columns={"t": "frame"})
        if fps:
            table["t"] = table["frame"] / float(fps)
    elif fps:
        table["frame"] = (table["t"] * float(fps)).round().astype(int)
    return table
