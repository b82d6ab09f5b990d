#!/usr/bin/env python3
"""Drives the real window with real keys, as a new user would: scripts/tour.py PATH_TO_CAROM [TOUR...]"""

import ctypes
import json
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from desktop import Window, desktop, output, until

CAROM = Path(sys.argv[1]).resolve()
# A strip through the paddle, in a window of 1280 x 720.
PADDLE_ROW = "790x1+95+637"
# Where the editor offers "Watch it" once its auto-test has a result.
VERDICT = "40x14+1140+214"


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
        window.keys("Up", "Return")
        # The question opens on Cancel.
        window.keys("Up", "Return")
        time.sleep(1.5)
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


def pointer() -> dict[str, int]:
    return {name: int(value) for name, value in (line.split("=") for line in output("xdotool", "getmouselocation", "--shell").split())}


def size(window: Window) -> str:
    return output("xdotool", "getwindowgeometry", window.id).split()[-1]


def the_mouse_steers_wherever_it_goes_and_is_free_on_pause(data: Path) -> None:
    with Window(CAROM, "play", wall(data), "--data-dir", data) as window:
        time.sleep(1)
        for push, is_there in [(3000, lambda x: x > 700), (-150, lambda x: 550 < x < 650), (-3000, lambda x: x < 90)]:
            output("xdotool", "mousemove_relative", "--", push, 900)
            until("the paddle to follow", lambda: is_there(paddle(window)))
            assert 160 <= pointer()["X"] < 1440 and 140 <= pointer()["Y"] < 860, "the pointer stays in the window"
        before = paddle(window)
        output("xdotool", "click", 4, "sleep", "1", "mousemove", 1590, 10)
        assert (pointer()["X"], pointer()["Y"]) == (1590, 10)
        window.keys("p")
        time.sleep(1)
        output("xdotool", "mousemove_relative", 20, 0)
        assert until("a nudge", lambda: round(paddle(window) - before) > 5 and paddle(window) - before) < 30, "it does not jump"


def every_layout_moves_by_place_and_quits_by_letter(data: Path) -> None:
    # X's key codes: 38 and 40 are the places of an American A and D.
    for layout, q in [("fr", 38), ("de", 24), ("us -variant dvorak", 53), ("ru", 24)]:
        output("setxkbmap", *layout.split())
        with Window(CAROM, "play", wall(data), "--data-dir", data) as window:
            start = paddle(window)
            window.hold("38", 0.3)
            until(f"the paddle to go left in {layout}", lambda: paddle(window) < start - 40)
            window.hold("40", 1.5)
            until(f"the paddle to go right in {layout}", lambda: paddle(window) > start + 200)
            output("xdotool", "keydown", 37, "key", q, "keyup", 37)
            assert window.process.wait(30) == 0
    output("setxkbmap", "us")


def a_key_let_go_in_another_window_does_not_stick(data: Path) -> None:
    with Window(CAROM, "play", wall(data), "--data-dir", data) as window:
        output("xdotool", "keydown", "Right", "sleep", "1.5")
        with subprocess.Popen(["xmessage", "Another window"], stderr=subprocess.DEVNULL) as other:
            until("the focus to go", lambda: output("xdotool", "getwindowfocus").strip() != window.id)
            output("xdotool", "sleep", "0.5", "keyup", "Right")
            other.terminate()
        output("xdotool", "windowactivate", "--sync", window.id, "sleep", "0.5")
        window.keys("p")
        window.hold("Left", 0.4)
        time.sleep(1)
        left = paddle(window)
        assert left < 700
        window.hold("Right", 0.2)
        until("the same key to work again", lambda: paddle(window) > left + 20)


def a_paused_window_repaints_and_keeps_its_size(data: Path) -> None:
    with Window(CAROM, "play", "--data-dir", data) as window:
        window.keys("p")
        time.sleep(2)
        output("xdotool", "windowsize", window.id, 640, 480)
        # The lives, which move to the top right of a narrow window.
        until("the new picture", lambda: len(window.bright_pixels("70x1+550+30")) > 40)
        for expected in ["1600x1000", "640x480"]:
            window.keys("alt+Return")
            until(f"a window of {expected}", lambda: size(window) == expected)
        window.quit()
    output("xprop", "-root", "-format", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 192")
    with Window(CAROM, "--data-dir", data) as window:
        assert size(window) == "1280x960", "the same size, on a screen of twice the density"
    output("xprop", "-root", "-remove", "RESOURCE_MANAGER")


def a_level_goes_through_the_clipboard_to_another_copy(data: Path) -> None:
    with Window(CAROM, "play", wall(data), "--data-dir", data) as sender:
        sender.hold("ctrl+c", 0.5)
        friend = [CAROM, "--data-dir", data / "friend"]
        with subprocess.Popen([str(part) for part in friend]) as process:
            try:
                until("the second window", lambda: output("xdotool", "getwindowfocus").strip() != sender.id)
                time.sleep(2)
                output("xdotool", "key", "--delay", 600, "ctrl+v", "Down", "Return")
                until("the level to be kept", lambda: list((data / "friend/levels").glob("*.toml")))
            finally:
                process.kill()


def a_paste_after_a_copy_of_nothing_is_harmless(data: Path) -> None:
    with Window(CAROM, "--data-dir", data) as window:
        window.hold("ctrl+c", 0.5)
        window.hold("ctrl+v", 0.5)
        time.sleep(3)
        window.quit()


def a_copy_of_nothing_leaves_the_clipboard_as_it_was(data: Path) -> None:
    clipboard = ["xclip", "-selection", "clipboard"]
    with Window(CAROM, "--data-dir", data) as window:
        subprocess.run(clipboard, input=b"my own text", stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        time.sleep(2)
        window.hold("ctrl+c", 0.5)
        window.hold("Control_R+x", 0.5)
        window.keys("ctrl+c")
        time.sleep(2)
        assert output(*clipboard, "-out", seconds=10) == "my own text"
        window.keys("Return")
        time.sleep(1)
        window.keys("Return")
        time.sleep(2)
        window.keys("ctrl+c")
        until("a code on the clipboard", lambda: output(*clipboard, "-out", seconds=10).startswith("carom"))
        window.quit()


def press_in_current_layout(keycodes: list[int]) -> None:
    """Presses keys together. xdotool would switch to the first layout for each."""
    x11, xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(x11.XOpenDisplay(None))
    for is_down in [True, False]:
        for keycode in keycodes:
            xtest.XTestFakeKeyEvent(display, keycode, is_down, ctypes.c_ulong(100))
    x11.XCloseDisplay(display)


def a_third_layout_has_its_own_letters(data: Path) -> None:
    # Caps Lock (66) goes to the next layout. A French Q is at 38, where the first two have A.
    output("setxkbmap", "us,de,fr", "-option", "grp:caps_toggle")
    with Window(CAROM, "--data-dir", data) as window:
        for keycodes in [[66], [66], [37, 38]]:
            press_in_current_layout(keycodes)
        assert window.process.wait(30) == 0
    output("setxkbmap", "us", "-option", "")


def the_fullscreen_setting_follows_the_window_manager(data: Path) -> None:
    settings = data / "settings.toml"
    with Window(CAROM, "--data-dir", data) as window:
        for change, is_on in [("add", True), ("remove", False)]:
            output("wmctrl", "-i", "-r", window.id, "-b", f"{change},fullscreen")
            until("the setting to follow", lambda: settings.exists() and ("fullscreen = true" in settings.read_text()) == is_on)
        window.quit()


TOURS = [
    serves_moves_breaks_a_brick_and_quits,
    closing_a_paused_window_writes_the_record_and_the_save,
    a_signal_ends_a_sleeping_game_as_quitting_does,
    plays_quits_continues_and_enters_a_score,
    makes_proves_saves_reopens_and_plays_a_level,
    the_mouse_steers_wherever_it_goes_and_is_free_on_pause,
    every_layout_moves_by_place_and_quits_by_letter,
    a_key_let_go_in_another_window_does_not_stick,
    a_paused_window_repaints_and_keeps_its_size,
    a_level_goes_through_the_clipboard_to_another_copy,
    a_paste_after_a_copy_of_nothing_is_harmless,
    a_copy_of_nothing_leaves_the_clipboard_as_it_was,
    a_third_layout_has_its_own_letters,
    the_fullscreen_setting_follows_the_window_manager,
]
TOURS = [globals()[name] for name in sys.argv[2:]] or TOURS

with desktop():
    for tour in TOURS:
        with tempfile.TemporaryDirectory() as folder:
            tour(Path(folder))
        print("ok:", tour.__name__.replace("_", " "), flush=True)
print(f"window: {len(TOURS)} passed, 0 failed")
