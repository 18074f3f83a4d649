"""The objects of GeoPandas and movement are data, and messages speak of keys."""

import numpy as np
import pandas as pd
import pytest

import drover

pytestmark = pytest.mark.filterwarnings("ignore::drover.ResultWarning")


def walkers():
    """Five animals that go east at 0.4 a second."""
    t, animal = (axis.ravel() for axis in np.meshgrid(np.arange(40.0), np.arange(5), indexing="ij"))
    return pd.DataFrame({"t": t, "id": animal, "x": 0.4 * t + animal, "y": 3.0 * animal})


@pytest.mark.parametrize("crs", [32633, 4326, 3857])
def test_a_geodataframe_gives_metres_in_any_reference_system(crs):
    geopandas = pytest.importorskip("geopandas")
    table = walkers()
    points = geopandas.points_from_xy(500_000 + table.pop("x"), 6_500_000 + table.pop("y"))
    found = drover.analyze(geopandas.GeoDataFrame(table, geometry=points, crs=32633).to_crs(crs)).summary
    assert found["data"]["length_unit"] == "m"
    assert found["measures"]["speed"]["mean"] == pytest.approx(0.4, rel=0.01)


def test_a_dataset_of_movement_has_its_unit_its_rate_and_its_threshold():
    xarray = pytest.importorskip("xarray")
    places = walkers()[["x", "y"]].to_numpy().reshape(40, 5, 2).transpose(0, 2, 1)
    position = np.stack([places + 101, places + 99], axis=2)
    confidence = np.ones((40, 2, 5))
    confidence[7, :, 0] = 0.1
    dims = ["time", "space", "keypoints", "individuals"]
    dataset = xarray.Dataset(
        {"position": (dims, position), "confidence": ([dims[0], *dims[2:]], confidence)},
        {"time": np.arange(40) / 25, "space": ["x", "y"], "keypoints": ["head", "tail"], "individuals": list("abcde")},
        {"fps": 25, "time_unit": "seconds", "source_software": "DeepLabCut"},
    )
    found = drover.analyze(dataset).summary
    assert (found["data"]["animals"], found["data"]["observations"], found["data"]["length_unit"]) == (5, 199, "px")
    assert found["measures"]["speed"]["mean"] == pytest.approx(10, rel=0.01)


def test_a_question_names_a_key_and_no_flag():
    with pytest.raises(drover.Error) as asked:
        drover.inspect(walkers().drop(columns="t"))
    assert "{'import.columns': 'frame=rows'}" in str(asked.value)
    assert "--" not in str(asked.value)
