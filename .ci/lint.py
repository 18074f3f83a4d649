"""Checks that includes run one way and that each file compiles on its own, and runs clang-tidy on every C++ file.

usage: lint.py BUILD_FOLDER [--all]

Parsing library headers is slow, so each folder is checked as one translation unit. Names in
anonymous namespaces must therefore differ within a folder. A folder that passed is checked again only when it, a
header that it includes, its flags or the configuration has changed. So is a file that compiled on its own, but
without --all a run takes only the most recently changed files, whatever has passed before on this machine.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TIDY = "clang-tidy-22"  # the first that skips library headers, which makes it three times as fast
MOST_ALONE = 20  # each takes some seconds
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "drover-lint"

# A folder may include itself and those before it.
FOLDERS = """
    core/base core/space core/geo core/tracks core/world core/network core/herds core/dogs core/sim
    analysis/recording analysis/import/containers analysis/import/tables analysis/import/formats analysis/import
    analysis/clean analysis/video/detectors analysis/video analysis/video/teaching
    analysis/measure analysis/law analysis/maps analysis/states analysis/run analysis/compare analysis/groups
    analysis/evidence analysis/learn
    analysis/calibrate analysis/sweep analysis/optimise analysis/figures analysis/study analysis/fit analysis/stages
    ui/document ui/figures ui/controls ui/field ui/panes ui/window app/commands app/python app
""".split()


def includes_of(file: Path) -> list[Path]:
    names = re.findall(r'^#include "([^"]+\.h)"', file.read_text(encoding="utf-8"), re.MULTILINE)
    return [ROOT / name for name in names]


def folder_of(file: Path) -> str:
    return file.parent.relative_to(ROOT).as_posix()


def backward_includes() -> list[str]:
    faults = []
    for layer in ("core", "analysis", "ui", "app"):
        for file in sorted(path for path in (ROOT / layer).rglob("*") if path.suffix in (".h", ".cpp")):
            if folder_of(file) not in FOLDERS:
                faults.append(f"{folder_of(file)} has no place in the order of folders in .ci/lint.py")
                continue
            allowed = FOLDERS[: FOLDERS.index(folder_of(file)) + 1]
            faults += [
                f"{file} may not include {header}" for header in includes_of(file) if folder_of(header) not in allowed
            ]
    return faults


def twice_defined() -> list[str]:
    """The linker would silently take the members of one such type for those of the other."""
    homes: dict[str, Path] = {}
    faults = []
    for file in sorted(path for layer in ("core", "analysis", "ui", "app") for path in (ROOT / layer).rglob("*.h")):
        text = file.read_text(encoding="utf-8")
        for name in re.findall(r"^(?:struct|class|enum class) (\w+) (?:final )?[:{]", text, re.MULTILINE):
            if homes.setdefault(name, file) != file:
                faults.append(f"{file} and {homes[name]} both define {name}")
    return faults


def with_headers(files: list[Path]) -> list[Path]:
    seen, waiting = set(files), list(files)
    while waiting:
        new = set(includes_of(waiting.pop())) - seen
        seen |= new
        waiting += new
    return sorted(seen)


def flags_of(command: str) -> list[str]:
    """The compiler's flags, without its input, its output and GCC's precompiled header."""
    flags, words = [], iter(shlex.split(command)[1:])
    for word in words:
        if word in ("-o", "-c", "-include"):
            next(words)
        elif word.startswith(("-I", "-isystem", "-D", "-std", "-fPI")) or not word.startswith("-"):
            flags.append(word.replace("-I", "-isystem", 1) if word.startswith("-I") and "autogen" in word else word)
    return flags


def tidy(folder: str, files: list[Path], flags: list[str], build: Path, version: bytes) -> str:
    """What clang-tidy objects to; empty if the folder passes."""
    digest = hashlib.sha256(version + " ".join(flags).replace(str(ROOT), "").encode())
    for file in [ROOT / ".clang-tidy", *with_headers(files)]:
        digest.update(file.read_bytes())
    stamp = PASSED / digest.hexdigest()
    if stamp.exists():
        return ""
    unit = build / "lint" / (folder.replace("/", "_") + ".cpp")
    unit.write_text("".join(f'#include "{file}" // NOLINT\n' for file in files), encoding="utf-8")
    own_files = f"^{re.escape(str(ROOT))}/(app|core|analysis|ui|tests)/"
    command = [
        TIDY,
        "--quiet",
        f"--config-file={ROOT / '.clang-tidy'}",
        f"--header-filter={own_files}",
        str(unit),
        "--",
    ]
    result = subprocess.run(command + flags, capture_output=True, text=True, check=False)
    print(f"clang-tidy {folder}: {'ok' if result.returncode == 0 else 'failed'}\n{result.stdout}".strip(), flush=True)
    if result.returncode != 0:
        return f"clang-tidy failed in {folder}. {'' if result.stdout else result.stderr}"
    stamp.touch()
    return ""


def stamp_of(file: Path, flags: list[str]) -> Path:
    """It exists if the file, as it is now, has compiled on its own."""
    digest = hashlib.sha256(b"alone " + " ".join(flags).replace(str(ROOT), "").encode())
    for part in with_headers([file]):
        digest.update(part.read_bytes())
    return PASSED / digest.hexdigest()


def newest_first(files: list[Path]) -> list[Path]:
    """By their last commit, with changes that are not committed before all."""

    def named_by(*command: str) -> list[Path]:
        names = subprocess.run(["git", *command], cwd=ROOT, capture_output=True, text=True, check=False).stdout
        return [ROOT / name for name in names.split()]

    changed = named_by("diff", "--name-only", "HEAD") + named_by("log", "--name-only", "--format=")
    ages = {file: age for age, file in enumerate(dict.fromkeys(changed))}
    return sorted(files, key=lambda file: ages.get(file, -1))


def compiles_alone(file: Path, flags: list[str]) -> str:
    """The compiler's objection to a file without its folder and the precompiled headers; empty if it has none."""
    stamp = stamp_of(file, flags)
    command = ["c++", "-fsyntax-only", "-w", "-fmax-errors=3", "-x", "c++", str(file), *flags]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        return f"{file} does not compile on its own:\n{result.stderr}"
    stamp.touch()
    return ""


def lone_files(sources: dict[str, list[Path]]) -> list[Path]:
    """Each source of the product, and each header that is not the first that its own source includes."""
    files = [file for folder in FOLDERS for file in sources[folder]]
    covered = {includes_of(file)[0] for file in files if includes_of(file)}
    return files + [file for folder in FOLDERS for file in sorted((ROOT / folder).glob("*.h")) if file not in covered]


def other_builds_fail(build: Path) -> list[str]:
    """All but ui and the program must configure without Qt, and vector code must compile without optimisation."""
    folder = str(build / "lint" / "no-qt")
    configure = ["cmake", "-S", str(ROOT), "-B", folder, "-G", "Ninja", "-DDROVER_GUI=OFF", "-DCMAKE_BUILD_TYPE=Debug"]
    steps = {
        "core and analysis need Qt": [*configure, "-DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON"],
        "A Debug build fails": ["ninja", "-C", folder, f"{ROOT}/core/herds/vicsek_lanes.cpp^"],
    }
    for fault, command in steps.items():
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        if result.returncode != 0:
            return [f"{fault}:\n{result.stdout}{result.stderr}"]
    return []


def own_sources_in(compiled: Path, build: Path) -> list[Path]:
    """The file itself, or those that a unity build gathers in it."""
    gathered = (
        re.findall(r'^#include "(.+\.cpp)"', compiled.read_text(encoding="utf-8"), re.MULTILINE)
        if "Unity" in compiled.parts
        else [compiled]
    )
    return [Path(file).resolve() for file in gathered if build not in Path(file).resolve().parents]


def main(build: Path, every_file: bool) -> int:
    sources: dict[str, list[Path]] = {}
    flags: dict[str, list[str]] = {}
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        for file in own_sources_in(Path(entry["file"]).resolve(), build):
            # Every fuzz target defines the same entry point, so each is a unit of its own.
            unit = f"tests/fuzz/{file.stem}" if folder_of(file) == "tests/fuzz" else folder_of(file)
            if file not in sources.setdefault(unit, []):
                sources[unit].append(file)
                flags[unit] = [*flags_of(entry["command"]), "-DHWY_COMPILE_ONLY_STATIC"]
    for folder in (PASSED, build / "lint"):
        folder.mkdir(parents=True, exist_ok=True)
    version = subprocess.run([TIDY, "--version"], capture_output=True, check=True).stdout
    lone = newest_first(lone_files(sources))[: None if every_file else MOST_ALONE]
    lone = [file for file in lone if not stamp_of(file, flags[folder_of(file)]).exists()]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        reports = pool.map(lambda folder: tidy(folder, sorted(sources[folder]), flags[folder], build, version), sources)
        alone = pool.map(lambda file: compiles_alone(file, flags[folder_of(file)]), lone)
        faults = backward_includes() + twice_defined() + other_builds_fail(build)
        faults += [report for report in (*reports, *alone) if report]
    print("\n".join(faults) if faults else f"Lint passed in {len(sources)} folders.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), "--all" in sys.argv))
