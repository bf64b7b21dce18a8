"""The sections of a balance report on armies' and scenarios' chances."""

from skirmish.analysis.balance.handicap import Handicap, ScenarioChances
from skirmish.analysis.balance.round_robin import RoundRobin, Standing
from skirmish.analysis.balance.study import StudySettings
from skirmish.reports.balance.blocks import ChanceCell, DataTable, Section, estimate_text
from skirmish.reports.balance.charts import Row, handicap_chart, interval_chart
from skirmish.reports.chart import PERCENT_AXIS, Chart
from skirmish.text import counted, percent

_CLEARLY_FAIR = 0.65  # the most that the favorite's interval may include


def round_robin_section(settings: StudySettings, results: RoundRobin, featured: str) -> Section:
    ranked = {f"{place}. {each.army}": each for place, each in enumerate(results.standings, 1)}
    places = [str(place + 1) for place in range(len(ranked))]
    maps = f"{len(results.maps)} maps" if results.maps[1:] else results.maps[0]
    rows = [Row(each.army, [each.chance], 0.5) for each in results.standings]
    overall = [
        (name, each.cost, estimate_text(each.chance, ".0%")) for name, each in ranked.items()
    ]
    against = [(name, *map(ChanceCell, each.against)) for name, each in ranked.items()]
    blocks: list[str | DataTable | Chart] = [
        f"{counted(results.battles, 'battle')} on {maps}, from both edges. A draw counts half.",
        interval_chart("Battles won, with 95% intervals", rows, list(PERCENT_AXIS.labels), ".0%"),
        DataTable(("Army", f"{_unit(settings).capitalize()}s", "Wins"), overall),
        DataTable(("Its wins against army", *places), against, "heat"),
    ]
    if results.maps[1:]:
        columns = (map(ChanceCell, each.on_maps) for each in results.standings)
        on_maps = list(zip(results.maps, *columns, strict=True))
        blocks.append(DataTable(("Wins on the map, by army", *places), on_maps, "heat"))
    return Section("Round robin", _ranking_verdict(results.standings, featured), blocks)


def _ranking_verdict(standings: tuple[Standing, ...], featured: str) -> str:
    for place, each in enumerate(standings, 1):
        if each.army == featured:
            share = estimate_text(each.chance, ".0%")
            return f"{featured} is number {place} of {len(standings)}, and wins {share}."
    best, worst = standings[0], standings[-1]
    fair = sum(0.4 <= round(each.chance.value, 2) <= 0.6 for each in standings)
    return (
        f"{best.army} wins {percent(best.chance.value)} of its battles and {worst.army} "
        f"{percent(worst.chance.value)}. Of {len(standings)} armies, {fair} "
        f"{'wins' if fair == 1 else 'win'} 40 to 60%."
    )


def scenario_section(settings: StudySettings, results: ScenarioChances) -> Section:
    favorite, chance = results.sides[results.favorite], results.chances[results.favorite]
    shares = (estimate_text(each, ".0%") for each in results.chances)
    battles = f"{counted(results.battles, 'battle')} as it stands, {results.draws} drawn."
    blocks: list[str | DataTable | Chart] = [
        f"{battles} A draw counts half.",
        DataTable(("Side", "Chance"), list(zip(results.sides, shares, strict=True))),
    ]
    if results.handicap:
        title = f"Chance of {favorite}, by the {_unit(settings)}s that it gives up"
        blocks.append(handicap_chart(title, results.handicap, results.favorite))
    verdict = f"{favorite} wins {percent(chance.value)}"
    if not chance.includes(0.5):
        verdict += f". {_handicap_verdict(results.handicap, _unit(settings))}"
    elif chance.high <= _CLEARLY_FAIR:
        verdict += ", which luck can explain. No handicap is called for."
    else:
        verdict += ", which luck can explain. More battles would tell more."
    return Section(results.scenario, verdict, blocks)


def _handicap_verdict(handicap: Handicap | None, unit: str) -> str:
    if not handicap:
        return "No handicap could be measured."
    most = len(handicap.curve) - 1
    if handicap.even is None:
        return f"It stays the favorite even without {counted(most, unit)} of its army."
    if not handicap.even:
        return f"Giving up even one {unit} would be too much."
    high = f"over {most}" if handicap.high is None else handicap.high
    return f"It would be even with {counted(handicap.even, unit)} fewer ({handicap.low} to {high})."


def _unit(settings: StudySettings) -> str:
    return "point" if settings.game.prices else "figure"
