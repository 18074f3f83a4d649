"""The program and the public recordings, for the checks beside this file."""

import json
import subprocess
from pathlib import Path
from typing import Any

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
CASES = DATA.parent / "cases"
SHEEP = DATA / "sheep-drives" / "drives.csv"


class Drover:
    def __init__(self, build: Path, scratch: Path) -> None:
        self.program, self.scratch = build / "drover", scratch

    def __call__(self, out: str, *words: object) -> Any:
        command = [self.program, *words, "--json", "--figures", "none", "--out", self.scratch / out]
        return json.loads(subprocess.run([str(word) for word in command], capture_output=True, check=True).stdout)
