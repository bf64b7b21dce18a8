"""Loading armies, maps, scenarios and price lists by path or by name, and listing them."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from skirmish.engine.ruleset import Ruleset
from skirmish.engine.scenario import Prices, Scenario
from skirmish.engine.setup import initial_state
from skirmish.errors import Refusal
from skirmish.games import MAIN_GAME, game_names, ruleset_named
from skirmish.geometry.map import Map
from skirmish.storage.files.cache import cached_until_changed
from skirmish.storage.files.finding import (
    UNREADABLE_SHEET_SUFFIXES,
    FileKind,
    find,
    is_army_list,
    is_bundled,
    is_uvtt,
    named_files,
)
from skirmish.storage.files.reading import read_toml
from skirmish.storage.formats.armies import army_from
from skirmish.storage.formats.maps import map_from, why_unsuited
from skirmish.storage.formats.prices import PriceList, price_list_from
from skirmish.storage.formats.scenarios import linked_names, scenario_from
from skirmish.storage.images.permissions import picture_user_of
from skirmish.storage.images.picture_keys import read_with_pictures
from skirmish.storage.spreadsheets.interpretation import Interpretation, LeftOut
from skirmish.storage.where import Where
from skirmish.tabletop.armies import Army

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Listed(Generic[T]):
    """A file that can be asked for by name, with what it holds."""

    name: str
    path: Path
    rules: str
    value: T

    @property
    def own(self) -> bool:
        """Whether the file is the player's own, and not a bundled one."""
        return not is_bundled(self.path)


class Listing(NamedTuple):
    """What came of reading all the files of one kind."""

    usable: list[Listed[Any]]
    problems: list[str]  # why each of the others cannot be used


def load_army(name_or_path: str | Path, rules: str | None = None) -> Army:
    """An army. `rules` is the game of a file that names none, and the only game accepted."""
    path = find("armies", name_or_path)
    return _read_army(path, rules, path)


def load_map(name_or_path: str | Path, game: Ruleset | None = None) -> Map:
    """A map, which must suit `game` if that is given."""
    path = find("maps", name_or_path)
    return _map_for(game, path, path)


def load_price_list(name_or_path: str | Path, rules: str | None = None) -> PriceList:
    return _read_price_list(find("prices", name_or_path), rules)


def load_prices(name_or_path: str | Path, rules: str | None = None) -> Prices:
    return load_price_list(name_or_path, rules).prices


def load_scenario(name_or_path: str | Path) -> Scenario:
    """A scenario whose armies can be set up. Play `scenario.dealt(seed)`."""
    path = find("scenarios", name_or_path)
    scenario = read_scenario(path)
    with Where(str(path)).prefix_refusals():
        initial_state(ruleset_named(scenario.rules), scenario)
    return scenario


@cached_until_changed
def read_scenario(path: Path) -> Scenario:
    """A scenario as it is written, even if its armies cannot be set up."""
    return scenario_from(read_with_pictures(path, path), Where(str(path)), LinkedFiles(path))


def left_out(name_or_path: str | Path, rules: str | None = None) -> list[LeftOut]:
    """The tabs, rows and columns of an army's spreadsheet that are no part of the army."""
    path = find("armies", name_or_path)
    return list(_read_list(path, rules).left_out()) if is_army_list(path) else []


def army_notes(name_or_path: str | Path, rules: str | None = None) -> list[str]:
    """Sentences that tell the player what was left out of a sheet or roster, or guessed."""
    places: dict[str, list[str]] = {}
    for place, reason in left_out(name_or_path, rules):
        places.setdefault(reason, []).append(place)
    path = find("armies", name_or_path)
    notes = [f"Left out of {path.name} ({why}): {'; '.join(places[why])}" for why in places]
    remarks = _read_list(path, rules).remarks if is_army_list(path) else ()
    return notes + [f"Note on {path.name}: {remark}." for remark in remarks]


def scenario_notes(name_or_path: str | Path) -> list[str]:
    """Sentences that tell the player what was left out of the sheets that a scenario names."""
    path = find("scenarios", name_or_path)
    data = read_toml(path)
    armies = dict.fromkeys(find("armies", name, path) for name in linked_names(data)["armies"])
    return [note for army in armies for note in army_notes(army, data.get("rules") or MAIN_GAME)]


def scenarios(rules: str | None = None) -> list[Listed[Scenario]]:
    return _listing("scenarios", rules).usable


def bundled_scenarios() -> list[Listed[Scenario]]:
    return _listing("scenarios", with_own=False).usable


def armies(rules: str | None = None) -> list[Listed[Army]]:
    return _listing("armies", rules).usable


def armies_own_first(rules: str | None = None) -> list[Listed[Army]]:
    return sorted(armies(rules), key=lambda each: not each.own)


def maps(rules: str | None = None) -> list[Listed[Map]]:
    """The maps. With `rules`, all those that suit that game, its own first."""
    found = _listing("maps").usable
    suited = [
        each for each in found if not (rules and why_unsuited(each.value, ruleset_named(rules)))
    ]
    return sorted(suited, key=lambda each: each.rules != rules)


def price_lists(rules: str | None = None) -> list[Listed[PriceList]]:
    return _listing("prices", rules).usable


def problems() -> list[str]:
    """Why each file that the lists leave out cannot be used."""
    return [problem for listing in listings().values() for problem in listing.problems]


def listings() -> dict[FileKind, Listing]:
    """The scenarios, armies, maps and price lists, by their kind of file."""
    return {kind: _listing(kind) for kind in _READERS}


def map_with_rules(path: Path) -> tuple[str, Map]:
    """A map's game, and the map. One that names no game is listed under the first that it suits."""
    return _read_map(path, path)


@dataclass(frozen=True, slots=True)
class LinkedFiles:
    """Loads the files that the scenario or campaign at `path` names."""

    path: Path
    named_by: Path | None = None  # the campaign's file, if that names the scenario

    def load(self, kind: FileKind, name_or_path: str, game: Ruleset) -> Army | Map | Prices:
        path = find(kind, name_or_path, self.path)
        picture_user = picture_user_of(self.named_by or self.path, path)
        if kind == "armies":
            return _read_army(path, game.name, picture_user)
        if kind == "maps":
            return _map_for(game, path, picture_user)
        return load_prices(path, game.name)

    def bundled_armies(self, game: Ruleset) -> list[Army]:
        """A game's armies without the player's own, so that a seed deals the same everywhere."""
        return [each.value for each in _listing("armies", game.name, with_own=False).usable]


_READERS: dict[FileKind, Callable[[Path], Any]] = {
    "scenarios": read_scenario,
    "armies": load_army,
    "maps": map_with_rules,
    "prices": load_price_list,
}


def _listing(kind: FileKind, rules: str | None = None, *, with_own: bool = True) -> Listing:
    usable, problems = read_all(kind, _READERS[kind], with_own=with_own)
    return Listing([each for each in usable if rules in (None, each.rules)], problems)


def read_all(kind: FileKind, read: Callable[[Path], Any], *, with_own: bool = True) -> Listing:
    """Read the bundled files of one kind, and `with_own` the player's too."""
    listing = Listing([], [])
    for name, path in named_files(kind, own=with_own).items():
        try:
            value = read(find(kind, path))
            rules, value = value if kind == "maps" else (value.rules, value)
            listing.usable.append(Listed(name, path, rules, value))
        except Refusal as refusal:
            listing.problems.append(str(refusal))
    return listing


@cached_until_changed
def _read_army(path: Path, rules: str | None, picture_user: Path) -> Army:
    if is_army_list(path):
        return _read_list(path, rules).certain_army()
    if path.suffix.lower() in UNREADABLE_SHEET_SUFFIXES:
        raise Where(str(path)).refusal("this kind of sheet cannot be read; save it as .xlsx or CSV")
    return army_from(read_with_pictures(path, picture_user), Where(str(path)), rules)


@cached_until_changed
def _read_list(path: Path, rules: str | None) -> Interpretation:
    from skirmish.storage.rosters.formats import open_army_list  # few starts need its many models

    return open_army_list(path, rules).read({})


@cached_until_changed
def _read_price_list(path: Path, rules: str | None) -> PriceList:
    return price_list_from(read_toml(path), Where(str(path)), rules)


@cached_until_changed
def _read_map(path: Path, picture_user: Path) -> tuple[str, Map]:
    if is_uvtt(path):
        advice = "drop it on the window, or convert it with `skirmish map --export`"
        raise Where(str(path)).refusal(f"a Universal VTT map must be imported first; {advice}")
    data = read_with_pictures(path, picture_user)
    table_map = map_from(data, Where(str(path)))
    suited = (name for name in game_names() if not why_unsuited(table_map, ruleset_named(name)))
    return data.get("rules") or next(suited, MAIN_GAME), table_map


def _map_for(game: Ruleset | None, path: Path, picture_user: Path) -> Map:
    table_map = _read_map(path, picture_user)[1]
    # Read for a game, a bare table becomes a grid if need be, and an unsuited map is refused.
    if game and (not table_map.areas or why_unsuited(table_map, game)):
        return map_from(read_with_pictures(path, picture_user), Where(str(path)), game)
    return table_map
