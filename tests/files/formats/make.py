"""Writes the binary fixtures in this folder, each with its format's own library.

All hold one made-up herd, the one in tests/analysis/formats_test.cpp. Needs Debian's python3-h5py, python3-openpyxl,
python3-netcdf4, python3-pandas, python3-scipy, python3-tables and python3-xarray.
"""

import datetime
import gzip
from pathlib import Path

import h5py
import numpy as np
import numpy.typing as npt
import openpyxl
import pandas as pd
import scipy.io
import xarray

HERE = Path(__file__).parent
FRAMES, ANIMALS = 6, 3
# In an image: (frame, animal, xy), with y down.
IMAGE: npt.NDArray[np.float64] = np.array(
    [[[100 + 40 * a + 8 * f, 300 + 30 * a - f * f] for a in range(ANIMALS)] for f in range(FRAMES)], dtype=float
)
GROUND = IMAGE * [1, -1]


def write_deeplabcut() -> None:
    columns = {
        ("made-up", str(a + 1), part, coordinate): values
        for a in range(ANIMALS)
        for part, shift, likelihood in (("nose", 2, 0.9), ("tail", -2, 0.9), ("ear", 50, 0.1))
        for coordinate, values in (("x", IMAGE[:, a, 0] + shift), ("y", IMAGE[:, a, 1]), ("likelihood", likelihood))
    }
    columns |= {("made-up", "single", "corner", coordinate): 1.0 for coordinate in ("x", "y", "likelihood")}
    frame = pd.DataFrame(columns).rename_axis(columns=["scorer", "individuals", "bodyparts", "coords"])
    for form in ("fixed", "table"):
        frame.to_hdf(
            HERE / f"deeplabcut-{form}.h5", "df_with_missing", format=form, mode="w", complevel=9 * (form == "table")
        )


def write_hdf5() -> None:
    with h5py.File(HERE / "sleap.h5", "w") as file:
        file["tracks"] = IMAGE[:, :, np.newaxis, :]
        file["tracks"].attrs["dims"] = '["frame", "track", "node", "xy"]'
        file["node_names"] = [b"body"]
    with h5py.File(HERE / "idtrackerai.h5", "w") as file:
        file["trajectories"] = IMAGE
        file.attrs["frames_per_second"] = 10
    with h5py.File(HERE / "array.h5", "w") as file:
        file["results/xy"] = GROUND.transpose(1, 2, 0)
    with h5py.File(HERE / "vast.h5", "w") as file:
        file.create_dataset("xy", (10**8, 10**4, 2), "f8", chunks=(10, 10, 2))


def write_movement() -> None:
    parts = IMAGE.transpose(0, 2, 1)[:, :, np.newaxis, :] + np.array([2, -2])[:, np.newaxis]
    names = {"space": ["x", "y"], "keypoints": ["nose", "tail"], "individuals": ["1", "2", "3"]}
    arrays = {
        "position": (("time", *names), parts),
        "confidence": (("time", "keypoints", "individuals"), np.ones((FRAMES, 2, ANIMALS))),
    }
    poses = xarray.Dataset(arrays, {"time": np.arange(FRAMES) / 10, **names}, {"fps": 10.0, "time_unit": "seconds"})
    poses.to_netcdf(HERE / "movement.nc")


def write_numpy() -> None:
    np.save(HERE / "array.npy", np.asfortranarray(GROUND.astype(">f4")))
    np.savez_compressed(HERE / "array.npz", positions=GROUND.transpose(2, 1, 0), weights=np.ones(3))
    np.save(HERE / "pickled.npy", np.array({"trajectories": GROUND}))
    scipy.io.savemat(HERE / "array.mat", {"xy": GROUND, "note": "made up"}, do_compression=True)
    (HERE / "trex").mkdir(exist_ok=True)
    for a in range(ANIMALS):
        centre = {"X#wcentroid": np.append(IMAGE[:, a, 0], np.inf), "Y#wcentroid": np.append(IMAGE[:, a, 1], np.inf)}
        frames = np.arange(FRAMES + 1)
        np.savez_compressed(HERE / "trex" / f"{a + 1}.npz", frame=frames, X=0 * frames, frame_rate=[10.0], **centre)


def write_tables() -> None:
    rows = [(f, a + 1, *GROUND[f, a]) for f in range(FRAMES) for a in range(ANIMALS)]
    text = "frame,id,x,y\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)
    (HERE / "long.csv.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
    (HERE / "mebibyte.gz").write_bytes(gzip.compress(b"0" * 2**20, mtime=0))
    book = openpyxl.Workbook()
    book.active.append(["Notes come first"])
    sheet = book.create_sheet("Tracks")
    sheet.append(["A made-up herd"])
    sheet.append([])
    sheet.append(["Date", "Time", None, "ID", "X", "Y"])
    for f, who, x, y in rows:
        moment = datetime.datetime(2024, 2, 29, 23, 59, 57) + datetime.timedelta(seconds=f)
        sheet.append([moment.date(), moment.time(), None, who, x, y])
    book.save(HERE / "long.xlsx")


if __name__ == "__main__":
    write_deeplabcut()
    write_hdf5()
    write_movement()
    write_numpy()
    write_tables()
