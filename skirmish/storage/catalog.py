"""The one way in: armies, maps, scenarios and price lists by path or by name."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from skirmish.engine.game import Game
from skirmish.engine.scenario import Prices, Scenario
from skirmish.engine.setup import initial_state
from skirmish.errors import Refusal
from skirmish.games import MAIN_GAME, game_named, game_names
from skirmish.geometry.map import Map
from skirmish.storage.files.cache import cached_until_changed
from skirmish.storage.files.finding import (
    OTHER_SHEETS,
    SHEET_SUFFIXES,
    FileKind,
    find,
    is_bundled,
    named_files,
)
from skirmish.storage.files.reading import read_toml
from skirmish.storage.formats.armies import army_from
from skirmish.storage.formats.maps import map_from, why_unsuited
from skirmish.storage.formats.prices import PriceList, price_list_from
from skirmish.storage.formats.scenarios import scenario_from
from skirmish.storage.images.permissions import responsible_file
from skirmish.storage.images.pictures import with_pictures
from skirmish.storage.spreadsheets.interpretation import Interpretation, LeftOut
from skirmish.storage.spreadsheets.reader import Spreadsheet
from skirmish.storage.validation import TomlTable
from skirmish.storage.where import Where
from skirmish.tabletop.armies import Army

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Item(Generic[T]):
    """A file that can be asked for by name."""

    name: str
    path: Path
    rules: str
    value: T

    @property
    def own(self) -> bool:
        return not is_bundled(self.path)


def read_tables(path: Path, responsible: Path | None = None) -> TomlTable:
    """A TOML file, with its pictures, which must be ones that it or `responsible` may use."""
    return with_pictures(read_toml(path), path, responsible or path)


def load_army(wanted: str | Path, rules: str | None = None) -> Army:
    """`rules` is the game of a file that names none, and the only game that is accepted."""
    path = find("armies", wanted)
    return _read_army(path, rules, path)


def left_out(wanted: str | Path, rules: str | None = None) -> list[LeftOut]:
    """The tabs, rows and columns of an army's spreadsheet that are no part of the army."""
    path = find("armies", wanted)
    return (
        list(_read_sheet(path, rules).left_out()) if path.suffix.lower() in SHEET_SUFFIXES else []
    )


def load_map(wanted: str | Path, game: Game | None = None) -> Map:
    path = find("maps", wanted)
    return _map_for(game, path, path)


def load_price_list(wanted: str | Path, rules: str | None = None) -> PriceList:
    return _read_price_list(find("prices", wanted), rules)


def load_prices(wanted: str | Path, rules: str | None = None) -> Prices:
    return load_price_list(wanted, rules).prices


def load_scenario(wanted: str | Path) -> Scenario:
    """A scenario whose armies can be set up. Play `scenario.dealt(seed)`."""
    path = find("scenarios", wanted)
    scenario = read_scenario(path)
    with Where(str(path)).prefix_refusals():
        initial_state(game_named(scenario.rules), scenario)
    return scenario


@cached_until_changed
def read_scenario(path: Path) -> Scenario:
    """A scenario as it is written, even if its armies cannot be set up."""
    return scenario_from(read_tables(path), Where(str(path)), LinkedFiles(path))


def scenarios(rules: str | None = None) -> list[Item[Scenario]]:
    return [each for each in _items("scenarios", _scenario)[0] if rules in (None, each.rules)]


def bundled_scenarios() -> list[Item[Scenario]]:
    return _items("scenarios", _scenario, own=False)[0]


def armies(rules: str | None = None) -> list[Item[Army]]:
    return [each for each in _items("armies", _army)[0] if rules in (None, each.rules)]


def maps(rules: str | None = None) -> list[Item[Map]]:
    """With a game, all the maps that suit it, its own first."""
    found = _items("maps", listed_map)[0]
    if rules is None:
        return found
    suited = [each for each in found if not why_unsuited(each.value, game_named(rules))]
    return sorted(suited, key=lambda each: each.rules != rules)


def price_lists(rules: str | None = None) -> list[Item[PriceList]]:
    return [each for each in _items("prices", _prices)[0] if rules in (None, each.rules)]


def problems() -> list[str]:
    """Why each file that the lists leave out cannot be used."""
    return everything()[1]


def everything() -> tuple[dict[FileKind, list[Item[Any]]], list[str]]:
    """All four lists, and their problems."""
    readers: dict[FileKind, Callable[[Path], tuple[str, Any]]] = {
        "scenarios": _scenario,
        "armies": _army,
        "maps": listed_map,
        "prices": _prices,
    }
    read = {kind: _items(kind, reader) for kind, reader in readers.items()}
    lists = {kind: items for kind, (items, _) in read.items()}
    return lists, [problem for _, refused in read.values() for problem in refused]


@dataclass(frozen=True, slots=True)
class LinkedFiles:
    """The files that a scenario names."""

    path: Path

    def army(self, wanted: str, game: Game) -> Army:
        path = find("armies", wanted, self.path)
        return _read_army(path, game.name, responsible_file(self.path, path))

    def map(self, wanted: str, game: Game) -> Map:
        path = find("maps", wanted, self.path)
        return _map_for(game, path, responsible_file(self.path, path))

    def prices(self, wanted: str, game: Game) -> Prices:
        return load_prices(find("prices", wanted, self.path), game.name)

    def bundled_armies(self, game: Game) -> list[Army]:
        """Only the bundled ones, so that a seed deals the same on every machine."""
        bundled = (load_army(path) for path in named_files("armies", own=False).values())
        return [army for army in bundled if army.rules == game.name]


def _items(
    kind: FileKind, read: Callable[[Path], tuple[str, T]], *, own: bool = True
) -> tuple[list[Item[T]], list[str]]:
    found, refused = [], []
    for name, path in named_files(kind, own=own).items():
        try:
            found.append(Item(name, path, *read(find(kind, path))))
        except Refusal as refusal:
            refused.append(str(refusal))
    return found, refused


@cached_until_changed
def _read_army(path: Path, rules: str | None, responsible: Path) -> Army:
    if path.suffix.lower() in SHEET_SUFFIXES:
        return _read_sheet(path, rules).certain_army()
    if path.suffix.lower() in OTHER_SHEETS:
        raise Where(str(path)).refusal("this kind of sheet cannot be read; save it as .xlsx or CSV")
    return army_from(read_tables(path, responsible), Where(str(path)), rules)


@cached_until_changed
def _read_sheet(path: Path, rules: str | None) -> Interpretation:
    return Spreadsheet(path, rules).read({})


@cached_until_changed
def _read_price_list(path: Path, rules: str | None) -> PriceList:
    return price_list_from(read_toml(path), Where(str(path)), rules)


def _scenario(path: Path) -> tuple[str, Scenario]:
    scenario = read_scenario(path)
    return scenario.rules, scenario


def _army(path: Path) -> tuple[str, Army]:
    army = load_army(path)
    return army.rules, army


def listed_map(path: Path) -> tuple[str, Map]:
    """A map and its game. One that names no game is listed under the first that it suits."""
    return _read_map(path, path)


def _map_for(game: Game | None, path: Path, responsible: Path) -> Map:
    table = _read_map(path, responsible)[1]
    if game and (
        not table.areas or why_unsuited(table, game)
    ):  # a bare table takes its game's form
        return map_from(read_tables(path, responsible), Where(str(path)), game)
    return table


@cached_until_changed
def _read_map(path: Path, responsible: Path) -> tuple[str, Map]:
    data = read_tables(path, responsible)
    table = map_from(data, Where(str(path)))
    suited = (name for name in game_names() if not why_unsuited(table, game_named(name)))
    return data.get("rules") or next(suited, MAIN_GAME), table


def _prices(path: Path) -> tuple[str, PriceList]:
    listed = load_price_list(path)
    return listed.rules, listed
