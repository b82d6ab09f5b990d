"""A private desktop for the real window: Xvfb, openbox, wmctrl, ImageMagick, and keys from xdotool."""

import os
import re
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

ROOT = Path(__file__).resolve().parent.parent
T = TypeVar("T")
Argument = str | int | Path


def output(*command: Argument, seconds: float = 120) -> str:
    words = [str(part) for part in command]
    return subprocess.run(words, check=True, capture_output=True, text=True, timeout=seconds).stdout


def until(what: str, attempt: Callable[[], T | None], seconds: float = 30, every: float = 0.05) -> T:
    """Polls until `attempt` gives something, since a busy machine makes any fixed wait too short."""
    deadline = time.monotonic() + seconds
    while not (result := attempt()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(every)
    return result


@contextmanager
def desktop(width: int = 1600, height: int = 1000, options: Sequence[str] = ()) -> Iterator[None]:
    """Sets DISPLAY to a new X server with a window manager."""
    quiet = subprocess.DEVNULL
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{width}x{height}x24", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=quiet, text=True) as server:
        assert server.stdout
        os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()
        manager = subprocess.Popen(["openbox", "--config-file", ROOT / "scripts/openbox.xml"], stdout=quiet, stderr=quiet)
        try:
            until("the window manager", lambda: subprocess.run(["wmctrl", "-l"], capture_output=True).returncode == 0)
            output("xdotool", "mousemove", width - 1, height - 1)
            yield
        finally:
            manager.terminate()
            server.terminate()


def windows() -> list[str]:
    # wmctrl fails if a window goes while it looks.
    listing = subprocess.run(["wmctrl", "-l"], capture_output=True, text=True).stdout
    return [line.split()[0] for line in listing.splitlines()]


def bright_pixels(window: str, *options: str) -> list[int]:
    text = output("import", "-silent", "-window", window, *options, "-colorspace", "Gray", "-depth", 8, "txt:-")
    return [int(x) for x, grey in re.findall(r"^(\d+),\d+: \((\d+)", text, re.MULTILINE) if int(grey) > 130]


class Window:
    """A program and its window, the only one on the desktop."""

    def __init__(self, *command: Argument, env: dict[str, str] | None = None) -> None:
        until("the last window to go", lambda: not windows())
        self.process = subprocess.Popen([str(part) for part in command], stdout=subprocess.DEVNULL, env=os.environ | (env or {}))
        # SDL opens one window and then another, so the one to keep is the one that has a picture.
        until("a picture", lambda: windows() and bright_pixels("root", "-resize", "400x"))
        self.id = str(int(windows()[0], 16))

    def __enter__(self) -> "Window":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    def keys(self, *keys: str) -> None:
        output("xdotool", "key", "--delay", 120, *keys)

    def hold(self, key: str, seconds: float) -> None:
        output("xdotool", "keydown", key, "sleep", str(seconds), "keyup", key)

    def type(self, text: str) -> None:
        output("xdotool", "type", "--delay", 60, text)

    def click(self, x: int, y: int, button: int = 1) -> None:
        output("xdotool", "mousemove", "--window", self.id, x, y, "click", button, "sleep", "0.2")

    def bright_pixels(self, crop: str) -> list[int]:
        """The x of each bright pixel in an ImageMagick geometry."""
        return bright_pixels(self.id, "-crop", crop, "+repage")

    def megabytes(self) -> tuple[float, float]:
        """What is resident, and how much of that is shared."""
        pages = Path(f"/proc/{self.process.pid}/statm").read_text().split()
        resident, shared = (int(count) * os.sysconf("SC_PAGE_SIZE") / 1e6 for count in pages[1:3])
        return resident, shared

    def quit(self) -> None:
        self.keys("ctrl+q")
        assert self.process.wait(30) == 0, "the game did not quit cleanly"
