# Written by `python -m drover._stubs`.
from ._inputs import Data, File, Path, Paths, Settings, Source
from ._progress import Progress
from ._result import Result

def demo(
    settings: Settings | None = None,
    *,
    out: Path | None = None,
    figures: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Result:
    """The whole loop on a built-in, simulated sample: analyze it, then simulate under its law."""

def inspect(
    data: Data,
    settings: Settings | None = None,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Result:
    """Say what was read, and what was left out and why."""

def convert(
    data: Data,
    settings: Settings | None = None,
    *,
    out: Path | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Result:
    """Write a recording as Drover's own tracks table, or as GeoJSON if --out ends in .geojson."""

def analyze(
    data: Data,
    settings: Settings | None = None,
    *,
    out: Path | None = None,
    figures: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Result:
    """Map a recording's orientation deviation, fit it against density, and measure the herd."""

def simulate(
    scenario: File,
    settings: Settings | None = None,
    *,
    law: File | None = None,
    like: Data | None = None,
    out: Path | None = None,
    figures: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Result:
    """Run a scenario, under a law if one is given, and measure what it did."""

def track(
    video: Paths,
    settings: Settings | None = None,
    *,
    flow: bool | None = None,
    detect_only: bool | None = None,
    shard: Path | None = None,
    out: Path | None = None,
    figures: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Result:
    """Turn overhead footage into tracks, with the camera's motion taken out. It resumes when started again."""

def teach(
    folder: Path,
    settings: Settings | None = None,
    *,
    out: Path | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Result:
    """Teach the detector your animals from a few marked pictures. video.model takes the file."""

def compare(
    real: Source,
    simulated: Source,
    settings: Settings | None = None,
    *,
    out: Path | None = None,
    figures: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Result:
    """Measure two sets of tracks alike, and say how far apart they are."""

def fit(
    data: Data,
    settings: Settings | None = None,
    *,
    method: Path | None = None,
    scenario: File | None = None,
    hold_out: object | None = None,
    out: Path | None = None,
    figures: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Result:
    """Fit a herd by the methods that suit the recording, judge them alike, and keep the best."""

def learn(
    data: Data,
    settings: Settings | None = None,
    *,
    hold_out: object | None = None,
    out: Path | None = None,
    figures: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Result:
    """Fit by one method: learn how a herd of any species, and its dog, move."""

def calibrate(
    data: Data,
    settings: Settings | None = None,
    *,
    scenario: File | None = None,
    hold_out: object | None = None,
    out: Path | None = None,
    figures: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Result:
    """Fit by one method: find the numbers of a herd model, with intervals."""

def sweep(
    sweep: File,
    settings: Settings | None = None,
    *,
    dry_run: bool | None = None,
    shard: Path | None = None,
    out: Path | None = None,
    figures: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Result:
    """Run a scenario many times with other settings and seeds. It resumes when started again."""

def optimise(
    scenario: File,
    settings: Settings | None = None,
    *,
    out: Path | None = None,
    figures: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Result:
    """Find the best strategy, its settings and the number of dogs. It resumes when started again."""

def run(
    study: Path,
    settings: Settings | None = None,
    *,
    relink: Path | None = None,
    bundle: Path | None = None,
    out: Path | None = None,
    figures: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Result:
    """Rebuild every result of a saved study, with a report."""

def list(
    topic: Path | None = None,
    settings: Settings | None = None,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Result:
    """What exists, with keys, units, ranges and defaults."""
