"""Writing a scenario so that it names the files of its parts, where that is safe."""

from contextlib import suppress
from pathlib import Path

from skirmish.engine.scenario import Scenario
from skirmish.errors import Refusal
from skirmish.games import ruleset_named
from skirmish.storage.catalog import LinkedFiles
from skirmish.storage.files.finding import FileKind, named_files
from skirmish.storage.files.reading import read_toml
from skirmish.storage.files.writing import safe_name
from skirmish.storage.formats.scenarios import linked_names, scenario_data
from skirmish.storage.toml_writing import write_toml
from skirmish.storage.validation import TomlTable


def write_scenario(scenario: Scenario, path: Path, like: Path | None = None) -> None:
    """Write a scenario, naming each part that is bundled or is named by the file `like`.

    Any other part is written in full, so that no change to another file can break the scenario.
    """
    data, files, game = scenario_data(scenario), LinkedFiles(path), ruleset_named(scenario.rules)
    earlier: dict[FileKind, list[str]] = {}
    with suppress(Refusal):  # the earlier file may be gone, or damaged
        earlier = linked_names(read_toml(like)) if like else {}

    def name_or_table(kind: FileKind, part: object, table: TomlTable) -> TomlTable | str:
        likeliest = safe_name(getattr(part, "name", ""))  # trying it first saves reading the others
        bundled = sorted(named_files(kind, own=False), key=lambda name: name != likeliest)
        for name in (*earlier.get(kind, ()), *bundled):
            with suppress(Refusal):
                if files.load(kind, name, game) == part:
                    return name
        return table

    data["map"] = name_or_table("maps", scenario.map, data["map"])
    if scenario.prices is not None:
        data["prices"] = name_or_table("prices", scenario.prices, data["prices"])
    for side, table in zip(scenario.sides, data["sides"], strict=True):
        if "army" in table:
            table["army"] = name_or_table("armies", side.army, table["army"])
    pairs = zip(scenario.deck, data.get("pool", ()), strict=True)
    pool = [name_or_table("armies", army, table) for army, table in pairs]
    if pool and all(isinstance(each, str) for each in pool):
        data["pool"] = pool
    write_toml(path, data, like=like)
