#!/usr/bin/env python3
"""Plays Endless in the real window, game after game, and prints its resident memory as it goes.

Usage: scripts/memory.py PATH_TO_CAROM [MINUTES]
"""

import json
import random
import sys
import tempfile
import time
from pathlib import Path

from desktop import Window, desktop

SETTINGS = "version = 1\nwindow = [640, 480]\nquality = 'medium'\ndifficulty = 'kids'\nwide_paddle = true\n"


def megabytes(window: Window) -> str:
    """The pages of libraries come and go as the system likes, so a leak shows best without them."""
    resident, shared = window.megabytes()
    return f"{resident:.1f} MB, or {resident - shared:.1f} without shared pages"


def main(carom: str, minutes: str = "60") -> None:
    rng = random.Random(1)
    with desktop(), tempfile.TemporaryDirectory() as folder:
        data = Path(folder)
        (data / "settings.toml").write_text(SETTINGS)
        with Window(carom, "play", "--mode", "endless", "--data-dir", data) as window:
            start = time.monotonic()
            for minute in range(1, int(minutes) + 1):
                while time.monotonic() < start + 60 * minute:
                    window.hold(rng.choice(["Left", "Right"]), 0.3)
                    # Enter takes the name on a score table, and then plays again.
                    window.keys("Return" if rng.random() < 0.1 else "space")
                print(f"Minute {minute}: {megabytes(window)}", flush=True)
            window.quit()
        logbook = data / "logbook.json"
        print(json.loads(logbook.read_text())["lifetime"] if logbook.exists() else "No level ended")


if __name__ == "__main__":
    main(*sys.argv[1:])
