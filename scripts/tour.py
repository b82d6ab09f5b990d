#!/usr/bin/env python3
"""Drives the real window with real keys, as a new user would: scripts/tour.py PATH_TO_CAROM"""

import json
import signal
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from desktop import Window, desktop, output, until

CAROM = Path(sys.argv[1]).resolve()
# A strip through the paddle, in a window of 1280 x 720.
PADDLE_ROW = "790x1+95+637"
# Where the editor says "cleared in 0:20", which is further right than "Proving" or "Not proven" reach.
VERDICT = "25x16+1170+610"


def verify(record: Path) -> Any:
    return json.loads(output(CAROM, "replay", record, "--verify", "--json"))


def saves(data: Path) -> list[Any]:
    return [json.loads(line) for line in output(CAROM, "saves", "--json", "--data-dir", data).splitlines()]


def stored(path: Path) -> Any:
    return json.loads(path.read_text()) if path.exists() else None


def paddle(window: Window) -> float:
    xs = until("the paddle", lambda: window.bright_pixels(PADDLE_ROW))
    return sum(xs) / len(xs)


def wall(data: Path, levels: int = 1) -> Path:
    """A set whose first serve cannot miss."""
    path = data / "wall.toml"
    path.write_text("version = 1\n" + levels * ("[[level]]\nbricks = '''\n" + ".\n" * 15 + "rrrrrrrrrrrrrr\n" * 3 + "'''\n"))
    return path


def serves_moves_breaks_a_brick_and_quits(data: Path) -> None:
    record = data / "run.carom"
    with Window(CAROM, "play", wall(data), "--record", record, "--data-dir", data) as window:
        start = paddle(window)
        window.hold("Left", 0.3)
        until("the paddle to go left", lambda: paddle(window) < start - 40)
        window.hold("d", 1.5)
        until("the paddle to go right", lambda: paddle(window) > start + 200)
        window.keys("space")
        time.sleep(2)
        window.quit()
    assert verify(record)["score"] >= 100


def closing_a_paused_window_writes_the_record_and_the_save(data: Path) -> None:
    record = data / "run.carom"
    with Window(CAROM, "play", "--record", record, "--data-dir", data) as window:
        window.keys("space", "p")
        time.sleep(2)
        window.keys("alt+F4")
        assert window.process.wait(30) == 0
    assert verify(record)["steps"] > 0 and [save["hash"] for save in saves(data)] == [verify(record)["hash"]]


def a_signal_ends_a_sleeping_game_as_quitting_does(data: Path) -> None:
    for number in [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]:
        record = data / f"{number}.carom"
        with Window(CAROM, "play", "--record", record, "--data-dir", data / str(number)) as window:
            window.keys("space", "p")
            time.sleep(2)
            assert output("xdotool", "getwindowname", window.id) == "Carom\n"
            window.process.send_signal(number)
            assert window.process.wait(10) == 0
        assert [save["hash"] for save in saves(data / str(number))] == [verify(record)["hash"]]


def plays_quits_continues_and_enters_a_score(data: Path) -> None:
    with Window(CAROM, "--data-dir", data) as window:
        window.keys("Return")
        time.sleep(1)
        window.keys("space")
        time.sleep(3)
        window.quit()
    [saved] = saves(data)
    with Window(CAROM, "--data-dir", data) as window:
        window.keys("Return")
        time.sleep(1.5)
        window.quit()
    assert saves(data) == [saved], "Continue restores the very moment, paused"
    with Window(CAROM, "--data-dir", data) as window:
        window.keys("Return")
        time.sleep(1.5)
        window.keys("p", "space")
        time.sleep(0.5)
        window.quit()
    [later] = saves(data)
    assert later["steps"] > saved["steps"] and later["score"] >= saved["score"] > 0, "it goes on from there"
    with Window(CAROM, "--data-dir", data) as window:
        window.keys("Return")
        time.sleep(1.5)
        window.keys("Up", "Up", "Return")
        window.type("Zo^e")
        window.keys("Return")
        entry = until("the score", lambda: stored(data / "scores.json"))["tables"][0]["entries"][0]
        window.quit()
    assert entry["name"] == "Zoê"
    assert verify(data / "replays" / f"{entry['replay']:016x}.carom")["score"] == entry["score"] > 0


def makes_proves_saves_reopens_and_plays_a_level(data: Path) -> None:
    level = data / "levels" / "mine.toml"
    with Window(CAROM, "edit", "--data-dir", data) as window:
        window.keys("m", "l", *["Left"] * 3, "space", *["Right"] * 6, "space")
        assert not window.bright_pixels(VERDICT)
        window.keys("F6")
        until("the proof", lambda: window.bright_pixels(VERDICT))
        window.keys("F7")
        time.sleep(0.5)
        window.keys("Escape", "F5")
        time.sleep(0.5)
        window.keys("F5", "ctrl+s")
        window.type("mine")
        window.keys("Return")
        until("the file", level.exists)
        # One more brick, and then a crash.
        window.keys("b", "m", "Down", "space")
        until("the draft", lambda: (stored(data / "drafts.json") or {}).get("desks", {}).get("0", {}).get("path"))
    with Window(CAROM, "edit", level, "--data-dir", data) as window:
        saved = level.read_text()
        window.keys("Return", "ctrl+s")
        until("the recovered work", lambda: level.read_text() != saved)
        window.quit()
    assert json.loads(output(CAROM, "check", level, "--json"))["levels"][0]["bricks"] == 15

    record = data / "run.carom"
    with Window(CAROM, "play", level, "--record", record, "--data-dir", data) as window:
        window.keys("space")
        time.sleep(3)
        window.quit()
    assert verify(record)["score"] >= 100


TOURS = [
    serves_moves_breaks_a_brick_and_quits,
    closing_a_paused_window_writes_the_record_and_the_save,
    a_signal_ends_a_sleeping_game_as_quitting_does,
    plays_quits_continues_and_enters_a_score,
    makes_proves_saves_reopens_and_plays_a_level,
]

with desktop():
    for tour in TOURS:
        with tempfile.TemporaryDirectory() as folder:
            tour(Path(folder))
        print("ok:", tour.__name__.replace("_", " "), flush=True)
print(f"window: {len(TOURS)} passed, 0 failed")
