"""Counts the firm laws found in made-up herds that have none, under faults of tracking at several strengths.

usage: false_laws.py BUILD_FOLDER [KIND …]

The herds come from cases/false_laws.py beside the real recordings. Without it, this check is skipped.
"""

import json
import runpy
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

MAKER = Path(__file__).resolve().parents[3] / "shared" / "cases" / "false_laws.py"
SEEDS = range(1, 21)
STRENGTHS: dict[str, list[dict[str, float]]] = {
    "walk": [{}],
    "swaps": [{}, {"reach": 0.3}, {"reach": 1.5, "per_second": 1}, {"per_second": 0.02}],
    "slow_core": [{}, {"jitter": 0.02}, {"jitter": 0.05}, {"jitter": 0.25}],
    "tilted": [{}, {"degrees": 25}, {"degrees": 60}],
    "individuals": [{}, {"differences": 0.6}],
    "true_law": [{}, {"jitter": 0.05}, {"slope": 15}],
}


def verdict_of(build: Path, table: Path) -> str:
    command = [str(build / "drover"), "analyze", str(table), "--json", "--figures", "none"]
    command += ["--set", "analysis.checks=never", "--out", str(table.parent / "out")]
    law = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["law"]
    if law["verdict"] == "none":
        return "no effect"
    return "provisional" if law["provisional"] else "firm"


def main(build: Path, kinds: list[str]) -> int:
    if not MAKER.exists():
        print(f"Skipped, as there is no {MAKER}.")
        return 0
    table_of = runpy.run_path(str(MAKER))["table"]
    passed = True
    for kind in kinds or STRENGTHS:
        for options in STRENGTHS[kind]:
            verdicts: Counter[str] = Counter()
            for seed in SEEDS:
                with tempfile.TemporaryDirectory() as folder:
                    table_of(kind, seed, **options).to_csv(Path(folder) / "herd.csv", index=False)
                    verdicts[verdict_of(build, Path(folder) / "herd.csv")] += 1
            holds = verdicts["firm"] >= 16 if kind == "true_law" else verdicts["firm"] <= 2
            passed = passed and holds
            print(f"{kind} {options or ''}: {dict(verdicts)}{'' if holds else ' MISSED'}", flush=True)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
