"""Telling an army list's format from its content. One that cannot be used is named."""

import re
from pathlib import Path

from skirmish.engine.ruleset import Ruleset
from skirmish.storage.files.finding import SHEET_SUFFIXES
from skirmish.storage.files.reading import MAX_BYTES, MEGABYTE, decoded, read_bytes
from skirmish.storage.files.unpacking import is_zip, only_file_in, parse_json, parse_xml
from skirmish.storage.formats.header import game_of
from skirmish.storage.rosters.army_forge_json import read_army_forge_json
from skirmish.storage.rosters.army_forge_text import is_army_forge_text, read_army_forge_text
from skirmish.storage.rosters.battlescribe import read_battlescribe
from skirmish.storage.rosters.battlescribe_tree import as_json
from skirmish.storage.rosters.reader import RosterReader
from skirmish.storage.rosters.roster import Roster
from skirmish.storage.spreadsheets.reader import Spreadsheet
from skirmish.storage.where import Where, quoted

MAX_ROSTER_BYTES = 20 * MEGABYTE

_SHARE_AS_TEXT = "in Army Forge, share the list as text, and paste that"
_SAVE_THE_ROSTER = "save the roster itself, as .rosz, .ros or .json"
_GAME_DATA = f"this is BattleScribe's data for a game, and holds no army; {_SAVE_THE_ROSTER}"
# What a file is that cannot be used: by how it begins, by its XML root, and by a key of its JSON.
_BY_START = {
    rb"%PDF": f"this is a PDF. Either {_SAVE_THE_ROSTER}; or, {_SHARE_AS_TEXT}",
    rb"<!doctype html|<html": f"this is a web page; {_SAVE_THE_ROSTER}",
    rb"https?://\S+\s*$": f"this is a link, and Skirmish Table works offline; {_SHARE_AS_TEXT}",
    rb"{\\rtf": "this is rich text; save it as plain text, or copy the list and paste it",
}
_BY_ROOT = dict.fromkeys(("catalogue", "gameSystem", "dataIndex"), _GAME_DATA)
_BY_KEY = {
    "saveVersion": f"this is a saved Army Forge list, which holds only ids; {_SHARE_AS_TEXT}",
    "upgradePackages": f"this is an Army Forge army book, not a list; {_SHARE_AS_TEXT}",
    "catalogue": _GAME_DATA,
    "ObjectStates": "this is a file of Tabletop Simulator, and holds no army list",
    "line_of_sight": "this is a Universal VTT map; end its name with .uvtt",
}
_ROSTER_SUMMARY = re.compile(r"^\+\+.{0,300}\d ?pts.{0,99}\+\+\s*$", re.MULTILINE)


def open_army_list(
    path: Path, rules: str | None = None, usual: Ruleset | None = None
) -> Spreadsheet | RosterReader:
    """The reader of a sheet or a roster.

    Only the game `rules` is accepted. Without it, a sheet is tried as one for `usual` first.
    """
    if path.suffix.lower() in SHEET_SUFFIXES:
        return Spreadsheet(path, rules, usual)
    where = Where(str(path))
    found = _read(read_bytes(path, MAX_ROSTER_BYTES), where)
    if isinstance(found, str):
        return Spreadsheet(path, rules, usual, found)
    if rules and not game_of("", rules, where).is_free:
        raise where.refusal(f"this list is from another program, for the free table, not {rules}")
    return RosterReader(found, path.stem, where)


def _read(content: bytes, where: Where) -> Roster | str:
    """The roster in a file, or else its text, which may be a sheet's."""
    if is_zip(content):
        content = only_file_in(content, MAX_ROSTER_BYTES, where)
    content = content.removeprefix(b"\xef\xbb\xbf")
    start = content.lstrip()
    if not start:
        raise where.refusal("there is nothing in it")
    for pattern, cause in _BY_START.items():
        if re.match(pattern, start, re.IGNORECASE):
            raise where.refusal(cause)
    limit = MAX_ROSTER_BYTES if start.startswith((b"<", b"{")) else MAX_BYTES
    if len(content) > limit:
        raise where.refusal(f"it is over the limit of {limit // MEGABYTE} MB")
    if start.startswith(b"<"):
        return _from_xml(start, where)
    text = decoded(content, where)
    if re.match(rb'{|\[\s*[{"\]]', start):
        return _from_json(parse_json(text, where), where)
    if is_army_forge_text(text):
        return read_army_forge_text(text, where)
    if _ROSTER_SUMMARY.search(text):
        cause = f"this is a list's summary, without its models' numbers; {_SAVE_THE_ROSTER}"
        raise where.refusal(f"{cause}. Or, {_SHARE_AS_TEXT}")
    return text


def _from_xml(content: bytes, where: Where) -> Roster:
    root = parse_xml(content, where)
    if root.tag != "roster":
        unknown = f"this XML holds {quoted(root.tag)}, not a roster"
        raise where.refusal(_BY_ROOT.get(root.tag, unknown))
    return read_battlescribe(as_json(root), where)


def _from_json(data: object, where: Where) -> Roster:
    table = data if isinstance(data, dict) else {}
    if cause := next((_BY_KEY[key] for key in _BY_KEY if key in table), ""):
        raise where.refusal(cause)
    if "roster" in table:
        return read_battlescribe(table["roster"], where)
    if "units" in table and "gameSystem" in table:
        return read_army_forge_json(table, where)
    raise where.refusal("this JSON is no list of Army Forge or New Recruit")
