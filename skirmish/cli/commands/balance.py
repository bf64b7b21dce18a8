"""`skirmish balance`: playtests, and their report."""

import sys
from contextlib import redirect_stdout
from datetime import datetime
from pathlib import Path
from secrets import token_hex
from textwrap import fill
from threading import Event
from typing import Annotated

from typer import Argument, Exit, Option

from skirmish.analysis.balance.playtest import Playtest, PlaytestResults, run_playtest
from skirmish.analysis.balance.study import BattleRunner
from skirmish.analysis.worker_pool import WorkerPool, on_ctrl_c
from skirmish.cli.balance_request import BalanceRequest
from skirmish.cli.options import AsJson, Jobs, PriceList, Seed, player_names, seed_or_new
from skirmish.cli.output import INTERRUPTED, note, print_json, print_table, progress_bar, say
from skirmish.cli.overwriting import check_output, is_balance_report, is_unedited, with_checksum
from skirmish.errors import Refusal
from skirmish.folders import home
from skirmish.reports.balance import data
from skirmish.reports.balance.blocks import DataTable
from skirmish.reports.balance.contents import headline, page, sections
from skirmish.storage.files.toml_text import toml_text
from skirmish.storage.files.writing import write_bytes

_STUDIES = "armies, scenarios, prices, strongest, or a scenario. All four if left out."
_ARMIES = "One meets the game's own armies; several, each other."
_MAPS = "For the round robin; repeat it."
_RULES = "The game, if no scenario or army tells."
_PLAYERS = "Prices are tried with each bot, the rest with the first."
_GAMES = "Battles for each study."
_POINTS = "The budget of the armies."
_REPORT = "The report; in your data folder if left out."


def run(
    studies: Annotated[list[str] | None, Argument(metavar="STUDY", help=_STUDIES)] = None,
    armies: Annotated[list[str] | None, Option("--army", metavar="ARMY", help=_ARMIES)] = None,
    maps: Annotated[list[str] | None, Option("--map", metavar="MAP", help=_MAPS)] = None,
    rules: Annotated[str | None, Option(metavar="GAME", help=_RULES)] = None,
    players: Annotated[str, Option(metavar="A,B", help=_PLAYERS)] = "veteran,recruit",
    games: Annotated[int | None, Option(metavar="N", min=1, max=100_000, help=_GAMES)] = None,
    points: Annotated[int, Option(metavar="N", min=25, max=1000, help=_POINTS)] = 100,
    price_list: PriceList = None,
    seed: Seed = None,
    jobs: Jobs = None,
    report: Annotated[
        Path | None, Option("--report", "-o", metavar="FILE.html", help=_REPORT)
    ] = None,
    as_json: AsJson = False,
) -> None:
    request = BalanceRequest(studies or [], armies or [], maps or [], rules, price_list)
    stopped = Event()
    with redirect_stdout(sys.stderr):  # a player's bot may print
        playtest = request.playtest(player_names(players), seed_or_new(seed), points, games)
        name = f"{playtest.settings.rules}-{datetime.now():%Y-%m-%d-%H%M%S}.html"
        _check_writable(report := report or home() / "reports" / name, playtest)
        with (
            on_ctrl_c(lambda *_: stopped.set()),
            progress_bar(playtest.battles) as advance,
            WorkerPool(jobs, stopped.is_set) as pool,
        ):
            results = run_playtest(playtest, BattleRunner(pool, advance))
    try:
        if as_json:
            print_json(data.as_json(results))
            if results.illegal_answers.count:
                note(str(results.illegal_answers))
        else:
            _print(results)
    finally:  # the report is written even if a pager has closed the output
        if results.battles:
            _write(results, report)
    if stopped.is_set():
        note(f"Stopped after {results.battles} of {playtest.battles} battles.")
        raise Exit(INTERRUPTED)


def _check_writable(path: Path, playtest: Playtest) -> None:
    """Refuse a report's path that cannot be used, before any battle is played."""
    if path.suffix.lower() not in (".html", ".htm") or path.is_dir():
        raise Refusal(f"{path}: --report writes an .html file")
    check_output(path, is_balance_report)
    for name, is_written in (("prices", playtest.prices), ("army", playtest.search)):
        if is_written:
            check_output(_beside(path, name), is_unedited, "give the report another name")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # `tempfile` would try other names for hours in a folder that Windows denies.
        (probe := path.with_name(f".{token_hex(8)}.tmp")).touch()
        probe.unlink()
    except OSError as error:
        raise Refusal(f"{path}: cannot be written: {error.strerror}") from error


def _beside(report: Path, name: str) -> Path:
    return report.with_name(f"{report.stem}-{name}.toml")


def _print(results: PlaytestResults) -> None:
    say(f"{results.playtest.settings.game.title}: {headline(results)}")
    for section in sections(results):
        say(f"\n== {section.title} ==\n\n{fill(section.verdict, 80)}")
        for block in section.blocks:
            if isinstance(block, str):
                say(f"\n{fill(block, 80)}")
            elif isinstance(block, DataTable):
                say()
                print_table(block.titles, block.rows, range(1, len(block.titles)))
    say()


def _write(results: PlaytestResults, report: Path) -> None:
    """Write the report, and beside it the files that the game can load."""
    write_bytes(report, page(results).encode())
    note(f"Wrote {report}")
    for name, toml in data.as_toml(results).items():
        write_bytes(path := _beside(report, name), with_checksum(toml_text(toml, "").encode()))
        note(f"Wrote {path}")
