"""The app's names, and what it holds that PyInstaller cannot tell from the imports."""

import tomllib
from pathlib import Path

from skirmish import system
from skirmish.folders import CINZEL, NOTO_FOLDER

ROOT = Path(__file__).parents[2]
_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))

VERSION = _PROJECT["project"]["version"]
NAME = "Skirmish Table"
PROGRAM = "skirmish-table" if system.LINUX else NAME

# Libraries can import these, but not for anything that the program asks of them.
UNUSED_MODULES = [
    "PIL._avif",
    "PIL.ImageTk",
    "fontpkg_cinzel",
    "hypothesis",
    "mypy",
    "numpy.f2py",
    "numpy.testing",
    "psutil",
    "pygame_gui",
    "pytest",
    "readline",
    "setuptools",
    "sqlite3",
    "tkinter",
]

# Every Linux desktop has these, and its graphics driver may need newer ones than the builder's.
SYSTEM_LIBRARIES = ("libstdc++.so", "libgcc_s.so")


def own_modules() -> list[str]:
    """Every module of the program, since it imports games, bots, screens and commands by name."""
    paths = [file.relative_to(ROOT).with_suffix("") for file in ROOT.glob("skirmish/**/*.py")]
    return sorted(".".join(path.parts).removesuffix(".__init__") for path in paths)


def data_files() -> list[tuple[str, str]]:
    """Each file or folder of data, with the app's folder for it. They are the wheel's and fonts."""
    bundled = _PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    files = {ROOT / folder: target for folder, target in bundled.items()}
    for file in ROOT.glob("skirmish/**/*.*"):
        if file.suffix not in (".py", ".pyc"):
            files[file] = file.parent.relative_to(ROOT)
    for font in (*NOTO_FOLDER.glob("Noto*-Regular.*"), *NOTO_FOLDER.glob("Noto*-Bold.*")):
        files[font] = "pygame_gui/data"
    files[NOTO_FOLDER / "licenses"] = "pygame_gui/data/licenses"
    files[CINZEL] = "fontpkg_cinzel/files"
    return [(str(source), str(target)) for source, target in files.items()]
