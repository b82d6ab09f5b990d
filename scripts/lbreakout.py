#!/usr/bin/env python3
"""Checks Carom against the level sets of Debian's lbreakouthd-data and lbreakout2-data."""

import argparse
import json
import statistics
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

HD_SETS = Path("/usr/share/games/lbreakouthd/levels")
OLD_SETS = Path("/usr/share/games/lbreakout2/levels")
EXPECTED = {"sets": 135, "levels": 3420, "bricks": 456_350, "must break": 368_720}
STEPS_PER_SECOND = 120
LAST_BRICKS_SECONDS = 20

# Each trial's flags, and the share of levels that it must clear.
TRIALS: dict[str, tuple[list[str], float]] = {
    "assisted": ([], 0.995),
    "unassisted": (["--no-assist"], 0.80),
    "human": (["--skill", "human"], 0.0),
}

Report = dict[str, Any]


def sets_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        sys.exit(f"{folder} is missing: install lbreakouthd-data and lbreakout2-data")
    return sorted(path for path in folder.iterdir() if path.is_file())


def ask(carom: Path, arguments: Sequence[str | Path]) -> list[Report]:
    """Runs Carom. Exit code 1 is left to the reports, unless it found a bug."""
    done = subprocess.run(
        [carom, *arguments, "--json"], capture_output=True, text=True, check=False
    )
    if done.returncode not in (0, 1) or "a bug in Carom" in done.stderr:
        sys.exit(f"{arguments[0]} {arguments[1]}: {done.stderr}")
    return [json.loads(line) for line in done.stdout.splitlines()]


def count(carom: Path, folder: Path) -> dict[str, int]:
    reports = ask(carom, ["check", *sets_in(folder)])
    if errors := [report["error"] for report in reports if "error" in report]:
        sys.exit("\n".join(errors))
    levels = [level for report in reports for level in report["levels"]]
    counts = {
        "sets": len(reports),
        "levels": len(levels),
        "bricks": sum(level["bricks"] for level in levels),
        "must break": sum(level["must_break"] for level in levels),
    }
    print(f"{folder}:", ", ".join(f"{number:,} {what}" for what, number in counts.items()))
    return counts


def play(carom: Path, flags: list[str]) -> Iterator[Report]:
    for path in sets_in(HD_SETS):
        for report in ask(carom, ["autoplay", path, *flags]):
            if not report["cleared"]:
                print(
                    f"  not cleared: {path.name} {report['level']}, after "
                    f"{report['steps'] // STEPS_PER_SECOND} s and {report['lives_lost']} lives",
                    flush=True,
                )
            yield report


def meets_target(carom: Path, trial: str) -> bool:
    flags, target = TRIALS[trial]
    reports = list(play(carom, flags))
    cleared = [report for report in reports if report["cleared"]]
    share = len(cleared) / EXPECTED["levels"]
    ends = sorted(report["last_bricks_steps"] / STEPS_PER_SECOND for report in cleared)
    slow = sum(seconds >= LAST_BRICKS_SECONDS for seconds in ends)
    print(
        f"{trial}: {len(cleared):,} of {len(reports):,} cleared ({share:.2%}). Last three bricks: "
        f"median {statistics.median(ends):.1f} s, longest {ends[-1]:.1f} s, "
        f"{slow} at {LAST_BRICKS_SECONDS} s or more",
        flush=True,
    )
    return share >= target


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--carom", type=Path, default=Path("target/release/carom"), help="the program"
    )
    parser.add_argument(
        "--autoplay", nargs="+", choices=TRIALS, default=[], help="play every level too"
    )
    options = parser.parse_args()
    if not options.carom.is_file():
        sys.exit(f"{options.carom} is missing: build it, or name another with --carom")
    carom = options.carom.resolve()

    if count(carom, HD_SETS) != EXPECTED:
        sys.exit(f"expected {EXPECTED}")
    count(carom, OLD_SETS)
    if missed := [trial for trial in options.autoplay if not meets_target(carom, trial)]:
        sys.exit(f"below the target: {', '.join(missed)}")


if __name__ == "__main__":
    main()
