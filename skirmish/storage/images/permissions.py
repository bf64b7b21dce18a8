"""Which pictures a file may use.

A save holds its pictures and is made to be sent. So a file from somebody else could collect a
private photo just by naming it, or by naming an army or a map that has it.
"""

import os
from collections.abc import Callable, Iterable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from skirmish import folders
from skirmish.errors import Refusal
from skirmish.geometry.picture import Picture
from skirmish.storage.files.cache import depend_on
from skirmish.storage.files.finding import KIND_NOUNS, is_bundled
from skirmish.storage.files.reading import read_text

PICTURES_FOLDER = "pictures"  # the editors write pictures here, beside the file that names them


class OutsidePicture(NamedTuple):
    """A picture from outside the folder of the file that uses it."""

    source: Path  # the picture's own file, or the TOML file that embeds it
    read: Callable[[], Picture]  # gives a small copy, to show to the player


class NeedsPermission(Refusal):
    """A file uses pictures from outside its folder, and the player has not allowed that."""

    def __init__(self, file: Path, pictures: Sequence[OutsidePicture]) -> None:
        super().__init__(
            f"{file.name} takes a picture from outside its folder ({pictures[0].source}), and "
            "every save would hold that picture; to allow it, open the file in the window"
        )
        self.file, self.pictures = file, pictures

    def allow(self) -> None:
        """Remember that the player lets this file use these pictures."""
        for marker in _markers(self.file, (each.source for each in self.pictures)):
            marker.parent.mkdir(parents=True, exist_ok=True)
            marker.touch()


def real_path(path: Path) -> Path:
    """An absolute path with its links resolved. `Path.resolve` would fail on a looping link."""
    return Path(os.path.realpath(path))


def may_use(file: Path, source: Path) -> bool:
    """Whether a file may use a picture that is stored in `source`, which is a real path."""
    near = [file.parent]
    if _in_library(file):
        near += [file, *_library(), *(each / PICTURES_FOLDER for each in _library())]
    if is_bundled(source) or any(source.is_relative_to(real_path(each)) for each in near):
        return True
    [marker] = _markers(file, [source])
    depend_on(marker)
    return marker.exists()


def picture_user_of(scenario: Path, part: Path) -> Path:
    """The file that counts as using the pictures of a map or an army that a scenario names."""
    own = _in_library(scenario) and _in_library(part)
    return part if own or is_bundled(part) else scenario


def _library() -> list[Path]:
    """The folders of the player's own armies, maps, scenarios and price lists."""
    return [folders.home() / kind for kind in KIND_NOUNS]


def _in_library(file: Path) -> bool:
    return real_path(file.parent) in map(real_path, _library())


def _markers(file: Path, sources: Iterable[Path]) -> list[Path]:
    """The empty files whose presence records the player's permission, one for each source.

    A file in the library keeps its permission when it is edited. Any other is known by its
    content, since the next download may take its name.
    """
    identity = bytes(real_path(file)) if _in_library(file) else read_text(file).encode()
    digests = (sha256(bytes(source) + b"\0" + identity).hexdigest() for source in sources)
    return [folders.home() / "allowed-pictures" / digest[:32] for digest in digests]
