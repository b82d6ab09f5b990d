#!/usr/bin/env python3
"""Makes the pictures in docs/ from the real window: scripts/pictures.py PATH_TO_CAROM

It needs ffmpeg and gifsicle, beside what desktop.py does.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

from desktop import ROOT, Window, desktop, output

CAROM = Path(sys.argv[1]).resolve()
DOCS = ROOT / "docs"
SECONDS = 7


def screenshot(window: Window, name: str, *options: str) -> None:
    output("import", "-silent", "-window", window.id, *options, "-strip", f"PNG24:{DOCS / name}")


def watch(data: Path, level: int, quality: str) -> Window:
    """The autoplayer's run through a level of the campaign."""
    (data / "settings.toml").write_text(f"version = 1\nquality = '{quality}'\n")
    output(CAROM, "autoplay", "--level", level, "--record", data / "run.carom")
    return Window(CAROM, "replay", data / "run.carom", "--data-dir", data)


def animation(data: Path) -> None:
    with watch(data, 1, "medium") as window:
        output("xdotool", "windowsize", window.id, 832, 468)
        grab = ["-f", "x11grab", "-draw_mouse", "0", "-window_id", window.id, "-framerate", "25"]
        output("ffmpeg", *grab, "-i", os.environ["DISPLAY"], "-t", SECONDS, "-c:v", "ffv1", data / "play.mkv")
    palette = "crop=iw:ih-50:0:0,split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle"
    output("ffmpeg", "-i", data / "play.mkv", "-vf", palette, data / "play.gif")
    output("gifsicle", "-O3", "--lossy=30", data / "play.gif", "-o", DOCS / "play.gif")
    assert (DOCS / "play.gif").stat().st_size < 3_000_000


def guardian(data: Path) -> None:
    with watch(data, 30, "high") as window:
        window.keys("Right")
        time.sleep(2.6)
        screenshot(window, "guardian.png", "-crop", "1280x638+0+0", "+repage")


def editor(data: Path) -> None:
    with Window(CAROM, "edit", ROOT / "assets/levels/campaign.toml", "--data-dir", data) as window:
        window.keys(*["Next"] * 14)
        time.sleep(1)
        screenshot(window, "editor.png")


with desktop():
    for picture in [animation, guardian, editor]:
        with tempfile.TemporaryDirectory() as folder:
            picture(Path(folder))
