"""Runs the statistical tests with ten sets of seeds, and prints how near each check comes to its bounds.

A check is a VERIFY_WITHIN, or a macro made of it. Its margin is the distance from its value to the nearer bound. The
table gives the least margin, and the mean margin in standard deviations between the sets, thinnest first. Under about
3, a check will fail on some seed or processor: give its experiment more data or a stronger effect, and keep its bounds.
The exit status is 1 if any test fails with any set, or skips for want of data.
"""

import argparse
import math
import os
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

# The tests whose results depend on a seed, as SUITE or SUITE:FUNCTION:FUNCTION…
STATISTICAL = """
    base_test:ornsteinUhlenbeckKeepsUnitVarianceAndItsMemory
    field_test:nothingPassesABarrierAtAnySpeed:aRandomNeighbourIsAnyWithinReachAlike
    bodies_test games_test grazer_test herding_test learned_test look_ahead_test pasture_test
    drives_test sight_test
    published_test temperament_test vicsek_test
    calibrate_test checks_test compare_test drawn_path_test feedback_test groups_test guards_test law_test learn_test
    fit_test judge_test maps_test real_data_test linking_test network_test orientation_test real_fit_test real_herd_test
    video_test
    measure_test:everyObservationIsInOneCellAndMostAreShown
""".split()
# A line that runs more often than this in one test is one check, judged by its worst value.
MOST_CASES = 24


@dataclass(frozen=True)
class Reading:
    value: float
    low: float
    high: float
    passed: bool  # as Qt Test sees it, so also for an expected failure

    @property
    def margin(self) -> float:
        return -math.inf if math.isnan(self.value) else min(self.value - self.low, self.high - self.value)


Checks = dict[str, list[Reading]]


def readings_in(file: Path) -> dict[str, Reading]:
    """The checks of one run, by name."""
    lines: dict[tuple[str, str], list[Reading]] = defaultdict(list)
    for row in file.read_text(encoding="utf-8").splitlines():
        source, line, text, value, low, high, passed = row.split("\t")
        lines[f"{source}:{line}", text].append(Reading(float(value), float(low), float(high), passed == "1"))
    named = {}
    for (place, text), cases in lines.items():
        if 1 < len(cases) <= MOST_CASES:
            named.update({f"{place} #{number} {text}": case for number, case in enumerate(cases, 1)})
        else:
            named[f"{place} {text}"] = min(cases, key=lambda case: case.margin)
    return named


def run(program: Path, test: str, seed_set: int, checks: Checks) -> bool:
    """Adds one run's readings to `checks`, and says whether it passed."""
    with tempfile.NamedTemporaryFile() as log:
        environment = {**os.environ, "DROVER_SEED_SET": str(seed_set), "DROVER_MARGINS": log.name}
        result = subprocess.run(
            [str(program), *test.split(":")], env=environment, capture_output=True, text=True, check=False
        )
        for name, reading in readings_in(Path(log.name)).items():
            checks[name].append(reading)
    passed = result.returncode == 0 and not any(line.startswith("SKIP") for line in result.stdout.splitlines())
    if not passed:
        print(f"{test} fails with DROVER_SEED_SET={seed_set}:\n{result.stdout}{result.stderr}", file=sys.stderr)
    return passed


def deviations(readings: list[Reading]) -> float:
    """How many standard deviations the nearer bound is away; infinite if the seed makes no difference."""
    if any(reading.margin == -math.inf for reading in readings):
        return -math.inf
    sides = [[one.value - one.low for one in readings], [one.high - one.value for one in readings]]
    if all(0 < one.high - one.low < math.inf for one in readings):  # the tolerance itself may follow the seed
        sides = [[gap / (one.high - one.low) for gap, one in zip(gaps, readings, strict=False)] for gaps in sides]
    varying = [gaps for gaps in sides if all(map(math.isfinite, gaps)) and max(gaps) - min(gaps) > 1e-6]
    return min((statistics.mean(gaps) / statistics.stdev(gaps) for gaps in varying), default=math.inf)


def remark_on(readings: list[Reading]) -> str:
    if not all(reading.passed for reading in readings):
        return "FAILS"
    if all(reading.margin < 0 for reading in readings):
        return "known miss"
    return "thin" if deviations(readings) < 3 else ""


def print_table(checks: Checks) -> None:
    print(f"{'':10} {'s.d.':>6} {'margin':>9}  {'values':21} {'bounds at that margin':21} check")
    for name, readings in sorted(checks.items(), key=lambda check: deviations(check[1])):
        worst = min(readings, key=lambda reading: reading.margin)
        values = [reading.value for reading in readings]
        seen, bounds = f"{min(values):.4g} to {max(values):.4g}", f"{worst.low:.4g} to {worst.high:.4g}"
        margins = f"{deviations(readings):6.1f} {worst.margin:9.3g}"
        print(f"{remark_on(readings):10} {margins}  {seen:21} {bounds:21} {name[:100]}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("tests", nargs="*", metavar="SUITE[:FUNCTION…]", help="by default, every statistical test")
    parser.add_argument("--sets", type=int, default=10, help="how many sets of seeds")
    parser.add_argument("--first", type=int, default=0, help="the first set; ./dev test uses 0")
    arguments = parser.parse_intermixed_args()
    if arguments.sets < 1 or arguments.first < 0:
        parser.error("--sets must be at least 1, and --first at least 0")
    sources = Path(__file__).resolve().parent.parent.glob("*/*_test.cpp")
    folders = {source.stem: source.parent.name for source in sources if source.parent.name != "ui"}
    tests: list[str] = arguments.tests or STATISTICAL
    for test in tests:
        if test.split(":")[0] not in folders:
            parser.error(f"there is no suite {test.split(':')[0]}")
    checks: Checks = defaultdict(list)
    failures = 0
    for test in tests:
        program = arguments.build.resolve() / f"{folders[test.split(':')[0]]}_tests"
        print(test, file=sys.stderr)
        for seed_set in range(arguments.first, arguments.first + arguments.sets):
            failures += not run(program, test, seed_set, checks)
    print_table(checks)
    print(f"{len(checks)} checks with {arguments.sets} sets of seeds; {failures} runs failed.")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
