"""A run of battles between bots, and the playing of any one of them."""

import traceback
from collections.abc import Callable, Collection, Generator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random

from skirmish.analysis.casualties import Casualties, FigureType, casualties_of
from skirmish.analysis.worker_pool import Stop, WorkerPool
from skirmish.bots.play import take_turn
from skirmish.engine.game import Game
from skirmish.engine.match import Match, Position
from skirmish.engine.prompts import Decision
from skirmish.engine.scenario import Scenario
from skirmish.engine.setup import initial_state
from skirmish.engine.state import Outcome
from skirmish.errors import Refusal
from skirmish.games import bot_named, game_named
from skirmish.tabletop.armies import Army
from skirmish.tabletop.dice import SeededDice
from skirmish.tabletop.seats import HUMAN


@dataclass(frozen=True, slots=True)
class Simulation:
    """Each battle depends only on this and its number, so any process can play any of them."""

    scenario: Scenario
    players: tuple[str, str] = ("recruit", "recruit")
    games: int = 100
    seed: int = 0
    swap_sides: bool = False  # the players change sides every other game
    save_dir: Path | None = None
    casualties: bool = False  # count what each kind of figure killed and suffered
    _openings: dict[tuple[Army, ...], Position] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    def check(self) -> None:
        check_players(game_named(self.scenario.rules), self.players)

    def opening(self, game: Game, dealt: Scenario) -> Position:
        """Worked out once, or with a deck once for each pair of armies."""
        armies = tuple(side.army for side in dealt.sides) if self.scenario.deck else ()
        if armies not in self._openings:
            self._openings[armies] = Position(initial_state(game, dealt))
        return self._openings[armies]


def check_players(game: Game, players: Collection[str]) -> None:
    """Refuse those that cannot play."""
    if HUMAN in players:
        raise Refusal("Simulated battles are between bots; `skirmish play` is for people")
    for name in players:
        bot_named(game, name)


@dataclass(frozen=True, slots=True)
class BattleResult:
    number: int  # from 0
    seed: int  # with which `skirmish play` repeats it
    seats: tuple[int, int]  # for each side, which of the trial's players had it
    armies: tuple[str, str]
    outcome: Outcome
    lost: tuple[int, int]  # by each side, in points, or in figures if the game has no points
    fielded: tuple[int, int]
    casualties: dict[FigureType, Casualties]
    complaints: tuple[str, ...]  # about bots' illegal answers


def play_battle(
    trial: Simulation, number: int, give_up: Callable[[], object] = bool
) -> BattleResult | None:
    """Play one battle, unless `give_up` says to stop first."""
    seed = int(Random(f"battle {trial.seed} {number}").random() * 10**12)
    scenario = trial.scenario.dealt(seed)
    game = game_named(scenario.rules)
    seats = (1, 0) if trial.swap_sides and number % 2 else (0, 1)
    players = [trial.players[seat] for seat in seats]
    bots = [bot_named(game, name) for name in players]
    match = Match(game, scenario, SeededDice(seed), position=trial.opening(game, scenario))
    complaints = []
    while isinstance(prompt := match.prompt, Decision):
        if give_up():
            return None
        try:
            complaints.append(take_turn(match, prompt, bots[prompt.side], seed))
        except Exception as error:  # a player's own code can raise anything
            if ":" not in players[prompt.side]:
                raise
            raise _crash(players[prompt.side], error) from error
    if trial.save_dir:
        _save(
            match, seed, players, trial.save_dir / f"battle-{number + 1:0{len(str(trial.games))}}"
        )
    battle = match.battle
    assert battle.outcome
    first, second = (sum(gone.figure.cost for gone in battle.losses(side)) for side in (0, 1))
    return BattleResult(
        number,
        seed,
        seats,
        (battle.side_name(0), battle.side_name(1)),
        battle.outcome,
        (first, second),
        (battle.fielded(0), battle.fielded(1)),
        casualties_of(battle) if trial.casualties else {},
        tuple(filter(None, complaints)),
    )


def _save(match: Match, seed: int, players: list[str], stem: Path) -> None:
    from skirmish.session.recording import save_match
    from skirmish.storage.saves.reading import SUFFIX

    save_match(match, seed, players, stem.with_name(f"{stem.name}-{seed}{SUFFIX}"))


def _crash(player: str, error: Exception) -> Refusal:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    spot = f"{frame.filename}, line {frame.lineno}"
    return Refusal(f"The bot {player!r} failed at {spot}: {type(error).__name__}: {error}")


def play_battles(
    simulation: Simulation, jobs: int | None = None, stop: Stop = bool
) -> Generator[BattleResult, None, None]:
    simulation.check()
    with WorkerPool(jobs, stop) as pool:
        yield from pool.do(partial(play_battle, simulation), simulation.games)
