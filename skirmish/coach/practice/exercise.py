"""What lessons and drills share. Each is a scenario file with one more TOML table."""

from dataclasses import dataclass
from pathlib import Path

from skirmish import folders
from skirmish.engine.scenario import Scenario
from skirmish.session.session import Session
from skirmish.storage.catalog import LinkedFiles
from skirmish.storage.files.reading import read_toml
from skirmish.storage.formats.scenarios import scenario_from
from skirmish.storage.validation import TomlTable
from skirmish.storage.where import Where
from skirmish.tabletop.seats import HUMAN

FOLDER = folders.BUNDLED / "lessons"
PLAYER_SIDE = 0


@dataclass(frozen=True, slots=True)
class Exercise:
    name: str  # of its file
    scenario: Scenario
    seed: int
    opponent: str

    def begin(self) -> Session:
        """Begin the battle. It leaves no save, and does not count in the player's record."""
        return Session.begin(self.scenario, (HUMAN, self.opponent), self.seed, autosave=False)


def read_exercise(path: Path, key: str) -> tuple[Scenario, TomlTable]:
    """Read a file's scenario, and its TOML table under that key."""
    data = dict(read_toml(path))
    own = data.pop(key, {})
    return scenario_from(data, Where(str(path)), LinkedFiles(path)), own
