"""Writing a scenario so that it names the files of its parts, where that is safe."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from skirmish.engine.game import Game
from skirmish.engine.scenario import Scenario
from skirmish.errors import Refusal
from skirmish.games import game_named
from skirmish.storage.catalog import LinkedFiles
from skirmish.storage.files.finding import FileKind, named_files
from skirmish.storage.files.reading import read_toml
from skirmish.storage.files.writing import safe_name
from skirmish.storage.formats.scenarios import scenario_data
from skirmish.storage.toml_writing import write_toml
from skirmish.storage.validation import TomlTable


def write_scenario(scenario: Scenario, path: Path, like: Path | None = None) -> None:
    """A part keeps the name or path that it had in the file `like`, or takes a bundled one's.

    Any other goes in whole, so that no change to another file can break the scenario.
    """
    data, shelf, game = scenario_data(scenario), LinkedFiles(path), game_named(scenario.rules)
    earlier = _names_in(like) if like else []

    def linked(
        kind: FileKind, load: Callable[[str, Game], object], part: Any, tables: TomlTable
    ) -> TomlTable | str:
        bundled = sorted(named_files(kind, own=False), key=_unlike(getattr(part, "name", "")))
        for name in (*earlier, *bundled):
            with suppress(Refusal):
                if load(name, game) == part:
                    return name
        return tables

    data["map"] = linked("maps", shelf.map, scenario.map, data["map"])
    if scenario.prices is not None:
        data["prices"] = linked("prices", shelf.prices, scenario.prices, data["prices"])
    for side, tables in zip(scenario.sides, data["sides"], strict=True):
        if "army" in tables:
            tables["army"] = linked("armies", shelf.army, side.army, tables["army"])
    pairs = zip(scenario.deck, data.get("pool", ()), strict=True)
    pool = [linked("armies", shelf.army, army, tables) for army, tables in pairs]
    if pool and all(isinstance(each, str) for each in pool):
        data["pool"] = pool
    write_toml(path, data, like=like)


def _unlike(title: str) -> Callable[[str], bool]:
    """Sorts first the file that is likeliest to hold a part, which saves reading the others."""
    return lambda name: name != safe_name(title)


def _names_in(path: Path) -> Sequence[str]:
    """The names and paths of other files that a scenario's file gives."""
    try:
        data = read_toml(path)
    except Refusal:
        return []
    lists: list[list[Any]] = [
        data[k] if isinstance(data.get(k), list) else [] for k in ("sides", "pool")
    ]
    sides, pool = lists
    armies = [side.get("army") for side in sides if isinstance(side, dict)]
    parts = (data.get("map"), data.get("prices"), *armies, *pool)
    return [part for part in parts if isinstance(part, str)]
