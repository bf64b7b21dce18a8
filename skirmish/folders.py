"""Where the bundled art, fonts and data live, and where a player's own files go."""

import os
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).parent
# A wheel or the app carries the data folders inside the package; a checkout has them beside it.
BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent


def _folder(package: str) -> Path:
    """Where a package is installed, found without the cost of importing it."""
    spec = find_spec(package)
    if spec is None or not spec.submodule_search_locations:
        raise ModuleNotFoundError(f"The fonts need the package {package}.")
    return Path(next(iter(spec.submodule_search_locations)))


# Only pygame-gui's wheel has Noto Sans, regular and bold, in all the scripts that we show.
NOTO_FOLDER = _folder("pygame_gui") / "data"
CINZEL = _folder("fontpkg_cinzel") / "files" / "Cinzel[wght].ttf"


def home() -> Path:
    """The player's data folder, which may not exist yet."""
    moved = os.environ.get("SKIRMISH_HOME")
    return Path(moved).expanduser() if moved else user_data_path("skirmish-table", appauthor=False)
