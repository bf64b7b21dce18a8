"""Builds the app for this system in `dist/`, checks it, and packs it for download.

Run it with `uv run --isolated --no-dev --group app python -m tools.app`.
"""

import platform
import shutil
import subprocess
from pathlib import Path

import PyInstaller.__main__

from skirmish import system
from tools.app.check import check
from tools.app.contents import NAME, PROGRAM, ROOT, VERSION

DIST = ROOT / "dist"
APP = DIST / (f"{NAME}.app" if system.MAC else NAME)


def build() -> Path:
    """Build the app, and return its executable."""
    options = ["--distpath", DIST, "--workpath", DIST / "work", "--noconfirm", "--log-level=WARN"]
    PyInstaller.__main__.run([*map(str, options), str(Path(__file__).with_name("app.spec"))])
    if system.LINUX:
        strip_libraries()
    if system.MAC:
        return APP / "Contents" / "MacOS" / PROGRAM
    return APP / (f"{PROGRAM}.exe" if system.WINDOWS else PROGRAM)


def strip_libraries() -> None:
    """Remove the debugging symbols from the Linux app's libraries.

    `strip` can break one that a wheel has patched to lie in, or load from, its `.libs` folder.
    """
    for file in APP.rglob("*.so*"):
        if file.resolve().parent.suffix != ".libs" and b".libs" not in file.read_bytes():
            subprocess.run(["strip", file], check=True)


def pack() -> Path:
    """Put the app in the kind of archive that this system opens with a double-click."""
    system_name = "macos" if system.MAC else platform.system()
    name = DIST / f"skirmish-table-{VERSION}-{system_name}-{platform.machine()}".lower()
    if system.MAC:  # Python's zip files do not keep the bundle's links
        subprocess.run(["ditto", "-c", "-k", "--keepParent", APP, f"{name}.zip"], check=True)
        return Path(f"{name}.zip")
    kind = "zip" if system.WINDOWS else "gztar"
    return Path(shutil.make_archive(str(name), kind, DIST, APP.name))


def megabytes(*paths: Path) -> int:
    return round(sum(path.lstat().st_size for path in paths if not path.is_dir()) / 1e6)


if __name__ == "__main__":
    check(build())
    archive = pack()
    print(f"{archive}: {megabytes(archive)} MB, and {megabytes(*APP.rglob('*'))} MB unpacked")
