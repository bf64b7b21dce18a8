"""`skirmish simulate`."""

import csv
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from skirmish.cli.options import AsJson, Jobs, PriceList, Seed, players_of, seed_or_new
from skirmish.cli.output import INTERRUPTED, note, note_problems, print_json, progress_bar
from skirmish.cli.overwriting import check_output

if TYPE_CHECKING:
    from skirmish.analysis.simulation import BattleResult, Simulation
    from skirmish.analysis.totals import Totals
    from skirmish.engine.scenario import Scenario

Listener = Callable[["BattleResult"], object]


def simulate(
    wanted: Annotated[str, Argument(metavar="SCENARIO", help="A path or a name.")],
    games: Annotated[int, Option(metavar="N", min=1, max=10**9, help="Battles to play.")] = 100,
    seed: Seed = None,
    players: Annotated[str, Option(metavar="A,B", help="Two bots.")] = "recruit,recruit",
    swap_sides: Annotated[
        bool, Option("--swap-sides", help="The bots change sides every other game.")
    ] = False,
    jobs: Jobs = None,
    price_list: PriceList = None,
    save_dir: Annotated[Path | None, Option(metavar="DIR", help="Save each battle here.")] = None,
    sheet: Annotated[
        Path | None, Option("--csv", metavar="FILE", help="Write a row for each battle.")
    ] = None,
    as_json: AsJson = False,
    kills: Annotated[bool, Option("--kills", help="Add kills and losses to the JSON.")] = False,
) -> None:
    """Play battles between bots, with no window. Ctrl-C prints the results so far."""
    from skirmish.analysis.simulation import Simulation
    from skirmish.analysis.totals import Totals
    from skirmish.cli import findings

    if sheet:
        check_output(sheet, _is_battle_list)
    scenario = _scenario(wanted, price_list)
    seed = seed_or_new(seed)
    casualties = kills or not as_json
    trial = Simulation(scenario, players_of(players), games, seed, swap_sides, save_dir, casualties)
    tally = Totals()
    with redirect_stdout(sys.stderr):  # a player's bot may print
        trial.check()
        if save_dir:
            save_dir.mkdir(parents=True, exist_ok=True)
        _note_broken_limits(scenario)
        _run(trial, jobs, sheet, tally)
    if tally.complaints.count:
        note(str(tally.complaints))
    if as_json:
        print_json(findings.as_json(trial, tally))
    else:
        findings.show(trial, tally)
    if tally.games < games:
        raise Exit(INTERRUPTED)


def _is_battle_list(content: bytes) -> bool:
    """Whether a sheet has the titles that `--csv` writes, and no column of the player's."""
    from skirmish.cli.findings import COLUMNS
    from skirmish.storage.spreadsheets.export import ENCODING

    return content.startswith(f"{','.join(COLUMNS)}\r\n".encode(ENCODING))


def _scenario(wanted: str, price_list: str | None) -> "Scenario":
    from skirmish.storage import catalog

    scenario = catalog.load_scenario(wanted)
    if price_list:
        return replace(scenario, prices=catalog.load_prices(price_list, scenario.rules))
    return scenario


def _note_broken_limits(scenario: "Scenario") -> None:
    from skirmish.games import game_named

    game = game_named(scenario.rules)
    for army in dict.fromkeys(scenario.deck or (side.army for side in scenario.sides)):
        note_problems(army.name, game.problems(army, scenario.points, scenario.prices))


def _run(trial: "Simulation", jobs: int | None, sheet: Path | None, tally: "Totals") -> None:
    from skirmish.analysis.simulation import play_battles

    try:
        with (
            _rows(trial, sheet) as write,
            progress_bar(trial.games) as advance,
            closing(play_battles(trial, jobs)) as results,
        ):
            for result in results:
                tally.add(result)
                write(result)
                advance("Playing")
    except KeyboardInterrupt:
        note(f"Stopped after {tally.games} of {trial.games} battles.")


@contextmanager
def _rows(trial: "Simulation", path: Path | None) -> Iterator[Listener]:
    """Each row is written as its battle ends, so an interrupted run keeps them."""
    from skirmish.cli.findings import COLUMNS, as_row
    from skirmish.storage.spreadsheets.export import ENCODING, as_cells

    if not path:
        yield lambda _: None
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding=ENCODING, newline="") as file:
        writer = csv.writer(file)
        writer.writerow(COLUMNS)
        yield lambda result: writer.writerow(as_cells(as_row(trial, result)))
