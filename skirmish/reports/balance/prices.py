"""The sections of a balance report on the price list."""

from collections.abc import Sequence

from skirmish.analysis.balance.price_check import Comparison, PriceCheck
from skirmish.analysis.balance.strongest_army import StrongestArmy
from skirmish.analysis.balance.study import StudySettings
from skirmish.analysis.balance.upgrades import upgrades_of
from skirmish.analysis.balance.valuation import StepWorth, Valuation
from skirmish.reports.balance.blocks import DataTable, Section, estimate_text
from skirmish.reports.balance.charts import Row, interval_chart
from skirmish.reports.chart import Chart, round_numbers
from skirmish.text import counted, percent

_MAX_NAMED = 4  # steps in one sentence


def worth_section(settings: StudySettings, valuation: Valuation) -> Section:
    steps, players = valuation.steps, settings.players if settings.players[1:] else ()
    measured = [each for each in steps if each.worth]
    mispriced = sorted((each for each in steps if each.is_mispriced), key=_underpricing)
    verdict = f"{len(mispriced)} of {len(measured)} steps are not worth what they cost."
    if cheap := [each for each in reversed(mispriced) if _underpricing(each) > 0]:
        verdict += f" Most clearly too cheap: {_titles(cheap[:_MAX_NAMED])}."
    if dear := [each for each in mispriced if _underpricing(each) < 0]:
        verdict += f" Most clearly too dear: {_titles(dear[:_MAX_NAMED])}."
    method = (
        f"Fitted from the margins of {counted(valuation.battles, 'battle')}, each between two new "
        "armies with upgrades varied at random. The average army is worth what it costs. About one "
        "step in twenty will seem mispriced by luck. A dot marks one that too few armies had."
    )
    rows = []
    for each in steps:
        worths = (each.worth, *each.by_player[: len(players)])
        rows.append((each.title, each.listed, *map(estimate_text, worths), each.suggested))
    table = DataTable(("Step", "Price", "Worth", *players, "Suggested"), rows)
    blocks = (method, _worth_chart(settings, measured), _compare_bots(settings, steps), table)
    return Section("What each upgrade is worth", verdict, blocks)


def _worth_chart(settings: StudySettings, steps: Sequence[StepWorth]) -> Chart:
    # The best known steps set the axis, or one wild estimate would squeeze all the others.
    known = sorted(filter(None, (each.worth for each in steps)), key=lambda each: each.error)
    known = known[: 1 + len(known) * 4 // 5]
    highest = max(*(each.high for each in known), *(each.listed for each in steps))
    ticks = round_numbers(max(-highest / 4, min(0, *(each.low for each in known))), highest)
    rows = [Row(each.title, each.by_player, each.listed, each.step == 1) for each in steps]
    rows = [row for row in rows if any(row.estimates)] or rows
    title, spec = "Worth in points, with 95% intervals", "z.1f" if ticks[1] % 1 else "z.0f"
    return interval_chart(title, rows, ticks, spec, settings.players, "price")


def _underpricing(step: StepWorth) -> float:
    """By how many standard errors a step's worth is above its price."""
    return (step.worth.value - step.listed) / step.worth.error if step.worth else 0


def _titles(steps: Sequence[StepWorth]) -> str:
    return ", ".join(each.title.lower() for each in steps)


def _compare_bots(settings: StudySettings, steps: Sequence[StepWorth]) -> str:
    if not (pairs := len(settings.players) * (len(settings.players) - 1) // 2):
        return "Name a second bot in --players to see how far this depends on the bot."
    if not (compared := [each for each in steps if all(each.by_player)]):
        return "There were too few battles to compare the bots."
    differ = [each for each in compared if each.depends_on_player]
    return (
        f"The bots disagree on {len(differ)} of {len(compared)} steps, where luck alone would give "
        f"about {len(compared) * (1 - 0.95**pairs):.0f}{': ' if differ else ''}{_titles(differ)}."
    )


def check_section(settings: StudySettings, check: PriceCheck) -> Section:
    overall = check.overall
    if overall.is_closer:
        verdict = "It passes: equal-point fights are measurably closer under the suggested list."
    elif overall.gain.high < 0:
        verdict = "It fails: equal-point fights are less close under the suggested list."
    else:
        verdict = "Not proven: luck can explain the difference between the two lists."
    before, after = overall.listed.imbalance.value, overall.suggested.imbalance.value
    verdict += f" The imbalance goes from {before:.0%} to {after:.0%}."
    method = (
        f"Under each list, {counted(overall.pairs, 'fresh pair')} of {settings.points}-point armies"
        " fought twice. The imbalance is the typical margin that is owed to the armies and not to "
        "the dice, as a share of an army. A sweep is one army winning both battles; between even "
        "armies at most half are. Typical armies are the game's own random ones, and varied armies "
        "are like those of the fit."
    )
    groups = (overall, *check.parts)
    rows = [Row(_label(each), (each.listed.imbalance, each.suggested.imbalance)) for each in groups]
    highest = max(0.1, *(each.high for row in rows for each in row.estimates if each))
    names = ("present" if settings.house_prices else "author's", "suggested")
    title = "Imbalance, with 95% intervals"
    chart = interval_chart(title, rows, round_numbers(0, highest), ".0%", names)
    cells = [
        (
            _label(each),
            f"{each.listed.imbalance.value:.0%} → {each.suggested.imbalance.value:.0%}",
            estimate_text(each.gain, "z.1%"),
            f"{percent(each.listed.sweeps)} → {percent(each.suggested.sweeps)}",
            "yes" if each.is_closer else "no" if each.gain.high < 0 else "not proven",
        )
        for each in groups
    ]
    table = DataTable(("Battles", "Imbalance", "Fall", "Sweeps", "Closer"), cells)
    return Section("Is the suggested list better?", verdict, (method, chart, table))


def _label(comparison: Comparison) -> str:
    if comparison.player:
        return f"Played by {comparison.player}"
    return f"{comparison.armies.capitalize()} armies" if comparison.armies else "All"


def strongest_section(
    settings: StudySettings, strongest: StrongestArmy, valuation: Valuation | None
) -> Section:
    game, army = settings.game, strongest.army
    verdict = (
        f"The best of the search wins {estimate_text(strongest.chance, '.0%')} against typical "
        f"armies of {settings.points} points."
    )
    if valuation:
        cost = game.army_cost(army, valuation.suggestion)
        verdict += f" Under the suggested list it would cost {cost}."
    method = (
        f"{counted(strongest.generations, 'generation')} of legal armies were bred, and the winner "
        f"was then measured in {counted(strongest.final_battles, 'fresh battle')}. "
        "A longer search may find a stronger one."
    )
    describe, prices = upgrades_of(game).describe, settings.house_prices
    rows = [
        (describe(each.profile).capitalize(), each.count, game.cost(each.profile, prices))
        for each in army.entries
    ]
    table = DataTable(("Figure", "Count", "Each"), rows)
    return Section("The strongest army", verdict, (method, table))
