"""The sections on the price list."""

from collections.abc import Sequence

from skirmish.analysis.balance.arena import Terms
from skirmish.analysis.balance.check import Check, Comparison
from skirmish.analysis.balance.search import Champion
from skirmish.analysis.balance.upgrades import upgrades_of
from skirmish.analysis.balance.worth import Valuation, Worth
from skirmish.reports.balance.blocks import Section, Sheet, spelled
from skirmish.reports.balance.charts import Bar, intervals, ticks_for
from skirmish.text import counted, percent

_NAMED = 4  # steps in one sentence


def worth_section(terms: Terms, values: Valuation) -> Section:
    steps, several = values.steps, len(terms.players) > 1
    measured = [each for each in steps if each.worth]
    wrong = sorted((each for each in steps if each.mispriced), key=_surprise)
    cheap = [each for each in reversed(wrong) if _surprise(each) > 0]
    dear = [each for each in wrong if _surprise(each) < 0]
    verdict = f"{len(wrong)} of {len(measured)} steps are not worth what they cost."
    verdict += _list(" Most clearly too cheap", cheap) + _list(" Most clearly too dear", dear)
    method = (
        f"Fitted from the margins of {counted(values.battles, 'battle')}, each between two new "
        "armies with upgrades varied at random. The average army is worth what it costs. About one "
        "step in twenty will seem mispriced by luck. A dot marks one that too few armies had."
    )
    rows = [
        (each.title, each.listed, spelled(each.worth), *map(spelled, each.by_player * several))
        for each in steps
    ]
    sheet = Sheet(
        ("Step", "Price", "Worth", *terms.players * several, "Suggested"),
        [(*row, each.suggested) for row, each in zip(rows, steps, strict=True)],
    )
    # The axis is set by the steps that are known well, or one wild guess would crush the rest.
    sure = sorted(filter(None, (each.worth for each in steps)), key=lambda each: each.error)
    sure = sure[: 1 + len(sure) * 4 // 5]
    highest = max(*(each.high for each in sure), *(each.listed for each in measured))
    ticks = ticks_for(max(-highest / 4, min(0, *(each.low for each in sure))), highest)
    bars = [
        Bar(each.title, each.by_player, each.listed, each.step == 1)
        for each in measured
        if any(each.by_player)
    ]
    label = "Worth in points, with 95% intervals"
    picture = intervals(
        label, bars, ticks, "z.0f" if ticks[1] % 1 == 0 else "z.1f", terms.players, "price"
    )
    blocks = (method, picture, _on_players(terms, steps), sheet)
    return Section("What each upgrade is worth", verdict, blocks)


def _surprise(step: Worth) -> float:
    return (step.worth.value - step.listed) / step.worth.error if step.worth else 0


def _list(heading: str, steps: Sequence[Worth]) -> str:
    named = ", ".join(each.title.lower() for each in steps[:_NAMED])
    return f"{heading}: {named}." if steps else ""


def _on_players(terms: Terms, steps: Sequence[Worth]) -> str:
    if len(terms.players) == 1:
        return "Name a second bot in --players to see how far this depends on the bot."
    compared = [each for each in steps if all(each.by_player)]
    if not compared:
        return "There were too few battles to compare the bots."
    differ = [each.title.lower() for each in compared if each.depends_on_player]
    pairs = len(terms.players) * (len(terms.players) - 1) // 2
    return (
        f"The bots disagree on {len(differ)} of {len(compared)} steps, where luck alone would give "
        f"about {len(compared) * (1 - 0.95**pairs):.0f}{': ' * bool(differ)}{', '.join(differ)}."
    )


def check_section(terms: Terms, check: Check) -> Section:
    overall, old = check.overall, "present" if terms.house else "author's"
    if overall.closer:
        verdict = "It passes: equal-point fights are measurably closer under the suggested list."
    elif overall.gain.high < 0:
        verdict = "It fails: equal-point fights are less close under the suggested list."
    else:
        verdict = "Not proven: luck can explain the difference between the two lists."
    verdict += (
        f" The imbalance goes from {overall.listed.imbalance.value:.0%} to "
        f"{overall.suggested.imbalance.value:.0%}."
    )
    method = (
        f"Under each list, {counted(overall.pairs, 'fresh pair')} of {terms.points}-point armies "
        "fought twice. The imbalance is the typical margin that is owed to the armies and not to "
        "the dice, as a share of an army. A sweep is one army winning both battles; between even "
        "armies at most half are. Typical armies are the game's own random ones, and varied armies "
        "are like those of the fit."
    )
    groups = (overall, *check.parts)
    bars = [Bar(_group(each), (each.listed.imbalance, each.suggested.imbalance)) for each in groups]
    ticks = ticks_for(0, max(0.1, *(each.high for bar in bars for each in bar.estimates if each)))
    picture = intervals("Imbalance, with 95% intervals", bars, ticks, ".0%", (old, "suggested"))
    rows = [
        (
            _group(each),
            f"{each.listed.imbalance.value:.0%} → {each.suggested.imbalance.value:.0%}",
            spelled(each.gain, "z.1%"),
            f"{percent(each.listed.sweeps)} → {percent(each.suggested.sweeps)}",
            "yes" if each.closer else "no" if each.gain.high < 0 else "not proven",
        )
        for each in groups
    ]
    sheet = Sheet(("Battles", "Imbalance", "Fall", "Sweeps", "Closer"), rows)
    return Section("Is the suggested list better?", verdict, (method, picture, sheet))


def _group(each: Comparison) -> str:
    if each.player:
        return f"Played by {each.player}"
    return f"{each.armies.capitalize()} armies" if each.armies else "All"


def champion_section(terms: Terms, champion: Champion, values: Valuation | None) -> Section:
    game, army = terms.game, champion.army
    describe = upgrades_of(game).describe
    verdict = (
        f"The best of the search wins {spelled(champion.chance, '.0%')} against typical armies "
        f"of {terms.points} points."
    )
    if values:
        cost = sum(game.cost(each, values.suggestion) for each in army.profiles)
        verdict += f" Under the suggested list it would cost {cost}."
    method = (
        f"{counted(champion.generations, 'generation')} of legal armies were bred, and the winner "
        f"was then measured in {counted(champion.final_battles, 'fresh battle')}. "
        "A longer search may find a stronger one."
    )
    rows = [
        (describe(each.profile).capitalize(), each.count, game.cost(each.profile, terms.house))
        for each in army.entries
    ]
    return Section(
        "The strongest army", verdict, (method, Sheet(("Figure", "Count", "Each"), rows))
    )
