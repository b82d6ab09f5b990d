"""The time from a key going down to the paddle moving, on an Xvfb screen that is kept in a file."""

import ctypes
import mmap
import random
import statistics
import struct
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PRESSES = 60
# A change of green, out of 255, that a paddle's edge makes and drifting scenery does not.
VISIBLE = 40
# Longer than any paddle takes to stop.
REST = 0.25


@contextmanager
def key_down(name: str) -> Iterator[None]:
    """Through XTEST, since starting xdotool takes longer than what is measured."""
    x11, xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(x11.XOpenDisplay(None))
    key = x11.XKeysymToKeycode(display, x11.XStringToKeysym(name.encode())) & 0xFF
    xtest.XTestFakeKeyEvent(display, key, 1, 0)
    x11.XFlush(display)
    try:
        yield
    finally:
        xtest.XTestFakeKeyEvent(display, key, 0, 0)
        x11.XCloseDisplay(display)


def key_to_paddle(screen_file: Path, paddle_row: int) -> float:
    """The median, in seconds. The game must be waiting for a serve, so that nothing else crosses the row."""
    with screen_file.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as screen:
        header = struct.unpack_from(">25I", screen)
        header_size, row_size, colours = header[0], header[12], header[19]
        row = header_size + 12 * colours + row_size * paddle_row

        def greens() -> bytes:
            return screen[row + 1 : row + row_size : 4]

        def measure(key: str) -> float:
            # At any moment within a frame.
            time.sleep(REST + random.uniform(0, 0.05))
            before = seen = greens()
            with key_down(key):
                start = time.monotonic()
                while time.monotonic() < start + 1:
                    last, seen, now = seen, greens(), time.monotonic()
                    if seen != last and any(abs(old - new) > VISIBLE for old, new in zip(before, seen)):
                        return now - start
                    time.sleep(0.0003)
            raise TimeoutError("the paddle did not move")

        return statistics.median(measure(key) for key in ["Left", "Right"] * (PRESSES // 2))
