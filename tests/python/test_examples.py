"""The examples and the manual's Python run as they stand."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).resolve().parents[2] / "docs"


@pytest.fixture(autouse=True)
def drives(in_scratch, tracks):
    tracks.to_csv("drives.csv", index=False)


def output_of(*words):
    done = subprocess.run([sys.executable, *words], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_table_becomes_a_law_and_a_plot():
    assert "Law" in output_of(DOCS / "examples/law_from_a_table.py", "drives.csv", "law.png")
    assert Path("law.png").read_bytes().startswith(b"\x89PNG")


def test_an_own_model_is_ranked_against_built_in_ones():
    output = output_of(DOCS / "examples/own_model.py", "drives.csv", "20")
    assert all(name in output for name in ("huddle", "pasture", "vicsek", "herd.gather"))


def test_an_own_strategy_is_tried_on_the_farm():
    output = output_of(DOCS / "examples/own_strategy.py", "1")
    assert "tail_ender" in output and "2 of 2" in output


def test_the_python_of_the_manual_runs():
    blocks = re.findall(r"```python\n(.*?)```", (DOCS / "python.md").read_text(encoding="utf-8"), re.DOTALL)
    assert blocks
    output_of("-c", "\n".join(blocks))
