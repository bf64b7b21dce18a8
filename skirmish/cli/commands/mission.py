"""`skirmish mission`: make a new scenario, and write it as one file."""

from pathlib import Path
from typing import Annotated

from typer import Option

from skirmish.cli.inputs import load_army
from skirmish.cli.options import AsJson, seed_or_new
from skirmish.cli.output import print_json, say
from skirmish.cli.overwriting import write_export
from skirmish.errors import Refusal
from skirmish.games import MAIN_GAME, game_named
from skirmish.missions import KINDS, Difficulty, Mission, generate_mission, random_player_army
from skirmish.storage.files.reading import size_problem
from skirmish.storage.files.toml_text import toml_text
from skirmish.storage.formats.scenarios import scenario_data

Output = Annotated[Path, Option("-o", "--output", metavar="FILE.toml", help="The file to write.")]
Rules = Annotated[str | None, Option(metavar="GAME", help="The army's, or fantasy, if left out.")]
ArmyName = Annotated[
    str | None,
    Option("--army", metavar="ARMY", help="A path or a name; a bundled one if left out."),
]
HowHard = Annotated[Difficulty, Option(help="For the army, which takes the first side.")]
KindName = Annotated[
    str | None, Option("--kind", metavar="KIND", help=f"One of {', '.join(KINDS)}.")
]
Seed = Annotated[int | None, Option(metavar="N", help="The same seed makes the same mission.")]
Force = Annotated[bool, Option("--force", help="Replace the file if it exists.")]


def run(
    output: Output,
    rules: Rules = None,
    army_name: ArmyName = None,
    difficulty: HowHard = "even",
    kind: KindName = None,
    seed: Seed = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    if output.suffix.lower() != ".toml":
        raise Refusal(f"{output}: a mission is written as .toml")
    game, seed = game_named(rules or MAIN_GAME), seed_or_new(seed)
    army = load_army(army_name, rules) if army_name else random_player_army(game, seed)
    mission = generate_mission(army, difficulty, seed, kind)
    text = toml_text(scenario_data(mission.scenario))
    if problem := size_problem(text):
        raise Refusal(f"{output}: would be {problem}")
    write_export(output, text.encode(), {}, force=force)
    if as_json:
        print_json({"file": str(output), "seed": seed, "difficulty": difficulty} | _json(mission))
        return
    scenario = mission.scenario
    say(f"{scenario.name}: {' against '.join(scenario.army_names)}")
    say(f"\n{scenario.briefing}\n")
    say(f"{mission.describe_chance()}. The seed is {seed}.")


def _json(mission: Mission) -> dict[str, object]:
    return {
        "name": mission.scenario.name,
        "rules": mission.scenario.rules,
        "armies": mission.scenario.army_names,
        "kind": mission.kind,
        "twist": mission.twist,
        "briefing": mission.scenario.briefing,
        "chance": round(mission.chance, 2),
        "battles": mission.battles,
    }
