"""`skirmish balance`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from skirmish.cli.options import AsJson, Jobs, PriceList, Seed, player_names, seed_or_new
from skirmish.cli.output import INTERRUPTED, note, print_json, print_table, progress_bar, say
from skirmish.cli.overwriting import check_output, is_balance_report, is_unedited, with_checksum
from skirmish.errors import Refusal

if TYPE_CHECKING:
    from skirmish.analysis.balance.playtest import Findings, Playtest

Studies = Annotated[
    list[str] | None,
    Argument(
        metavar="STUDY",
        help="armies, scenarios, prices, strongest, or a scenario. All four if left out.",
    ),
]
Armies = Annotated[
    list[str] | None,
    Option("--army", metavar="ARMY", help="One meets the game's own armies; several, each other."),
]
Maps = Annotated[
    list[str] | None, Option("--map", metavar="MAP", help="For the round robin; repeat it.")
]
Rules = Annotated[
    str | None, Option(metavar="GAME", help="The game, if no scenario or army tells.")
]
Players = Annotated[
    str, Option(metavar="A,B", help="Prices are tried with each bot, the rest with the first.")
]
Games = Annotated[
    int | None, Option(metavar="N", min=1, max=100_000, help="Battles for each study.")
]
Budget = Annotated[int, Option(metavar="N", min=25, max=1000, help="The budget of the armies.")]
Report = Annotated[
    Path | None,
    Option(
        "--report", "-o", metavar="FILE.html", help="The report; in your data folder if left out."
    ),
]


def balance(
    studies: Studies = None,
    armies: Armies = None,
    maps: Maps = None,
    rules: Rules = None,
    players: Players = "veteran,recruit",
    games: Games = None,
    points: Budget = 100,
    price_list: PriceList = None,
    seed: Seed = None,
    jobs: Jobs = None,
    report: Report = None,
    as_json: AsJson = False,
) -> None:
    """Playtest armies, scenarios and prices. Ctrl-C reports the results so far."""
    from skirmish.cli.playtests import Request
    from skirmish.reports.balance import data

    request = Request(studies or [], armies or [], maps or [], rules, price_list)
    with redirect_stdout(sys.stderr):  # a player's bot may print
        playtest = request.playtest(player_names(players), seed_or_new(seed), points, games)
        report = _report_path(report, playtest)
        found, stopped = _run(playtest, jobs)
    try:
        if as_json:
            print_json(data.as_json(found))
            if found.complaints.count:
                note(str(found.complaints))
        else:
            _show(found)
    finally:  # a pager that is shut early must not cost the report
        if found.battles:
            _write(found, report)
    if stopped:
        note(f"Stopped after {found.battles} of {playtest.battles} battles.")
        raise Exit(INTERRUPTED)


def _report_path(wanted: Path | None, playtest: "Playtest") -> Path:
    """A place that cannot be used is refused now, and not after the battles."""
    from datetime import datetime
    from secrets import token_hex

    from skirmish.folders import home

    name = f"{playtest.terms.rules}-{datetime.now():%Y-%m-%d-%H%M%S}.html"
    path = wanted or home() / "reports" / name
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
    return path


def _beside(report: Path, name: str) -> Path:
    return report.with_name(f"{report.stem}-{name}.toml")


def _run(playtest: "Playtest", jobs: int | None) -> tuple["Findings", bool]:
    from skirmish.analysis.balance.arena import Arena
    from skirmish.analysis.balance.playtest import run
    from skirmish.analysis.worker_pool import WorkerPool, on_ctrl_c

    stopped = Event()
    with (
        on_ctrl_c(lambda *_: stopped.set()),
        progress_bar(playtest.battles) as advance,
        WorkerPool(jobs, stopped.is_set) as pool,
    ):
        return run(playtest, Arena(pool, advance)), stopped.is_set()


def _show(found: "Findings") -> None:
    from textwrap import fill

    from skirmish.reports.balance.blocks import Sheet
    from skirmish.reports.balance.contents import headline, sections

    say(f"{found.playtest.terms.game.title}: {headline(found)}")
    for section in sections(found):
        say(f"\n== {section.title} ==\n\n{fill(section.verdict, 80)}")
        for block in section.blocks:
            if isinstance(block, str):
                say(f"\n{fill(block, 80)}")
            elif isinstance(block, Sheet):
                say()
                print_table(block.titles, block.rows, range(1, len(block.titles)))
    say()


def _write(found: "Findings", report: Path) -> None:
    """The report, and beside it the files that the game can load."""
    from skirmish.reports.balance.data import price_list
    from skirmish.reports.balance.page import page
    from skirmish.storage.files.toml_text import toml_text
    from skirmish.storage.files.writing import write_bytes
    from skirmish.storage.formats.armies import army_data

    write_bytes(report, page(found).encode())
    note(f"Wrote {report}")
    tables = {
        "prices": found.valuation and price_list(found.playtest.terms, found.valuation),
        "army": found.champion and army_data(found.champion.army),
    }
    for name, data in tables.items():
        if data:
            write_bytes(path := _beside(report, name), with_checksum(toml_text(data, "").encode()))
            note(f"Wrote {path}")
