"""Where the bundled art and data live, and where a player's own files go."""

import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).parent
# A wheel carries the data folders inside the package; a checkout has them beside it.
BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent


def home() -> Path:
    """The player's data folder, which may not exist yet."""
    moved = os.environ.get("SKIRMISH_HOME")
    return Path(moved).expanduser() if moved else user_data_path("skirmish-table", appauthor=False)
