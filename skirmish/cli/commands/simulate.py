"""`skirmish simulate`: battles between bots."""

import csv
import sys
from contextlib import ExitStack, closing, redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from skirmish.analysis.simulation import Simulation, check_players, play_battles
from skirmish.analysis.totals import Totals
from skirmish.cli import simulate_output
from skirmish.cli.inputs import load_scenario, note_problems
from skirmish.cli.options import AsJson, Jobs, PriceList, Seed, seed_or_new, two_players
from skirmish.cli.output import INTERRUPTED, note, print_json, progress_bar
from skirmish.cli.overwriting import check_output
from skirmish.games import game_named
from skirmish.storage import catalog
from skirmish.storage.spreadsheets.export import ENCODING, as_cells

SwapSides = Annotated[bool, Option("--swap-sides", help="The bots change sides every other game.")]
Csv = Annotated[Path | None, Option("--csv", metavar="FILE", help="Write a row for each battle.")]


def run(
    name: Annotated[str, Argument(metavar="SCENARIO", help="A path or a name.")],
    games: Annotated[int, Option(metavar="N", min=1, max=10**9, help="Battles to play.")] = 100,
    seed: Seed = None,
    players: Annotated[str, Option(metavar="A,B", help="Two bots.")] = "recruit,recruit",
    swap_sides: SwapSides = False,
    jobs: Jobs = None,
    price_list: PriceList = None,
    save_dir: Annotated[Path | None, Option(metavar="DIR", help="Save each battle here.")] = None,
    csv_path: Csv = None,
    as_json: AsJson = False,
    kills: Annotated[bool, Option("--kills", help="Add kills and losses to the JSON.")] = False,
) -> None:
    if csv_path:  # a sheet to which the player has added a column is theirs
        check_output(
            csv_path, lambda old: old.startswith(simulate_output.CSV_HEADER.encode(ENCODING))
        )
    scenario = load_scenario(name)
    if price_list:
        scenario = replace(scenario, prices=catalog.load_prices(price_list, scenario.rules))
    game, bots, casualties = game_named(scenario.rules), two_players(players), kills or not as_json
    simulation = Simulation(
        scenario, bots, games, seed_or_new(seed), swap_sides, save_dir, casualties
    )
    with redirect_stdout(sys.stderr):  # a player's bot may print
        check_players(game, bots)
        if save_dir:
            save_dir.mkdir(parents=True, exist_ok=True)
        for army in dict.fromkeys(scenario.deck or (side.army for side in scenario.sides)):
            note_problems(army, game.problems(army, scenario.points, scenario.prices))
        totals = _play(simulation, jobs, csv_path)
    if totals.illegal_answers.count:
        note(str(totals.illegal_answers))
    if as_json:
        print_json(simulate_output.as_json(simulation, totals))
    else:
        simulate_output.print_totals(simulation, totals)
    if totals.games < games:
        raise Exit(INTERRUPTED)


def _play(simulation: Simulation, jobs: int | None, csv_path: Path | None) -> Totals:
    """Play the battles until Ctrl-C. Each row is written as its battle ends, so none is lost."""
    totals, file = Totals(), None
    try:
        with ExitStack() as stack:
            if csv_path:
                csv_path.parent.mkdir(parents=True, exist_ok=True)
                file = stack.enter_context(csv_path.open("w", encoding=ENCODING, newline=""))
                file.write(simulate_output.CSV_HEADER)
            advance = stack.enter_context(progress_bar(simulation.games))
            for result in stack.enter_context(closing(play_battles(simulation, jobs))):
                totals.add(result)
                if file:
                    csv.writer(file).writerow(as_cells(simulate_output.as_row(simulation, result)))
                advance("Playing")
    except KeyboardInterrupt:
        note(f"Stopped after {totals.games} of {simulation.games} battles.")
    return totals
