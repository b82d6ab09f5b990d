#!/usr/bin/env python3
"""Sends random keys, clicks, resizes and focus changes to the real window.

Usage: scripts/monkey.py PATH_TO_CAROM [SECONDS] [SEED]
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from desktop import Argument, Window, desktop, output

KEYS = (
    "Return Return Return Up Down Down Down Left Right Escape space space Tab Delete BackSpace Prior Next Home End "
    "F2 F3 F5 F6 F7 a b d e f g h i l m n p r s w x 1 comma period eacute shift+Right shift+Down "
    "ctrl+a ctrl+c ctrl+v ctrl+x ctrl+z ctrl+y ctrl+s ctrl+e"
).split()
SIZES = [(1, 1), (1, 700), (900, 1), (37, 23), (320, 240), (640, 480), (640, 480), (500, 900), (1280, 720), (800, 600)]
STARTS: list[list[str]] = [[], ["edit"], ["play"], ["play", "--mode", "swarm"], ["play", "--mode", "classic"], ["play", "--level", "10"]]


def poke(window: Window, rng: random.Random) -> None:
    def point() -> list[Argument]:
        size = dict(line.split("=") for line in output("xdotool", "getwindowgeometry", "--shell", window.id).split())
        return ["mousemove", "--window", window.id, rng.randrange(int(size["WIDTH"])), rng.randrange(int(size["HEIGHT"]))]

    roll = rng.random()
    if roll < 0.6:
        output("xdotool", "key", "--delay", 25, *rng.choices(KEYS, k=4))
    elif roll < 0.68:
        window.hold(rng.choice(["Left", "Right", "r"]), 0.3)
    elif roll < 0.86:
        output("xdotool", *point(), "click", rng.choice([1, 1, 1, 2, 3, 4, 5]))
    elif roll < 0.93:
        output("xdotool", *point(), "mousedown", 1, *point(), "mouseup", 1)
    elif roll < 0.98:
        output("xdotool", "windowsize", window.id, *rng.choice(SIZES), "windowmove", window.id, 0, 0, "sleep", "0.1")
    else:
        output("xdotool", "windowminimize", window.id, "sleep", "0.2", "windowactivate", window.id, "sleep", "0.2")


def main(carom: str, seconds: str = "600", seed: str = "1") -> None:
    rng, end = random.Random(seed), time.monotonic() + float(seconds)
    carom = os.path.abspath(carom)
    pokes = launches = 0
    with desktop(), tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        while time.monotonic() < end:
            with Window(carom, *STARTS[launches % len(STARTS)], "--data-dir", folder) as window:
                launches += 1
                until = min(end, time.monotonic() + 40)
                try:
                    while time.monotonic() < until and window.process.poll() is None:
                        poke(window, rng)
                        pokes += 1
                    # A game that still quits on request is not stuck.
                    output("xdotool", "windowactivate", window.id, "sleep", "0.5", "key", "ctrl+q")
                except subprocess.CalledProcessError:
                    pass  # The window is gone. Its exit code tells whether Quit was picked.
                assert window.process.wait(30) == 0, f"launch {launches} ended badly"
        files = [path for path in Path(folder).rglob("*") if path.is_file()]
        assert not [path for path in files if ".kept-" in path.name or path.name.startswith(".carom-")], "a file was damaged"
        for path in files:
            if path.suffix == ".carom":
                output(carom, "replay", path, "--verify")
            elif path.parent.name == "levels":
                output(carom, "check", path)
    print(f"{pokes} pokes in {launches} launches: no panic, no hang, and {len(files)} files whole")


main(*sys.argv[1:])
