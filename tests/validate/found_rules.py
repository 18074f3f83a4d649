"""Sets the rules that `learn` finds against the true ones, in ten seeds of each made-up herd.

usage: found_rules.py BUILD_FOLDER [HERD …]

The herds come from the folder `cases` beside the real recordings. Without it, this check fails.
"""

import runpy
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
from _program import CASES, Drover

SEEDS = range(1, 11)
TRUE_RULES: dict[str, set[str]] = {
    **{herd: set() for herd in ("free", "tank", "water", "trail", "cue", "stopgo")},
    **{herd: {"alignment"} for herd in ("copy", "allalign", "nearest")},
    **{herd: {"attraction"} for herd in ("attract", "burst")},
    "zones": {"attraction", "alignment"},
}
PARTS = {"attraction": {"centre", "ahead"}, "alignment": {"ahead"}}  # that a true rule may also show as
ALONE = {"own_motion", "walls"}


def main(build: Path, herds: list[str]) -> int:
    if not CASES.exists():
        print(f"MISSED, as there is no {CASES}.")
        return 1
    maker = runpy.run_path(str(CASES / "known_rules.py"))
    passed = True
    for herd in herds or TRUE_RULES:
        true = TRUE_RULES[herd]
        right = 0
        found: Counter[str] = Counter()
        for seed in SEEDS:
            frames = maker[herd](np.random.default_rng(seed))
            positions = [next(frames) for _ in range(maker["WARM"] + maker["STEPS"])][maker["WARM"] :]
            with tempfile.TemporaryDirectory() as folder:
                maker["write_tracks"](table := Path(folder) / "herd.csv", positions, maker["DT"])
                quick = ["--set", "learn.judge=false", "--set", "learn.adjust=false"]
                learning = Drover(build, Path(folder))("out", "learn", table, *quick)["learning"]
            supported = {term["term"]: term["sign"] for term in learning["terms"] if term["supported"]}
            right += true <= set(supported) <= true.union(ALONE, *(PARTS[rule] for rule in true))
            found.update(f"{term} {sign}".strip() for term, sign in supported.items() if term not in ALONE)
            if heeded := learning["neighbours"]:
                found[f"by {heeded['best'] or 'no clear kind'} {heeded['counts'] or ''}".strip()] += 1
        passed = passed and right >= 9
        print(f"{herd}: {right} of {len(SEEDS)} right{'' if right >= 9 else ' MISSED'}; {dict(found)}", flush=True)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
