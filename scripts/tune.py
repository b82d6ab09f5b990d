#!/usr/bin/env python3
"""Measure a level set with the autoplayer, and print the figures as a Markdown table.

Each level is played on every seed twice: by the novice with the usual help, and at
full skill with none. The exit status is 1 if full skill ever fails to clear a level.
"""

import argparse
import json
import math
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass, fields
from pathlib import Path
from statistics import mean, median

STEPS_PER_SECOND = 120
PAR_ROUNDING = 5
DEBUG_BUILD = Path(__file__).resolve().parent.parent / "target" / "debug" / "carom"
HEADINGS = [
    "Level",
    "Median time",
    "Par",
    "Lives lost",
    "Longest lull",
    "Most balls",
    "Novice clears",
    "Full clears",
]


@dataclass(frozen=True)
class Run:
    """One line of `carom autoplay --json`."""

    level: int
    title: str
    cleared: bool
    steps: int
    lives_lost: int
    longest_lull_steps: int
    most_balls: int


def autoplay(command: list[str]) -> list[Run]:
    try:
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    except OSError as error:
        sys.exit(f"cannot run {command[0]}: {error.strerror}; try `cargo build` first")
    # An uncleared level also fails the command, but with nothing on standard error.
    if result.returncode != 0 and (result.stderr or not result.stdout):
        sys.exit(result.stderr.strip() or f"{command[0]} ended with status {result.returncode}")
    reports = map(json.loads, result.stdout.splitlines())
    return [Run(*(report[field.name] for field in fields(Run))) for report in reports]


def runs_by_level(command: list[str], seeds: int) -> dict[int, list[Run]]:
    levels: dict[int, list[Run]] = defaultdict(list)
    for seed in range(1, seeds + 1):
        for run in autoplay([*command, "--seed", str(seed)]):
            levels[run.level].append(run)
    return levels


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def times(runs: list[Run]) -> list[str]:
    """The median time of the runs that cleared, and the par that follows from it."""
    steps = [run.steps for run in runs if run.cleared]
    if not steps:
        return ["-", "-"]
    seconds = median(steps) / STEPS_PER_SECOND
    return [clock(seconds), clock(math.ceil(seconds / PAR_ROUNDING) * PAR_ROUNDING)]


def clears(runs: list[Run]) -> str:
    return f"{sum(run.cleared for run in runs)}/{len(runs)}"


def figures(novice: list[Run], full: list[Run]) -> list[str]:
    return [
        f"{novice[0].level}. {novice[0].title}",
        *times(novice),
        f"{mean(run.lives_lost for run in novice):.2f}",
        f"{median(run.longest_lull_steps for run in novice) / STEPS_PER_SECOND:.0f} s",
        f"{median(run.most_balls for run in novice):,.0f}",
        clears(novice),
        clears(full),
    ]


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", help="a level set (default: the mode's own)")
    parser.add_argument("--mode", default="campaign", help="the rules to play by")
    parser.add_argument("--level", type=int, help="measure only this level")
    parser.add_argument("--seeds", type=int, default=20, help="use seeds 1 to SEEDS (default: 20)")
    parser.add_argument("--carom", default=str(DEBUG_BUILD), help="the program to run")
    args = parser.parse_args()
    if args.seeds < 1:
        parser.error("--seeds must be at least 1")
    return args


def main() -> int:
    args = arguments()
    command = [args.carom, "autoplay", "--json", "--mode", args.mode]
    if args.file is not None:
        command.append(args.file)
    if args.level is not None:
        command += ["--level", str(args.level)]
    novice = runs_by_level([*command, "--skill", "novice"], args.seeds)
    full = runs_by_level([*command, "--no-assist"], args.seeds)

    rule = ["---"] + ["--:"] * (len(HEADINGS) - 1)
    for row in [HEADINGS, rule, *(figures(novice[level], full[level]) for level in novice)]:
        print(f"| {' | '.join(row)} |")
    return 0 if all(run.cleared for runs in full.values() for run in runs) else 1


if __name__ == "__main__":
    sys.exit(main())
