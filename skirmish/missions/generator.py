"""Making a mission: drawing its outline, and playing it to find how strong its enemy should be."""

from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Literal

from skirmish.analysis.simulation import Simulation, play_battle
from skirmish.engine.game import Game
from skirmish.engine.match import Position
from skirmish.engine.scenario import Scenario
from skirmish.engine.setup import initial_state
from skirmish.errors import Refusal
from skirmish.games import bot_or_best, game_named
from skirmish.missions.content import setting_of
from skirmish.missions.difficulty import ChanceCurve
from skirmish.missions.enemies import Force, bundled_army, worth_of
from skirmish.missions.kinds import KINDS, PLAYER
from skirmish.missions.outline import Outline, random_outline
from skirmish.tabletop.armies import Army
from skirmish.tasks import Task, complete
from skirmish.text import counted, figure_noun

Difficulty = Literal["easy", "even", "hard"]
# The player's chance that each difficulty aims at, with a veteran on each side.
DIFFICULTIES: dict[Difficulty, float] = {"easy": 0.75, "even": 0.5, "hard": 0.25}
MAX_FIGURES, MAX_UNITS = 60, 20  # in the player's army, on an open table and on a grid

_STRENGTHS = [2 ** (step / 16) for step in range(-26, 24)]  # from a third to nearly three times
_MAX_OUTLINES = 4
_TOLERANCE = 0.12  # an outline is given up if no enemy brings its chance this near to the target
_MIN_BATTLES, _MAX_BATTLES = 6, 80
# Work is counted in figures times turns, and not in seconds, so that a seed always repeats.
_WORK, _WORK_OF_A_UNIT = 6000, 1.5


@dataclass(frozen=True, slots=True)
class Mission:
    scenario: Scenario
    kind: str  # a key of `KINDS`
    twist: str  # its title
    chance: float  # the player's, as estimated between veterans
    battles: int  # that the estimate rests on

    def describe_chance(self) -> str:
        """The estimate in words, no more exact than so few battles allow."""
        tenths = min(max(round(self.chance * 10), 1), 9)
        return f"A veteran would win about {tenths} in 10, going by {self.battles} test battles"


def generate_mission(
    army: Army,
    difficulty: Difficulty = "even",
    seed: int = 0,
    kind: str | None = None,
    effort: float = 1,
) -> Mission:
    """A new mission with the army on its first side. The same arguments make the same mission.

    `kind` is a key of `KINDS`, or None for any. `effort` scales the number of test battles.
    """
    return complete(mission_task(army, difficulty, seed, kind, effort))


def mission_task(
    army: Army,
    difficulty: Difficulty = "even",
    seed: int = 0,
    kind: str | None = None,
    effort: float = 1,
) -> Task[Mission]:
    """`generate_mission` as a task, which reports its progress after each test battle."""
    game = game_named(army.rules)
    _check_request(game, army, difficulty, kind)
    random, target = Random(f"mission {seed}"), DIFFICULTIES[difficulty]
    # An open battle comes last, since it can be made fair for almost any army.
    kinds = [kind] * _MAX_OUTLINES if kind else [*random.sample(list(KINDS), 3), "battle"]
    budget, tried, refusal = _Budget(_WORK * effort), [], None
    for each in kinds:
        outline = random_outline(random, game, army, each)
        try:
            mission = yield from _balanced(outline, target, random.getrandbits(32), budget)
        except Refusal as error:  # an army does not fit on this table
            refusal = error
            continue
        if abs(mission.chance - target) <= _TOLERANCE:
            return mission
        tried.append(mission)
    if not tried:
        raise Refusal(f"No mission could be made for {army.name}. {refusal}")
    return min(tried, key=lambda each: abs(each.chance - target))


def random_player_army(game: Game, seed: int) -> Army:
    """One of a game's bundled armies, for a player who has not picked one."""
    return bundled_army(game, Random(f"army {seed}").choice(setting_of(game).factions))


@dataclass(slots=True)
class _Budget:
    """The work that the test battles of one mission may take, and have taken."""

    total: float
    spent: float = 0


def _check_request(game: Game, army: Army, difficulty: str, kind: str | None) -> None:
    if difficulty not in DIFFICULTIES:
        raise Refusal(f"The difficulty is easy, even or hard, not {difficulty!r}")
    if kind and kind not in KINDS:
        raise Refusal(f"There is no kind of mission {kind!r}; the kinds are {', '.join(KINDS)}")
    most = MAX_UNITS if game.grid else MAX_FIGURES
    if not 0 < army.size <= most:
        size = counted(army.size, figure_noun(game.grid))
        raise Refusal(f"{army.name} has {size}; a mission takes an army of 1 to {most}")


def _balanced(outline: Outline, target: float, seed: int, budget: _Budget) -> Task[Mission]:
    """Play each test battle against the enemy that so far seems nearest to the target."""
    game, worth = outline.game, worth_of(outline.game, outline.army)
    forces = list(dict.fromkeys(outline.enemy.force(worth * each) for each in _STRENGTHS))
    curve = ChanceCurve([each.worth / worth for each in forces], KINDS[outline.kind].strength)
    bot, battles = bot_or_best(game, "veteran"), 0

    @cache
    def set_up(force: Force) -> tuple[Scenario, Position]:
        scenario = outline.scenario(force)
        return scenario, Position(initial_state(game, scenario))

    while True:
        index, chance = curve.nearest(target)
        scenario, opening = set_up(forces[index])
        is_hopeless = index in (0, len(forces) - 1) and abs(chance - target) > _TOLERANCE
        is_done = is_hopeless or budget.spent >= budget.total or battles >= _MAX_BATTLES
        if is_done and battles >= _MIN_BATTLES:
            return Mission(scenario, outline.kind, outline.twist.title, chance, battles)
        simulation = Simulation(scenario, (bot, bot), seed=seed)
        outcome = play_battle(simulation, battles, opening=opening).outcome
        curve.add(index, 0.5 if outcome.winner is None else float(outcome.winner == PLAYER))
        figures = sum(side.army.size for side in scenario.sides)
        budget.spent += figures * outcome.turns * (_WORK_OF_A_UNIT if game.grid else 1)
        battles += 1
        yield min(1, budget.spent / budget.total)
