"""A report's sections, in order."""

from collections.abc import Iterator

from skirmish.analysis.balance.playtest import Findings
from skirmish.reports.balance.blocks import Section
from skirmish.reports.balance.fights import armies_section, scenario_section
from skirmish.reports.balance.prices import champion_section, check_section, worth_section
from skirmish.text import counted


def headline(found: Findings) -> str:
    playtest = found.playtest
    players = playtest.terms.players if playtest.prices else playtest.terms.players[:1]
    house = " at house prices" if playtest.terms.house else ""
    return (
        f"{counted(found.battles, 'battle')} played by {' and '.join(players)}{house}, "
        f"seed {playtest.terms.seed}"
    )


def sections(found: Findings) -> Iterator[Section]:
    playtest, terms, values = found.playtest, found.playtest.terms, found.valuation
    if found.complaints.count:
        yield Section("Illegal answers", f"{found.complaints}.")
    if found.round_robin:
        yield armies_section(terms, found.round_robin, playtest.newcomer)
    yield from (scenario_section(terms, each) for each in found.scenarios)
    if values:
        yield worth_section(terms, values)
    if found.check:
        yield check_section(terms, found.check)
    if found.champion:
        yield champion_section(terms, found.champion, values)
    lacking = {
        "round robin": playtest.armies and not found.round_robin,
        "scenarios": len(found.scenarios) < len(playtest.scenarios),
        "worth of the upgrades": playtest.prices and not values,
        "check of the suggested list": values and not found.check,
        "strongest army": playtest.search and not found.champion,
    }
    if names := [name for name, lacks in lacking.items() if lacks]:
        yield Section("Left out", f"There were too few battles for the {', '.join(names)}.")
