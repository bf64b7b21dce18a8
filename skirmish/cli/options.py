"""The arguments that several commands share."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from skirmish.errors import Refusal
from skirmish.tabletop.dice import short_seed

ArmyName = Annotated[str, Argument(metavar="ARMY", help="A path, or a name from `skirmish list`.")]
ScenarioOrSave = Annotated[str, Argument(metavar="SCENARIO_OR_SAVE", help="A path or a name.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON value.")]
Budget = Annotated[int, Option(metavar="N", min=1, max=1_000_000, help="The budget to check.")]
Jobs = Annotated[int | None, Option(metavar="N", min=1, help="Cores; all if left out.")]
Rules = Annotated[
    str | None, Option(metavar="GAME", help="The game of an army that names none, such as a sheet.")
]
PriceList = Annotated[
    str | None, Option("--prices", metavar="LIST", help="A house price list, by path or name.")
]
Force = Annotated[bool, Option("--force", help="Let --export replace a file of yours.")]
Seed = Annotated[int | None, Option(metavar="N", help="The same seed rolls the same dice.")]


def seed_or_new(seed: int | None) -> int:
    return short_seed() if seed is None else seed


def player_names(text: str) -> list[str]:
    """The names in `--players`. A `module:Class` may then be loaded from the current folder."""
    if ":" in text and str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    return [name.strip() for name in text.split(",")]


def two_players(text: str) -> tuple[str, str]:
    names = player_names(text)
    if len(names) != 2 or not all(names):
        raise Refusal(f"--players takes two names, such as recruit,random, not {text!r}")
    return names[0], names[1]
