"""Telling Windows or a Linux desktop that the app opens saves. A Mac reads it from the bundle."""

import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from skirmish import system
from skirmish.errors import Refusal
from skirmish.storage.files.writing import write_bytes
from skirmish.storage.images.sprites import FOLDER, ICON
from skirmish.storage.saves.reading import SUFFIX

DESCRIPTION = "Skirmish Table battle"
MIME_TYPE = "application/x-skirmish-table"

_WINDOWS_TYPE = "SkirmishTable.Battle"
_DESKTOP_ENTRY = """\
[Desktop Entry]
Type=Application
Name=Skirmish Table
Comment=A tabletop for miniatures games
Exec={command} %f
TryExec={program}
Icon=skirmish-table
Categories=Game;BoardGame;
MimeType={mime_type};
StartupWMClass=skirmish-table
"""
_MIME_INFO = f"""\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{MIME_TYPE}">
    <comment>{DESCRIPTION}</comment>
    <icon name="skirmish-table"/>
    <glob pattern="*{SUFFIX}"/>
  </mime-type>
</mime-info>
"""


def register(program: Path) -> None:
    """Have a double-clicked save open in this program, for this user only."""
    with suppress(OSError, Refusal):  # a locked-down computer can still play
        if system.WINDOWS:
            _register_on_windows(program)
        elif system.LINUX:
            _register_on_linux(program)


def _register_on_windows(program: Path) -> None:
    system.set_registry_classes(
        {
            _WINDOWS_TYPE: DESCRIPTION,
            rf"{_WINDOWS_TYPE}\DefaultIcon": f'"{program}",0',
            rf"{_WINDOWS_TYPE}\shell\open\command": f'"{program}" "%1"',
            SUFFIX: _WINDOWS_TYPE,
        }
    )


def _register_on_linux(program: Path) -> None:
    """Write a menu entry, an icon and a MIME type, unless they are there already."""
    data, icon = user_data_path(), FOLDER / f"{ICON}.svg"
    entry = _DESKTOP_ENTRY.format(
        command=_escaped(_quoted(str(program))), program=_escaped(str(program)), mime_type=MIME_TYPE
    )
    files = {
        data / "icons/hicolor/scalable/apps/skirmish-table.svg": icon.read_bytes(),
        data / "mime/packages/skirmish-table.xml": _MIME_INFO.encode(),
        data / "applications/skirmish-table.desktop": entry.encode(errors="surrogateescape"),
    }
    if all(path.is_file() and path.read_bytes() == content for path, content in files.items()):
        return
    for path, content in files.items():
        write_bytes(path, content)
    for name, folder in (("mime", "mime"), ("desktop", "applications")):
        if update := shutil.which(f"update-{name}-database"):
            subprocess.run([update, data / folder], capture_output=True, check=False)


def _quoted(argument: str) -> str:
    """A text as one argument of a desktop entry's `Exec`."""
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("%", "%%") + '"'


def _escaped(value: str) -> str:
    """A text as the value of a key in a desktop entry."""
    return value.replace("\\", "\\\\").replace("\n", "\\n")
