"""The examples of docs/files.md, docs/spreadsheets.md and docs/commands.md."""

import json
import re
from pathlib import Path

import pytest

from skirmish.storage import catalog

DOCS = Path(__file__).parents[2] / "docs"
FILES = "".join((DOCS / name).read_text("utf-8") for name in ("files.md", "spreadsheets.md"))
COMMANDS = (DOCS / "commands.md").read_text("utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", COMMANDS, re.DOTALL)


@pytest.fixture
def examples(run):
    found = re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)```", FILES, re.DOTALL | re.MULTILINE)
    assert 2 * len(found) == FILES.count("```")
    for name, text in found:
        Path(name).write_text(text, "utf-8")


@pytest.mark.usefixtures("examples")
def test_the_example_files_are_read_and_played(run):
    assert run("army levy.csv --json").json["points"] == 16
    assert run("army raiders.toml --prices house.toml --json").json["points"] == 24
    assert [unit.range for unit in catalog.load_army("yeomen.toml").profiles] == [3, 3, 3, 1]
    assert catalog.load_map("field.toml").grid
    for name in ("ambush.toml", "lucky-dip.toml"):
        assert run(f"simulate {name} --games 1").status == 0


@pytest.mark.parametrize("block", blocks("sh"), ids=lambda block: block.split()[1])
def test_the_example_commands_succeed(run, block):
    for line in block.splitlines():
        assert run(line.removeprefix("skirmish").replace('"', "")).status == 0, line


@pytest.mark.usefixtures("examples")
def test_the_example_json_is_what_is_printed(run):
    army, table, odds, simulated = map(json.loads, blocks("json")[:4])
    assert run("army raiders.toml --json").json == army
    assert run("map ruined-abbey --json").json.keys() == table.keys()
    assert odds[0] in run("odds raiders.toml border-levy --json").json
    assert run("simulate pitched-battle --games 1 --json").json.keys() == simulated.keys()
