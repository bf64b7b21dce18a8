"""A quick check that a built app has all its parts: `python -m tools.app.check EXECUTABLE`."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from pillow_heif import register_heif_opener

from tools.app.contents import ROOT, VERSION

_SECONDS = 300  # for each step; a hung app must not hold up a release for hours


class App:
    """Runs the built app with no display and no `PATH`, and with its data in the current folder."""

    def __init__(self, program: Path) -> None:
        self._program = program
        self._environment = os.environ | {
            "PATH": "",
            "SDL_AUDIODRIVER": "dummy",
            "SDL_VIDEODRIVER": "dummy",
            "SKIRMISH_HOME": str(Path.cwd()),
        }

    @contextmanager
    def running(self, line: str) -> Iterator[subprocess.Popen[str]]:
        print(f"Checking: {line}", flush=True)
        with subprocess.Popen(
            [self._program, *line.split()],
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def run(self, line: str) -> str:
        """The output of a command, which must succeed."""
        with self.running(line) as process:
            return _output_of(process)


def check(program: Path) -> None:
    """Exit with a message unless the app passes every check."""
    program = program.absolute()
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
        for step in (_commands, _probe, _window, _link):
            step(App(program))


def _commands(app: App) -> None:
    if VERSION not in app.run("--version"):
        sys.exit("The app does not know its version.")
    for kind, files in json.loads(app.run("list --json")).items():
        if not files:
            sys.exit(f"The app has no {kind}.")
    for scenario in ("bug-hunt", "pitched-battle"):
        app.run(f"simulate {scenario} --games 1")
    app.run("balance first-clash --games 2 --players recruit --report balance.html")
    app.run("mission --seed 1 -o mission.toml")
    app.run("render mission.toml -o mission.png")
    app.run("replay first-clash-example --report battle.html")
    app.run("print border-levy -o army.pdf")
    app.run("print fantasy -o rules.pdf")


def _probe(app: App) -> None:
    register_heif_opener()
    for suffix in ("heic", "jpg", "png", "webp"):
        Image.new("RGB", (96, 96), "red").save(f"photo.{suffix}")
    shutil.copy(ROOT / "sprites" / "icon.svg", "photo.svg")
    shutil.copy(Path(__file__).with_name("probe.py"), ".")
    app.run("simulate first-clash --games 1 --players probe:Probe,recruit")


def _window(app: App) -> None:
    """Have bots begin a battle in the window, and go on with it as after a double-click."""
    with app.running("play first-clash --players recruit,recruit --seed 1") as process:
        _wait_until(lambda: any(Path("saves").glob("*.skirmish")), process)
    [save] = Path("saves").glob("*.skirmish")
    before = save.stat().st_size
    with app.running(str(save)) as process:
        _wait_until(lambda: save.stat().st_size != before, process)


def _link(app: App) -> None:
    with app.running("host first-clash --bind 127.0.0.1 --port 0 --player recruit") as host:
        said = host.stderr.readline()
        if not (invitation := re.search(r"at (\S+), with the code (\S+)", said)):
            sys.exit(f"The app does not host: {said}{_output_of(host)}")
        app.run("join {} --code {} --player recruit".format(*invitation.groups()))
        _output_of(host)


def _output_of(process: subprocess.Popen[str]) -> str:
    output, errors = process.communicate(timeout=_SECONDS)
    if process.returncode:
        sys.exit(f"The app ended with status {process.returncode}:\n{errors}")
    return output


def _wait_until(done: Callable[[], bool], process: subprocess.Popen[str]) -> None:
    deadline = time.monotonic() + _SECONDS
    while not done():
        if (log := Path("errors.log")).exists():
            sys.exit(log.read_text("utf-8"))
        if process.poll() is not None or time.monotonic() > deadline:
            process.kill()
            sys.exit(f"The window did not play:\n{process.communicate()[1]}")
        time.sleep(0.2)


if __name__ == "__main__":
    check(Path(sys.argv[1]))
