"""The functions give what the program gives."""

import _thread
import inspect
import json
import os
import pickle
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import drover
from drover import _stubs

ROOT = Path(__file__).resolve().parents[2]
SHORT = {"herd.count": 10, "run.steps": 60}
ENDLESS = {"run.steps": 10**8, "run.record_every": 0}


def program(*words):
    return json.loads(subprocess.run(["drover", *words, "--json"], capture_output=True, check=True).stdout)


def sets(settings):
    return [f"--set={key}={value}" for key, value in settings.items()]


@pytest.mark.parametrize(
    ("name", "words", "options", "settings"),
    [
        ("analyze", ["t.csv"], {}, {"analysis.cell": 2}),
        ("simulate", ["sheepdog"], {}, SHORT),
        ("simulate", ["pasture"], {"like": "t.csv"}, {}),
        ("compare", ["t.csv", "t.csv"], {}, {}),
        ("fit", ["t.csv"], {"hold_out": "2"}, {"calibrate.evaluations": 20}),
        ("learn", ["t.csv"], {"hold_out": "2"}, {}),
        ("calibrate", ["t.csv"], {"hold_out": "2"}, {"calibrate.evaluations": 20}),
        ("sweep", ["strategies"], {}, {**SHORT, "sweep.replicates": 1}),
        ("optimise", ["farm"], {}, {**SHORT, "optimise.runs": 40, "optimise.strategies": "straight"}),
    ],
)
def test_each_function_gives_the_numbers_of_its_command_and_writes_nothing(tracks, name, words, options, settings):
    tracks.to_csv("t.csv", index=False)
    result = getattr(drover, name)(*words, settings, **options)
    assert os.listdir() == ["t.csv"]
    flags = [f"--{flag.replace('_', '-')}={value}" for flag, value in options.items()]
    assert result.summary == program(name, *words, *flags, *sets(settings), "--out=out", "--figures=none")
    assert result.files == {path.name: path.read_bytes() for path in Path("out").glob("[!.]*.[ct]*")}
    assert result.tables


def test_every_command_is_a_function():
    listed = subprocess.run(["drover", "--help"], capture_output=True, text=True, check=True).stdout
    names = [line.split()[0] for line in listed.split("display:\n")[1].split("\n\n")[0].splitlines()]
    assert [name for name in names if not inspect.getdoc(getattr(drover, name, None)) or not hasattr(drover, name)] == [
        "reference"  # the help of the shell, which docstrings replace
    ]


def test_every_name_of_the_last_release_remains():
    (listed,) = (ROOT / "tests/files/releases").glob("*/python.txt")
    assert [name for name in listed.read_text(encoding="utf-8").split() if not hasattr(drover, name)] == []


def test_the_stubs_follow_the_commands():
    assert (ROOT / "app/python/drover/_commands.pyi").read_text(encoding="utf-8") == _stubs.stubs()


def test_a_table_in_any_form_gives_the_same_law(tracks):
    tracks.to_csv("t.csv", index=False)
    wanted = drover.analyze(Path("t.csv")).summary["law"]
    halves = [part.drop(columns="trial") for _, part in tracks.groupby("trial")]
    forms = [tracks, tracks.set_index(["frame", "id"]), tracks[::-1], tracks.to_records(index=False), halves]
    for form in [*forms, drover.convert(tracks)]:
        law = drover.analyze(form).summary["law"]
        assert (law["samples"], law["slope"]) == (wanted["samples"], pytest.approx(wanted["slope"]))


def test_an_array_is_frames_by_animals_by_coordinates(tracks):
    array = tracks[tracks.trial == 1][["x", "y"]].to_numpy().reshape(-1, 12, 2)
    back = drover.convert(array, {"import.fps": 10, "import.scale": 1}).tracks
    assert np.allclose(back.x, array[..., 0].ravel())
    masked = np.ma.masked_array(array)
    masked[:10, :3] = np.ma.masked
    assert drover.inspect(masked).summary["data"]["observations"] == len(back) - 30
    with pytest.raises(drover.UsageError, match="numpy.stack"):
        drover.inspect(list(array))


def test_settings_and_tables_may_be_laid_out_as_python_users_do(tracks):
    table = tracks[tracks.trial == 1].rename(columns={"x": "a", "y": "b"})
    table = table[["id", "a", "b"]].set_index(pd.to_datetime(table.t.to_numpy(), unit="s"))
    result = drover.convert(table, {"import": {"columns": {"x": "a", "y": "b"}, "fps": None}})
    assert result.tracks.t.max() == pytest.approx(tracks.t.max())
    assert pickle.loads(pickle.dumps(result)).tracks.equals(result.tracks)


@pytest.mark.parametrize("names", [("Dolly", "=1+1", "Žofie, the ewe"), ("001", "002", "010"), (1, 2, 30)])
def test_names_come_back_as_they_went_in(tracks, names):
    names = dict(enumerate(names, 1))
    back = drover.convert(tracks[tracks.id <= 3].assign(id=lambda table: table.id.map(names))).tracks
    assert set(back.id) == set(names.values())


def test_a_result_is_a_law_a_scenario_or_data_for_the_next(tracks):
    real = drover.analyze(tracks)
    run = drover.simulate("pasture", like=tracks, law=real)
    assert run.summary["feedback"]["target"]["slope"] == pytest.approx(real.summary["law"]["slope"], rel=1e-3)
    assert drover.compare(tracks, run).summary["distances"]["cohesion"] > 0
    first = drover.simulate({"herd": {"count": 5, "start": (20, 20)}, "run.steps": np.int64(9)})
    assert drover.simulate(first).summary["state_hash"] == first.summary["state_hash"]
    with pytest.raises(drover.UsageError, match="result of analyze has no tracks.csv"):
        drover.analyze(real)


def test_errors_and_warnings_are_those_of_the_program(tracks):
    with pytest.raises(drover.UsageError, match='no setting "herd.cuont".*herd.count'):
        drover.simulate("vicsek", {"herd.cuont": 5})
    with pytest.raises(drover.Error, match="no such file"):
        drover.analyze(os.fsdecode(b"absent\xff.csv"))
    with pytest.raises(drover.Error, match="^table.csv"):
        drover.analyze(pd.DataFrame({"weight": ["a", "b"]}))
    with pytest.raises(TypeError, match="cannot take"):
        drover.analyze(3)
    with pytest.warns(drover.ResultWarning) as caught:
        drover.inspect(tracks[["trial", "frame", "id", "x", "y"]])
    assert ("time_in_frames", __file__) in [(one.message.code, one.filename) for one in caught]


def test_out_writes_the_files(tracks):
    result = drover.analyze(tracks, out="real")
    assert json.loads(Path("real/summary.json").read_bytes()) == result.summary
    assert Path("real/bins.csv").read_bytes() == result.files["bins.csv"]


def test_a_saved_study_gives_the_same_law_in_the_program(tracks):
    result = drover.analyze(tracks, {"analysis.cell": 3})
    result.save("paper.drover")
    files = sorted(Path().rglob("*"))
    assert drover.run("paper.drover").summary["cell_law"] == result.summary["cell_law"]
    assert sorted(Path().rglob("*")) == files
    assert program("run", "paper.drover", "--figures=none")["cell_law"] == result.summary["cell_law"]


def test_a_result_shows_as_a_short_summary(tracks):
    result = drover.simulate({"run.steps": 3, "run.length_unit": "<b>"})
    assert "Cohesion" in repr(result) and len(repr(drover.analyze(tracks)).splitlines()) < 36
    assert "&lt;b&gt;" in result._repr_html_() and "<b>" not in result._repr_html_()


def test_render_writes_a_clip(tracks):
    drover.render(tracks[tracks.frame < 5], out="clip.mp4")
    assert Path("clip.mp4").read_bytes()[4:8] == b"ftyp"


def test_a_long_call_lets_other_threads_run_shows_progress_and_stops_at_ctrl_c():
    shown = threading.Event()
    threading.Thread(target=lambda: shown.wait() and _thread.interrupt_main(), daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        drover.simulate("vicsek", ENDLESS, progress=lambda activity, _: activity == "Simulating" and shown.set())
    assert drover.simulate("vicsek", SHORT).summary["outcome"]["steps"] == 60


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_no_qt_is_in_the_process():
    assert "libQt" not in Path("/proc/self/maps").read_text()
