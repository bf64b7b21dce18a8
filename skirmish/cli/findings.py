"""What `skirmish simulate` found, as tables, JSON and CSV rows."""

from dataclasses import asdict

from skirmish.analysis.estimates import share_of
from skirmish.analysis.simulation import BattleResult, Simulation
from skirmish.analysis.totals import Totals
from skirmish.cli.output import print_table, say
from skirmish.games import game_named
from skirmish.text import counted, percent

COLUMNS = (
    *("game", "seed", "player_0", "player_1", "army_0", "army_1"),
    *("winner", "reason", "turns", "lost_0", "lost_1"),
)


def as_json(trial: Simulation, tally: Totals) -> dict[str, object]:
    shares = [share_of(wins, tally.games) for wins in tally.wins]
    figures = [kind._asdict() | asdict(toll) for kind, toll in tally.casualties.items()]
    return {
        "games": tally.games,
        "players": trial.players,
        "wins": tally.wins,
        "draws": tally.draws,
        "reasons": dict(tally.reasons.most_common()),
        "mean_turns": round(tally.mean_turns, 3),
        "seed": trial.seed,
        "side_wins": tally.side_wins,
        "intervals": [[round(each.low, 4), round(each.high, 4)] for each in shares],
        **({"figures": figures} if trial.casualties else {}),
    }


def as_row(trial: Simulation, result: BattleResult) -> list[object]:
    outcome = result.outcome
    players = [trial.players[seat] for seat in result.seats]
    ending = ("" if outcome.winner is None else outcome.winner, outcome.reason, outcome.turns)
    return [result.number + 1, result.seed, *players, *result.armies, *ending, *result.lost]


def show(trial: Simulation, tally: Totals) -> None:
    say(f"{trial.scenario.name}: {counted(tally.games, 'battle')}, seed {trial.seed}")
    if not tally.games:
        return
    say()
    print_table(("Winner", "Battles", "Share", "95% interval"), _winners(trial, tally), range(1, 4))
    reasons = ", ".join(f"{reason} {games}" for reason, games in tally.reasons.most_common())
    say(f"\nEndings: {reasons}")
    say(f"Turns: {tally.mean_turns:.1f} on average, {min(tally.lengths)} to {max(tally.lengths)}")
    _show_tolls(tally, priced=bool(game_named(trial.scenario.rules).prices))


def _winners(trial: Simulation, tally: Totals) -> list[tuple[object, ...]]:
    armies = [(name, tally.army_wins[name], games) for name, games in tally.army_games.items()]
    players = list(zip(trial.players, tally.wins, strict=True))
    if trial.swap_sides or trial.scenario.deck:
        rows = [(f"{n}. {name}", wins, tally.games) for n, (name, wins) in enumerate(players, 1)]
        rows += [("Draws", tally.draws, tally.games), *armies]
    else:
        pairs = zip(armies, players, strict=True)
        rows = [(f"{army[0]} ({name})", wins, tally.games) for army, (name, wins) in pairs]
        rows += [("Draws", tally.draws, tally.games)]
    return [(name, wins, *_shares(wins, games)) for name, wins, games in rows]


def _shares(wins: int, games: int) -> tuple[str, str]:
    share, low, high = share_of(wins, games)
    return percent(share), f"{low:.0%} to {high:.0%}"


def _show_tolls(tally: Totals, *, priced: bool) -> None:
    titles = ["Fielded", "Slain", "Fled", "Kills", *(["Points killed"] if priced else [])]
    armies: dict[str, list[list[object]]] = {}
    for kind, toll in tally.casualties.items():
        totals = [toll.slain, toll.fled, toll.kills, *([toll.worth] if priced else [])]
        means = [f"{total / toll.battles:.2f}" for total in totals]
        armies.setdefault(kind.army, []).append([kind.name, toll.fielded // toll.battles, *means])
    for army, rows in armies.items():
        say()
        print_table([f"{army}, in a mean battle", *titles], rows, range(1, 6))
