"""Playing many battles of one scenario between bots."""

import traceback
from collections import Counter, defaultdict
from collections.abc import Collection, Generator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

from skirmish.analysis.figure_stats import StatsCounter
from skirmish.analysis.worker_pool import Poll, WorkerPool, never
from skirmish.bots.play import take_turn
from skirmish.engine.battle import AnyBattle
from skirmish.engine.game import Game
from skirmish.engine.match import Match, Position
from skirmish.engine.prompts import Decision
from skirmish.engine.scenario import Scenario
from skirmish.engine.setup import initial_state
from skirmish.engine.state import Outcome
from skirmish.errors import Refusal
from skirmish.games import bot_named, game_named
from skirmish.tabletop.dice import SeededDice
from skirmish.tabletop.seats import HUMAN

# Counts such as "kills" and "slain", by the names of an army and of a kind of figure in it.
Casualties = dict[tuple[str, str], Counter[str]]


@dataclass(frozen=True, slots=True)
class Simulation:
    """The battles to play. Each depends only on this and its number, so any process can play it."""

    scenario: Scenario
    players: tuple[str, str] = ("recruit", "recruit")
    games: int = 100
    seed: int = 0
    swap_sides: bool = False  # whether the players change sides every other battle
    save_dir: Path | None = None
    casualties: bool = False  # whether to count what each kind of figure killed and suffered


@dataclass(frozen=True, slots=True)
class BattleResult:
    """How one battle went. Each pair has a value for each side."""

    number: int  # from 0
    seed: int  # with which `skirmish play` repeats the battle
    players: tuple[int, int]  # indexes into `Simulation.players`
    armies: tuple[str, str]
    outcome: Outcome
    lost: tuple[int, int]  # in points, or in figures if the game has no points
    fielded: tuple[int, int]
    casualties: Casualties
    complaints: tuple[str, ...]  # about bots' illegal answers


def check_players(game: Game, players: Collection[str]) -> None:
    """Raise a `Refusal` unless every player is a bot that can play the game."""
    if HUMAN in players:
        raise Refusal("Simulated battles are between bots; `skirmish play` is for people")
    for name in players:
        bot_named(game, name)


def play_battles(
    simulation: Simulation, jobs: int | None = None, stop: Poll = never
) -> Generator[BattleResult, None, None]:
    """The results in order, the same whatever `jobs` is. They end as soon as `stop` is true."""
    scenario = simulation.scenario
    check_players(game := game_named(scenario.rules), simulation.players)
    # Unless the armies are dealt from a deck, every battle begins alike.
    opening = None if scenario.deck else Position(initial_state(game, scenario))
    with WorkerPool(jobs, stop) as pool:
        yield from pool.map(partial(play_battle, simulation, opening=opening), simulation.games)


def play_battle(
    simulation: Simulation, number: int, poll: Poll = never, opening: Position | None = None
) -> BattleResult:
    """Play one battle of a simulation. Passing its `opening` saves deploying the armies again."""
    seed = int(Random(f"battle {simulation.seed} {number}").random() * 10**12)
    scenario = simulation.scenario.dealt(seed)
    order = (1, 0) if simulation.swap_sides and number % 2 else (0, 1)
    players = [simulation.players[index] for index in order]
    match = Match(game_named(scenario.rules), scenario, SeededDice(seed), position=opening)
    complaints = play_to_the_end(match, players, seed, poll)
    if simulation.save_dir:
        # Imported here because they are slow to load, and most simulations save nothing.
        from skirmish.session.recording import save_match
        from skirmish.storage.saves.reading import SUFFIX

        name = f"battle-{number + 1:0{len(str(simulation.games))}}-{seed}{SUFFIX}"
        save_match(match, seed, players, simulation.save_dir / name)
    battle = match.battle
    assert battle.outcome
    first, second = (sum(gone.figure.cost for gone in battle.losses(side)) for side in (0, 1))
    return BattleResult(
        number,
        seed,
        order,
        (battle.side_name(0), battle.side_name(1)),
        battle.outcome,
        (first, second),
        (battle.fielded(0), battle.fielded(1)),
        _casualties(battle) if simulation.casualties else {},
        complaints,
    )


def play_to_the_end(match: Match, players: list[str], seed: int, poll: Poll) -> tuple[str, ...]:
    """Have the named bots play a match, and return the complaints about their answers."""
    bots, complaints = [bot_named(match.game, name) for name in players], []
    while isinstance(prompt := match.prompt, Decision):
        poll()
        try:
            complaints.append(take_turn(match, prompt, bots[prompt.side], seed))
        except Exception as error:  # a player's own code can raise anything
            if ":" not in (name := players[prompt.side]):
                raise
            frame = traceback.extract_tb(error.__traceback__)[-1]
            cause = f"{frame.filename}, line {frame.lineno}: {type(error).__name__}: {error}"
            raise Refusal(f"The bot {name!r} failed at {cause}") from error
    return tuple(filter(None, complaints))


def _casualties(battle: AnyBattle) -> Casualties:
    counter = StatsCounter()
    for line in battle.journal:
        counter.add(line)
    casualties: Casualties = defaultdict(lambda: Counter(battles=1))
    for each in counter.finish(battle.departures):
        counts = casualties[battle.side_name(each.figure.side), each.figure.profile.name]
        counts.update(fielded=1, kills=each.kills, worth=each.cost_of_kills)
        counts.update(slain=int(each.fate == "slain"), fled=int(each.fate == "fled"))
    return dict(casualties)
