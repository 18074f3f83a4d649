"""Every command in the README and the manual runs as it is written, on small stand-ins for the files that it names."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pandas as pd
import pytest

import drover

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
pytestmark = pytest.mark.filterwarnings("ignore::drover.ResultWarning")

# The program under its own name, told to spend little effort. The archive of the sheep is read as a table, and a
# folder of pictures as a clip. That clip is too short to fit a herd to, so a table stands in for it there.
SHIM = """#!/bin/bash
less=()
case $1 in
calibrate) less=(--set=calibrate.{evaluations=200,parameters=personal_space,replicates=3}) ;;
fit) less=(--set=calibrate.{evaluations=32,replicates=3}) ;;
optimise) less=(--set optimise.runs=20 --set optimise.strategies=straight --set optimise.most_dogs=1) ;;&
optimise) [[ $* == *run.steps* ]] || less+=(--set run.steps=200) ;;
sweep) less=(--set sweep.replicates=1) ;;
esac
[[ $* != track*--slurm* ]] || set -- "${@:1:$#-2}" # tests/slurm_test.sh submits these
[[ $* != *--slurm* ]] || less+=(--dry-run)
words=("${@/drives_data.mat/archive.csv}")
[[ $1 != fit && $* != *--like* && $* != *--beside* ]] || words=("${words[@]/flight.mp4/drives.csv}")
exec "$REAL_DROVER" "${words[@]/run.steps=6000/run.steps=200}" "${less[@]}"
"""


def blocks_in(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def commands_in(page):
    return "".join(blocks_in(page, "sh")).replace("\\\n", "").splitlines()


def prose_commands():
    prose = "".join(re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL) for page in PAGES)
    return sorted(set(re.findall(r"`(?:build/)?drover ([a-z][^`>]*)", prose)))


def run(command):
    done = subprocess.run(["bash", "-ec", command], capture_output=True, text=True, check=False)
    assert done.returncode == 0, f"{command}\n{done.stderr}"
    return done.stdout


@pytest.fixture(scope="module")
def stand_ins(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stand-ins")
    settings = {"herd.count": 10, "run.steps": 120}
    runs = {trial: drover.simulate("sheepdog", {**settings, "run.seed": trial}) for trial in range(1, 6)}
    drives = [done.tracks.assign(trial=trial) for trial, done in runs.items()]
    for name in ("drives.csv", "archive.csv"):
        pd.concat(drives).to_csv(folder / name, index=False)
    for name in ("herd.csv", "study.drover"):
        shutil.copy(ROOT / "tests/files/0.1.0" / name, folder)
    (folder / "study.drover").rename(folder / "paper.drover")
    shutil.copy(ROOT / "tests/files/simulated-flight.mp4", folder / "flight.mp4")
    for condition in ("calm", "dog"):
        (folder / condition).mkdir()
        shutil.copy(folder / "flight.mp4", folder / condition)
    (folder / "marked").mkdir()
    # One white oval on green.
    oval = [(x - 48) ** 2 / 81 + (y - 48) ** 2 / 16 < 1 for y in range(96) for x in range(96)]
    pixels = b"".join(b"\xe6\xe6\xe6" if inside else b"\x64\x7d\x3c" for inside in oval)
    (folder / "marked/a.ppm").write_bytes(b"P6 96 96 255\n" + pixels)
    (folder / "marked/a.txt").write_text("0 0.5 0.5 0.19 0.08\n", encoding="utf-8")
    herd = drives[0][drives[0].role == "sheep"]
    herd[["t", "id"]].assign(lon=14 + herd.x / 70_000, lat=51 + herd.y / 111_000).to_csv(folder / "collars.csv")
    ring = [[13.998, 50.998], [14.003, 50.998], [14.003, 51.003], [13.998, 51.003], [13.998, 50.998]]
    (folder / "fence.geojson").write_text(f'{{"type": "Polygon", "coordinates": [{ring}]}}', encoding="utf-8")
    (folder / "big.toml").write_text(blocks_in(ROOT / "docs/sweeps.md", "toml")[0], encoding="utf-8")
    (folder / "build").mkdir()
    (folder / "build/drover").write_text(SHIM, encoding="utf-8")
    (folder / "build/drover").chmod(0o755)
    return folder


@pytest.fixture
def as_a_reader(in_scratch, stand_ins, monkeypatch):
    shutil.copytree(stand_ins, ".", dirs_exist_ok=True)
    monkeypatch.setenv("REAL_DROVER", shutil.which("drover"))
    monkeypatch.setenv("PATH", str(Path("build").resolve()), prepend=os.pathsep)


@pytest.mark.parametrize("page", [page for page in PAGES if commands_in(page)], ids=lambda page: page.name)
def test_the_commands_of_a_page_run_in_their_order(page, as_a_reader):
    for command in commands_in(page):
        if command.startswith("./dev "):  # this test is itself run by one of them
            assert f"\n  {command.split()[1]} " in run(f"{ROOT}/dev help")
        else:
            run(command)
    text = page.read_text(encoding="utf-8")
    for promised in re.findall(r"`((?:law|fitted|best)/[a-z_]+\.(?:png|txt))`", text):
        assert Path(promised).exists()


def test_the_flags_for_training_exist():
    """Training needs PyTorch, so it is not run."""
    script = (ROOT / "resources/detector/train.py").read_text(encoding="utf-8")
    commands = [line for line in commands_in(ROOT / "resources/detector/README.md") if "train.py" in line]
    assert commands
    assert all(f'add_argument("{flag}"' in script for flag in re.findall(r"--[a-z0-9-]+", " ".join(commands)))


def test_the_commands_within_sentences_run(as_a_reader):
    assert prose_commands()
    for words in prose_commands():
        run(f"drover {words}" if words.startswith(("list", "reference")) else f"$REAL_DROVER {words} --help")


def test_every_link_leads_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            linked = page.parent / target if target else page
            assert linked.exists(), f"{page.name}: {target}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
                assert anchor in anchors, f"{page.name}: {target}#{anchor}"
