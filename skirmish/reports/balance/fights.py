"""The sections on armies and scenarios."""

from skirmish.analysis.balance.arena import Terms
from skirmish.analysis.balance.handicap import Chances
from skirmish.analysis.balance.round_robin import RoundRobin
from skirmish.reports.balance.blocks import Chart, Heat, Section, Sheet, spelled
from skirmish.reports.balance.charts import Bar, handicap_curve, intervals
from skirmish.text import counted, percent

FAIR = 0.4, 0.6
_CLEARLY_FAIR = 0.65  # the most that the favorite's interval may allow
_QUARTERS = (0, 0.25, 0.5, 0.75, 1)


def armies_section(terms: Terms, league: RoundRobin, newcomer: str = "") -> Section:
    standings = league.standings
    names = [f"{place}. {each.army}" for place, each in enumerate(standings, start=1)]
    rows = list(zip(names, standings, strict=True))
    best, worst = standings[0], standings[-1]
    fair = sum(FAIR[0] <= round(each.chance.value, 2) <= FAIR[1] for each in standings)
    verdict = (
        f"{best.army} wins {percent(best.chance.value)} of its battles and {worst.army} "
        f"{percent(worst.chance.value)}. Of {len(standings)} armies, {fair} "
        f"{'wins' if fair == 1 else 'win'} 40 to 60%."
    )
    for place, each in enumerate(standings, start=1):
        if each.army == newcomer:
            share = spelled(each.chance, ".0%")
            verdict = f"{newcomer} is number {place} of {len(standings)}, and wins {share}."
    bars = [Bar(each.army, [each.chance], 0.5) for each in standings]
    overall = Sheet(
        ("Army", _unit(terms).capitalize() + "s", "Wins"),
        [(name, each.cost, spelled(each.chance, ".0%")) for name, each in rows],
    )
    places = [str(place + 1) for place in range(len(names))]
    heat_map = Sheet(
        ("Its wins against army", *places),
        [(name, *map(Heat, each.against)) for name, each in rows],
        "heat",
    )
    on_maps = zip(league.maps, *(map(Heat, each.on_maps) for each in standings), strict=True)
    by_map = Sheet(("Wins on the map, by army", *places), list(on_maps), "heat")
    ground = f"{len(league.maps)} maps" if league.maps[1:] else league.maps[0]
    method = (
        f"{counted(league.battles, 'battle')} on {ground}, from both edges. A draw counts half."
    )
    wins = intervals("Battles won, with 95% intervals", bars, _QUARTERS, ".0%")
    blocks = (method, wins, overall, heat_map, by_map)
    return Section("Round robin", verdict, blocks if league.maps[1:] else blocks[:-1])


def scenario_section(terms: Terms, found: Chances) -> Section:
    favorite, chance = found.sides[found.favorite], found.chances[found.favorite]
    sides = zip(found.sides, found.chances, strict=True)
    blocks: list[str | Sheet | Chart] = [
        f"{counted(found.battles, 'battle')} as it stands, {found.draws} drawn. "
        "A draw counts half.",
        Sheet(("Side", "Chance"), [(name, spelled(each, ".0%")) for name, each in sides]),
    ]
    if found.handicap:
        label = f"Chance of {favorite[:60]}, by the {_unit(terms)}s that it gives up"
        blocks.append(handicap_curve(found.handicap, label, found.favorite))
    verdict = f"{favorite} wins {percent(chance.value)}"
    if chance.allows(0.5):
        sure = chance.high <= _CLEARLY_FAIR
        verdict += ", which luck can explain. "
        verdict += "No handicap is called for." if sure else "More battles would tell more."
    else:
        verdict += f". {_advice(found, _unit(terms))}"
    return Section(found.scenario, verdict, blocks)


def _advice(found: Chances, unit: str) -> str:
    if not (handicap := found.handicap):
        return "No handicap could be measured."
    most = len(handicap.curve) - 1
    if handicap.even is None:
        return f"It stays the favorite even without {counted(most, unit)} of its army."
    if not handicap.even:
        return f"Giving up even one {unit} would be too much."
    high = f"over {most}" if handicap.high is None else handicap.high
    return f"It would be even with {counted(handicap.even, unit)} fewer ({handicap.low} to {high})."


def _unit(terms: Terms) -> str:
    return "point" if terms.game.prices else "figure"
