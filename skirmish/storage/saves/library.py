"""The player's saved battles: listing, naming, and deleting with a way back."""

import json
import os
import secrets
from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from glob import glob
from pathlib import Path

from skirmish.engine.state import Outcome
from skirmish.errors import Refusal
from skirmish.folders import BUNDLED, home
from skirmish.storage.files.data_folder import read_json, write_json
from skirmish.storage.files.writing import safe_name
from skirmish.storage.saves.reading import SUFFIX as SUFFIX
from skirmish.storage.saves.reading import Save, read_save
from skirmish.storage.saves.record import Record
from skirmish.storage.saves.writing import write_save, writing_save
from skirmish.tasks import Task

_MAX_NAME_LENGTH = 100
_INDEX = "saves-index.json"
_ID_WITHIN = 400  # a save has its id within this many bytes of its start

SaveStamp = tuple[Path, int, int]  # a file, its time and its size


@dataclass(frozen=True, slots=True)
class Summary:
    """What the list of saved battles shows of one save."""

    path: Path
    changed: int  # the file's time in nanoseconds; with its size, it shows a stale summary
    size: int
    name: str
    problem: str = ""  # why it will not open; the fields below then mean nothing
    id: str = ""
    rules: str = ""
    scenario: str = ""
    armies: tuple[str, ...] = ()
    players: tuple[str, ...] = ()
    turn: int = 0
    outcome: Outcome | None = None
    kept: bool = False

    @property
    def stamp(self) -> SaveStamp:
        return self.path, self.changed, self.size

    @property
    def can_continue(self) -> bool:
        """Whether this is an unfinished autosave. Continue resumes the latest such."""
        return not (self.problem or self.outcome or self.kept)

    @property
    def date(self) -> datetime:
        return datetime.fromtimestamp(self.changed / 1e9)


def folder() -> Path:
    return home() / "saves"


def is_own_save(path: Path) -> bool:
    """Whether a file is in the player's folder of saves. Only those are ever written to."""
    return path.resolve().parent == folder().resolve()


def new_save_path(name: str) -> Path:
    """An unused path in the player's folder, for a save of that name."""
    stem = f"{safe_name(name)}-{datetime.now():%Y%m%d}-{secrets.token_hex(4)}"
    return folder() / f"{stem}{SUFFIX}"


def bin_folder() -> Path:
    return folder() / "deleted"


def campaigns_folder() -> Path:
    return folder() / "campaigns"


def examples_folder() -> Path:
    return BUNDLED / "saves"


def count_in(directory: Path) -> int:
    """How many saves a folder holds."""
    return len(_names_in(directory))


def stamps_in(directory: Path) -> list[SaveStamp]:
    """The stamps of a folder's saves, latest first."""
    found = []
    for name in _names_in(directory):
        with suppress(OSError):  # another window may have just deleted it
            status = (path := directory / name).stat()
            found.append((path, status.st_mtime_ns, status.st_size))
    return sorted(found, key=lambda stamp: (stamp[1], stamp[0].name), reverse=True)


def autosaves_of(battle_id: str) -> Iterator[Save]:
    """The player's autosaves of one battle, latest first."""
    wanted = json.dumps(battle_id, ensure_ascii=False).encode()
    for path, _, _ in stamps_in(folder()):
        with suppress(OSError, Refusal):
            with path.open("rb", buffering=0) as file:
                if wanted not in file.read(_ID_WITHIN):
                    continue
            save = read_save(path)
            if save.record.id == battle_id and not save.record.settings.kept:
                yield save


class Scan:
    """The saves that a folder holds now. An index saves reading the player's own again."""

    def __init__(self, directory: Path) -> None:
        self._stamps = stamps_in(directory)
        self._has_index = directory == folder()
        self._index = read_json(_INDEX, list[Summary]) if self._has_index else []
        self._known = {each.stamp: each for each in self._index}

    @property
    def unread_bytes(self) -> int:
        return sum(stamp[2] for stamp in self._stamps if stamp not in self._known)

    def summaries(self) -> Generator[Summary, None, None]:
        """The summaries, latest first. The index keeps what was read, even if not all were."""
        try:
            for stamp in self._stamps:
                if stamp not in self._known:
                    self._known[stamp] = _summary(*stamp)
                yield self._known[stamp]
        finally:
            if self._has_index:
                self._write_index()

    def _write_index(self) -> None:
        found = filter(None, map(self._known.get, self._stamps))
        readable = [each for each in found if not each.problem]  # a newer version may read all
        if readable != self._index:
            with suppress(Refusal, ValueError):  # the index only saves time
                write_json(_INDEX, list[Summary], readable)


def summaries() -> list[Summary]:
    """The player's saves, latest first."""
    return list(Scan(folder()).summaries())


def examples() -> list[Summary]:
    return sorted(Scan(examples_folder()).summaries(), key=lambda each: each.name)


def find_save(wanted: str) -> Path:
    """The save with a path, a name or a file name, among the player's and the examples."""
    with suppress(OSError):  # a name may be too long for a path
        if Path(wanted).exists():
            return Path(wanted)
    for source in (summaries, examples):
        for each in source():
            if wanted in (each.name, each.path.stem, each.path.name):
                return each.path
    raise Refusal(f"{wanted}: there is no such file, and no saved battle of that name")


def saving_as(record: Record, name: str) -> Task[Path]:
    """A task that saves a copy under a name. Playing on from it later leaves it as it is."""
    settings = replace(record.settings, name=checked_name(name), kept=True)
    path = new_save_path(name)
    yield from writing_save(replace(record, settings=settings, actions=record.actions.copy()), path)
    return path


def rename(path: Path, name: str) -> None:
    """Give a save another name. It keeps its file, and its place in the list."""
    record, status = read_save(_check_own(path)).record, path.stat()
    record.settings = replace(record.settings, name=checked_name(name))
    write_save(record, path)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns + 1000))


def delete(path: Path) -> Path:
    """Move a save to the bin. Returns its new path, from which `undelete` restores it."""
    return _move(_check_own(path), bin_folder())


def undelete(path: Path) -> Path:
    return _move(path, folder())


def empty_bin() -> None:
    for path in bin_folder().glob(f"*{SUFFIX}"):
        path.unlink()


def checked_name(name: str, thing: str = "battle") -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= _MAX_NAME_LENGTH:
        raise Refusal(f"A {thing}'s name needs 1 to {_MAX_NAME_LENGTH} characters")
    return name


def _names_in(directory: Path) -> list[str]:
    return glob(f"*{SUFFIX}", root_dir=directory, include_hidden=True)  # noqa: PTH207 (far quicker)


def _check_own(path: Path) -> Path:
    if not is_own_save(path):
        raise Refusal(f"{path.name} is not one of your saved battles")
    return path


def _move(path: Path, into: Path) -> Path:
    into.mkdir(exist_ok=True)
    target = into / path.name
    return path.rename(into / new_save_path(path.stem).name if target.exists() else target)


def _summary(path: Path, changed: int, size: int) -> Summary:
    try:
        record = read_save(path).record
    except Refusal as refusal:
        return Summary(path, changed, size, path.stem, str(refusal))
    scenario, settings = record.scenario, record.settings
    return Summary(
        path,
        changed,
        size,
        settings.name,
        id=record.id,
        rules=scenario.rules,
        scenario=scenario.name,
        armies=tuple(side.army.name for side in scenario.sides),
        players=settings.players,
        turn=record.turn,
        outcome=record.outcome,
        kept=settings.kept,
    )
