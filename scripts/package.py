#!/usr/bin/env python3
"""Makes an archive that a player with no Rust can unpack and run, or a folder of files for any web
server, and prints its path.

All are made on Linux. For Windows it needs MinGW, and either Rust's standard library for
x86_64-pc-windows-gnu or that library's source. For the web it needs that source
(`rustup component add rust-src`), and makes a smaller page if it finds binaryen's wasm-opt and esbuild.
"""

import argparse
import hashlib
import json
import os
import platform
import re
import shutil
import struct
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
WINDOWS = "x86_64-pc-windows-gnu"
WEB = "wasm32-unknown-unknown"
LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
MINGW_LICENCE = Path("/usr/share/doc/mingw-w64-common/copyright")

WEB_RUSTFLAGS = [
    "-Ctarget-feature=+simd128",
    # A panic stops the program at once, so the messages of panics are left out.
    "-Zunstable-options",
    "-Cpanic=immediate-abort",
    # Small functions compress better than the large ones that inlining makes.
    "-Cllvm-args=-inline-max-stacksize=32",
]
# The WebAssembly features that Rust uses.
WASM_FEATURES = ["bulk-memory", "multivalue", "mutable-globals", "nontrapping-float-to-int", "reference-types", "sign-ext", "simd"]
WASM_OPT = ["-Oz", "--flatten", "--rereloop", "-Oz", "-Oz", "--one-caller-inline-max-function-size=30", "--zero-filled-memory"]
# The stack is first in memory and grows downward, so only an overflow would reach the lowest addresses.
WASM_OPT += ["--low-memory-unused"]
# Sorting by name puts similar functions together, which helps gzip. The names are then removed.
WASM_OPT += ["--reorder-functions-by-name", "--strip-debug", *(f"--enable-{feature}" for feature in WASM_FEATURES)]
PAGE = ["index.html", "style.css", "manifest.json", "icon.png"]
PAGE += ["main.js", "page.js", "host.js", "back.js", "clipboard.js", "devices.js", "keyboard.js", "languages.js", "locks.js"]
PAGE += ["speaker.js", "storage.js", "text.js"]

READ_ME = """Carom {version}

To play, run {program}. Help, on its first screen, has the controls.
In a terminal, `carom --help` lists the commands. The manual is in the folder `docs`.

{needs}

The licences of Carom, of its typeface and of the libraries in it are in the folder `licences`.
"""
NEEDS = {
    "linux": "It needs X11 or XWayland, OpenGL, and glibc {glibc} or later.",
    "windows": "It needs Windows 10 or later. A terminal runs carom.com, which is the same program\n"
    "marked so that the terminal waits for it.",
}


def output(*command: str) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def build(system: str) -> Path:
    command = ["cargo", "build", "--locked", "--message-format=json-render-diagnostics"]
    command += ["--profile", "web" if system == "web" else "release"]
    if system == "web":
        # The standard library is rebuilt for size.
        os.environ.update(RUSTC_BOOTSTRAP="1", RUSTFLAGS=" ".join(WEB_RUSTFLAGS))
        command += ["--target", WEB, "-Zbuild-std=std,panic_abort", "-Zbuild-std-features=optimize_for_size"]
    elif system == "windows":
        command += ["--target", WINDOWS]
        if not Path(output("rustc", "--print", "target-libdir", "--target", WINDOWS).strip()).exists():
            os.environ["RUSTC_BOOTSTRAP"] = "1"
            command.append("-Zbuild-std")
    messages = map(json.loads, output(*command).splitlines())
    return next(Path(message["executable"]) for message in messages if message.get("executable"))


def crates(target: str) -> list[Any]:
    """Cargo's description of each crate that ends up in the program."""
    tree = output("cargo", "tree", "--locked", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    known = json.loads(output("cargo", "metadata", "--locked", "--format-version", "1", "--filter-platform", target))
    return [crate for crate in known["packages"] if (crate["name"], "v" + crate["version"]) in linked]


def gather_licences(folder: Path, target: str, libraries: list[Any]) -> None:
    folder.mkdir()
    for name in ["LICENSE-MIT", "LICENSE-APACHE", "assets/fonts/OFL.txt"]:
        shutil.copy(ROOT / name, folder)
    sysroot = Path(output("rustc", "--print", "sysroot").strip())
    shutil.copy(sysroot / "share/doc/rust/COPYRIGHT-library.html", folder / "rust-standard-library.html")
    if target == WINDOWS:
        shutil.copy(MINGW_LICENCE, folder / "mingw-w64.txt")
    index = ["Each library's own licence files, where it ships any, are in the folder of its name.", ""]
    for crate in libraries:
        name, source = f"{crate['name']}-{crate['version']}", Path(crate["manifest_path"]).parent
        authors = ", ".join(author.split(" <")[0] for author in crate["authors"]) or "its authors"
        index.append(f"{name}: {crate['license']}, by {authors}. {crate['repository'] or ''}")
        for file in source.rglob("*"):
            if file.is_file() and file.suffix != ".rs" and LICENCE_FILE.search(str(file.relative_to(source))):
                copy = folder / name / file.relative_to(source)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
    (folder / "libraries.txt").write_text("\n".join(index) + "\n")


def for_a_terminal(program: bytes) -> bytes:
    """The same Windows program, marked as one for the console."""
    header_offset, subsystem_offset, console = 0x3C, 0x5C, 3
    marked = bytearray(program)
    (header,) = struct.unpack_from("<I", marked, header_offset)
    struct.pack_into("<H", marked, header + subsystem_offset, console)
    return bytes(marked)


def package(system: str, out: Path) -> str:
    program = build(system)
    target = WINDOWS if system == "windows" else output("rustc", "--print", "host-tuple").strip()
    linked = crates(target)
    version = next(crate["version"] for crate in linked if crate["name"] == "carom")
    name = f"carom-{version}-{system}-{target.split('-')[0]}"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / name
        shutil.copytree(ROOT / "docs", folder / "docs")
        shutil.copy(program, folder)
        if system == "windows":
            (folder / "carom.com").write_bytes(for_a_terminal(program.read_bytes()))
        else:
            for asset in ["carom.desktop", "carom.svg"]:
                shutil.copy(ROOT / "assets" / asset, folder)
        needs = NEEDS[system].format(glibc=platform.libc_ver()[1])
        (folder / "README.txt").write_text(READ_ME.format(version=version, program=program.name, needs=needs))
        gather_licences(folder / "licences", target, [crate for crate in linked if crate["name"] != "carom"])
        return shutil.make_archive(str(out.resolve() / name), "zip" if system == "windows" else "gztar", scratch, name)


def write_catalogues(out: Path) -> list[str]:
    """Writes each language's catalogue as JSON, and returns the codes of the languages."""
    files = sorted(ROOT.glob("assets/languages/*.toml"))
    for file in files:
        catalogue = tomllib.loads(file.read_text())
        (out / f"{file.stem}.json").write_text(json.dumps(catalogue, ensure_ascii=False, separators=(",", ":")))
    return [file.stem for file in files]


def site(out: Path) -> Path:
    can_shrink = shutil.which("wasm-opt") and "--reorder-functions-by-name" in output("wasm-opt", "--help")
    if can_shrink:
        os.environ["CARGO_PROFILE_WEB_STRIP"] = "debuginfo"  # It needs the functions' names.
    else:
        print("With a recent wasm-opt on the path, the program would be smaller.", file=sys.stderr)
    program, linked = build("web"), crates(WEB)
    out.mkdir(parents=True, exist_ok=True)
    wasm = out / "carom.wasm"
    if can_shrink:
        output("wasm-opt", *WASM_OPT, str(program), "-o", str(wasm))
    else:
        shutil.copyfile(program, wasm)
    miniquad = next(Path(crate["manifest_path"]).parent for crate in linked if crate["name"] == "miniquad")
    sources = [ROOT / "web" / name for name in PAGE] + [ROOT / "assets/carom.svg", miniquad / "js/gl.js"]
    for source in sources:
        if source.suffix == ".js" and shutil.which("esbuild"):
            (out / source.name).write_text(output("esbuild", "--minify", str(source)))
        else:
            shutil.copyfile(source, out / source.name)
    facts = {"PROGRAM_BYTES": wasm.stat().st_size, "LANGUAGES": write_catalogues(out)}
    (out / "build.js").write_text("".join(f"export const {name} = {json.dumps(value)};\n" for name, value in facts.items()))

    names = [source.name for source in sources] + ["build.js", wasm.name]
    version = hashlib.sha256(b"".join((out / name).read_bytes() for name in names)).hexdigest()[:16]
    worker = (ROOT / "web/worker.js").read_text().replace('VERSION = ""', f'VERSION = "{version}"')
    (out / "worker.js").write_text(worker.replace("FILES = []", f"FILES = {json.dumps(['./', *names])}"))
    with tempfile.TemporaryDirectory() as scratch:
        gather_licences(Path(scratch) / "licences", WEB, [crate for crate in linked if crate["name"] != "carom"])
        # Most are the same few texts, which this packs to almost nothing.
        shutil.make_archive(str(out.resolve() / "licences"), "xztar", scratch, "licences")
    return out


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=[*NEEDS, "web"])
    parser.add_argument("out", nargs="?", type=Path, default=ROOT / "target/packages", help="default: target/packages")
    arguments = parser.parse_args()
    print(site(arguments.out) if arguments.system == "web" else package(arguments.system, arguments.out))
