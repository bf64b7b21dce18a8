"""The results of `skirmish simulate`, as tables, JSON and CSV rows."""

from skirmish.analysis.estimates import share_of
from skirmish.analysis.simulation import BattleResult, Simulation
from skirmish.analysis.totals import Totals
from skirmish.cli.output import print_table, say
from skirmish.games import game_named
from skirmish.text import counted, percent

CSV_HEADER = "game,seed,player_0,player_1,army_0,army_1,winner,reason,turns,lost_0,lost_1\r\n"


def as_json(simulation: Simulation, totals: Totals) -> dict[str, object]:
    shares = [share_of(wins, totals.games) for wins in totals.wins]
    casualties = totals.casualties.items()
    figures = [{"army": army, "name": name, **counts} for (army, name), counts in casualties]
    return {
        "games": totals.games,
        "players": simulation.players,
        "wins": totals.wins,
        "draws": totals.draws,
        "reasons": dict(totals.reasons.most_common()),
        "mean_turns": round(totals.mean_turns, 3),
        "seed": simulation.seed,
        "side_wins": totals.side_wins,
        "intervals": [[round(each.low, 4), round(each.high, 4)] for each in shares],
        **({"figures": figures} if simulation.casualties else {}),
    }


def as_row(simulation: Simulation, result: BattleResult) -> list[object]:
    """One battle's cells, in the order of `CSV_HEADER`."""
    outcome = result.outcome
    players = [simulation.players[index] for index in result.players]
    ending = ("" if outcome.winner is None else outcome.winner, outcome.reason, outcome.turns)
    return [result.number + 1, result.seed, *players, *result.armies, *ending, *result.lost]


def print_totals(simulation: Simulation, totals: Totals) -> None:
    say(f"{simulation.scenario.name}: {counted(totals.games, 'battle')}, seed {simulation.seed}")
    if not totals.games:
        return
    _print_winners(simulation, totals)
    reasons = ", ".join(f"{reason} {games}" for reason, games in totals.reasons.most_common())
    say(f"\nEndings: {reasons}")
    say(
        f"Turns: {totals.mean_turns:.1f} on average, {min(totals.lengths)} to {max(totals.lengths)}"
    )
    _print_casualties(totals, has_points=bool(game_named(simulation.scenario.rules).prices))


def _print_winners(simulation: Simulation, totals: Totals) -> None:
    """Print each bot's wins and, if the bots change armies between battles, each army's too."""
    change_armies = simulation.swap_sides or simulation.scenario.deck
    armies = list(totals.army_games)
    rows = []
    for index, bot in enumerate(simulation.players):
        name = f"{index + 1}. {bot}" if change_armies else f"{armies[index]} ({bot})"
        rows.append(_winner_row(name, totals.wins[index], totals.games))
    rows.append(_winner_row("Draws", totals.draws, totals.games))
    for army in armies if change_armies else ():
        rows.append(_winner_row(army, totals.army_wins[army], totals.army_games[army]))
    say()
    print_table(("Winner", "Battles", "Share", "95% interval"), rows, range(1, 4))


def _winner_row(name: str, wins: int, games: int) -> tuple[object, ...]:
    share = share_of(wins, games)
    return name, wins, percent(share.value), f"{share.low:.0%} to {share.high:.0%}"


def _print_casualties(totals: Totals, *, has_points: bool) -> None:
    titles = {"slain": "Slain", "fled": "Fled", "kills": "Kills"}
    titles |= {"worth": "Points killed"} if has_points else {}
    armies: dict[str, list[list[object]]] = {}
    for (army, name), counts in totals.casualties.items():
        means = [f"{counts[key] / counts['battles']:.2f}" for key in titles]
        armies.setdefault(army, []).append([name, counts["fielded"] // counts["battles"], *means])
    for army, rows in armies.items():
        say()
        print_table([f"{army}, in a mean battle", "Fielded", *titles.values()], rows, range(1, 6))
