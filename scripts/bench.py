#!/usr/bin/env python3
"""Prints the tables of docs/performance.md: the window beside LBreakoutHD, and then collision.

It needs Debian's lbreakouthd and what desktop.py does. With --window it stops after the first table.
Frames are counted by Mesa, so every program is measured from outside and in the same way.
"""

import os
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from desktop import ROOT, Argument, Window, desktop, output, until
from latency import key_to_paddle

CAROM = ROOT / "target/release/carom"
SPRITES = ROOT / "benches/target/release/sprites"
PEER = Path("/usr/games/lbreakouthd")
PEERS_LEVELS = Path("/usr/share/games/lbreakouthd/levels/LBreakoutHD")
SECONDS = 10
TRIES = 5
# The rows of the screen that the two games' paddles are on.
PADDLE_ROW, PEERS_PADDLE_ROW = 637, 668


@dataclass
class Load:
    cpu: float
    frames: float
    megabytes: float


def cpu_seconds(window: Window) -> float:
    fields = Path(f"/proc/{window.process.pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


class Bench:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.env = {"HOME": str(scratch), "XDG_CONFIG_HOME": str(scratch), "XDG_DATA_HOME": str(scratch), "SDL_AUDIODRIVER": "dummy"}

    def open(self, *command: Argument) -> Window:
        counter = {"GALLIUM_HUD": "fps", "GALLIUM_HUD_VISIBLE": "false", "GALLIUM_HUD_PERIOD": "1"}
        return Window(*command, env=self.env | counter | {"GALLIUM_HUD_DUMP_DIR": str(self.scratch)})

    def load(self, window: Window, each_second: Callable[[], None] = lambda: None) -> Load:
        counts = self.scratch / "fps"
        counted, cpu, start = len(counts.read_text().split()), cpu_seconds(window), time.monotonic()
        while time.monotonic() < start + SECONDS:
            each_second()
            time.sleep(1)
        frames = [float(count) for count in counts.read_text().split()[counted:]]
        share = (cpu_seconds(window) - cpu) / (time.monotonic() - start)
        return Load(100 * share, statistics.mean(frames or [0]), window.megabytes()[0])

    def first_picture(self, *command: Argument) -> float:
        """From launch until the middle of the screen shows more than one colour. Xvfb keeps the screen in a file."""

        def is_drawn() -> bool:
            with (self.scratch / "Xvfb_screen0").open("rb") as screen:
                header = struct.unpack(">25I", screen.read(100))
                screen.seek(header[0] + 12 * header[19] + header[12] * (header[5] // 2) + 4 * 100)
                return len(set(struct.unpack("1000I", screen.read(4000)))) > 8

        times, quiet = [], subprocess.DEVNULL
        for _ in range(TRIES):
            until("a clear screen", lambda: not is_drawn())
            start = time.monotonic()
            with subprocess.Popen([str(part) for part in command], env=os.environ | self.env, stdout=quiet, stderr=quiet) as process:
                until("a picture", is_drawn, every=0.002)
                times.append(time.monotonic() - start)
                process.kill()
        return statistics.median(times)

    def play_and_pause(self, window: Window, paddle_row: int) -> tuple[float, Load, Load]:
        """The same keys for both games: serve every second, and wander."""
        time.sleep(2)
        latency = key_to_paddle(self.scratch / "Xvfb_screen0", paddle_row)

        def play() -> None:
            window.hold("space", 0.1)
            window.hold("Left" if int(time.monotonic()) % 2 else "Right", 0.1)

        playing = self.load(window, play)
        window.keys("p")
        time.sleep(2)
        return latency, playing, self.load(window)

    def carom(self) -> tuple[float, Load, Load]:
        with self.open(CAROM, "play", PEERS_LEVELS, "--seed", 1, "--difficulty", "easy") as window:
            return self.play_and_pause(window, PADDLE_ROW)

    def peer(self) -> tuple[float, Load, Load]:
        with self.open(PEER) as window:
            time.sleep(1)
            for x, y in [(90, 351), (120, 315)]:
                output("xdotool", "mousemove", "--window", window.id, x, y, "sleep", "0.3")
                window.click(x, y)
            return self.play_and_pause(window, PEERS_PADDLE_ROW)

    def swarm(self) -> Load:
        """Swarm's fourth level, where the autoplayer holds close to 10,000 balls."""
        record = self.scratch / "swarm.carom"
        output(CAROM, "autoplay", "--mode", "swarm", "--level", 4, "--record", record)
        with self.open(CAROM, "replay", record) as window:
            time.sleep(2)
            window.keys(*["Right"] * 4)
            time.sleep(3)
            return self.load(window)

    def sprites(self) -> Load:
        with self.open(SPRITES) as window:
            time.sleep(2)
            return self.load(window)


def window_table() -> None:
    with tempfile.TemporaryDirectory() as folder, desktop(1280, 720, ["-fbdir", folder]):
        bench = Bench(Path(folder))
        starts = bench.first_picture(CAROM), bench.first_picture(PEER)
        (latency, playing, paused), (peer_latency, peer_playing, peer_paused) = bench.carom(), bench.peer()
        rows = [
            ("Time to the first picture, ms", "LBreakoutHD", 1000 * starts[0], 1000 * starts[1]),
            ("From a key to the paddle moving, ms", "LBreakoutHD", 1000 * latency, 1000 * peer_latency),
            ("Frames a second in play", "LBreakoutHD", playing.frames, peer_playing.frames),
            ("CPU in play, % of a core", "LBreakoutHD", playing.cpu, peer_playing.cpu),
            ("CPU when paused, % of a core", "LBreakoutHD", paused.cpu, peer_paused.cpu),
            ("Memory in play, MB", "LBreakoutHD", playing.megabytes, peer_playing.megabytes),
            ("Frames a second in Swarm", "10,000 plain sprites", bench.swarm().frames, bench.sprites().frames),
        ]
    print("| Measure | Beside | Carom | Peer | Ratio |\n|---|---|--:|--:|--:|")
    for measure, peer, ours, theirs in rows:
        print(f"| {measure} | {peer} | {ours:.0f} | {theirs:.0f} | {f'{ours / theirs:.2f}' if theirs >= 1 else ''} |")
    print(flush=True)


if __name__ == "__main__":
    benches = ["--release", "--manifest-path", str(ROOT / "benches/Cargo.toml")]
    subprocess.run(["cargo", "build", "--release"], cwd=ROOT, check=True)
    subprocess.run(["cargo", "build", *benches], check=True)
    window_table()
    if "--window" not in sys.argv:
        subprocess.run(["cargo", "run", "--quiet", *benches], check=True)
