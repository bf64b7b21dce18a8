"""A balance report as a whole: its sections in order, and its web page."""

from collections.abc import Iterator

from skirmish.analysis.balance.playtest import PlaytestResults
from skirmish.reports.balance.blocks import Section
from skirmish.reports.balance.chances import round_robin_section, scenario_section
from skirmish.reports.balance.prices import check_section, strongest_section, worth_section
from skirmish.reports.web_page import render
from skirmish.text import counted


def page(results: PlaytestResults) -> str:
    game, parts = results.playtest.settings.game, list(sections(results))
    return render("balance.html", game=game, headline=headline(results), sections=parts)


def headline(results: PlaytestResults) -> str:
    settings = results.playtest.settings
    players = " and ".join(settings.players if results.playtest.prices else settings.players[:1])
    prices = " at house prices" if settings.house_prices else ""
    return f"{counted(results.battles, 'battle')} played by {players}{prices}, seed {settings.seed}"


def sections(results: PlaytestResults) -> Iterator[Section]:
    playtest, settings, valuation = results.playtest, results.playtest.settings, results.valuation
    if results.illegal_answers.count:
        yield Section("Illegal answers", f"{results.illegal_answers}.")
    if results.round_robin:
        yield round_robin_section(settings, results.round_robin, playtest.featured_army)
    yield from (scenario_section(settings, each) for each in results.scenarios)
    if valuation:
        yield worth_section(settings, valuation)
    if results.check:
        yield check_section(settings, results.check)
    if results.strongest:
        yield strongest_section(settings, results.strongest, valuation)
    missing = {
        "round robin": playtest.armies and not results.round_robin,
        "scenarios": len(results.scenarios) < len(playtest.scenarios),
        "worth of the upgrades": playtest.prices and not valuation,
        "check of the suggested list": valuation and not results.check,
        "strongest army": playtest.search and not results.strongest,
    }
    if names := [name for name, is_missing in missing.items() if is_missing]:
        yield Section("Left out", f"There were too few battles for the {', '.join(names)}.")
