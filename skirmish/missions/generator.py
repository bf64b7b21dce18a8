"""Making a mission: drawing its outline, and playing it to find how strong its enemy should be."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Literal

from skirmish.analysis.simulation import play_to_the_end
from skirmish.engine.game import Game
from skirmish.engine.match import Match, Position
from skirmish.engine.scenario import Scenario
from skirmish.engine.setup import initial_state
from skirmish.errors import Refusal
from skirmish.games import bot_or_best, game_named
from skirmish.missions.content import content_of
from skirmish.missions.difficulty import ChanceCurve, first_side_luck
from skirmish.missions.enemies import EnemyArmy, bundled_army, worth_of
from skirmish.missions.kinds import KINDS, PLAYER, STANDING_KINDS
from skirmish.missions.outline import MissionOutline, random_outline
from skirmish.tabletop.armies import Army
from skirmish.tabletop.dice import SeededDice
from skirmish.text import counted, figure_noun

Difficulty = Literal["easy", "even", "hard"]
# The player's chance that each difficulty aims at, with a veteran on each side.
DIFFICULTIES: dict[Difficulty, float] = {"easy": 0.75, "even": 0.5, "hard": 0.25}

_STRENGTHS = [2 ** (step / 16) for step in range(-26, 24)]  # from a third to nearly three times
_MAX_OUTLINES = 4
_TOLERANCE = 0.1  # an outline is given up if no enemy brings its chance this near to the target
_MIN_BATTLES, _MAX_BATTLES = 6, 80  # for one outline
# Moves take most of a battle's time. They are counted in place of seconds so that a seed repeats.
_MOVES = 2200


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
        battles = counted(self.battles, "test battle")
        return f"A veteran would win about {tenths} in 10, going by {battles}"


def generate_mission(
    army: Army,
    difficulty: Difficulty = "even",
    seed: int = 0,
    kind: str | None = None,
    effort: float = 1,
    progress: Callable[[float], object] = lambda share: None,
) -> Mission:
    """A new mission with the army on its first side. The same arguments make the same mission.

    `kind` is a key of `KINDS`, or None for any. `effort` scales the number of test battles.
    `progress` is called often with the share of the work that is done, and may raise to stop it.
    """
    game = game_named(army.rules)
    _check_request(game, army, difficulty, kind)
    random, target = Random(f"mission {seed}"), DIFFICULTIES[difficulty]
    suited = list(KINDS) if any(map(game.usual_move, army.profiles)) else STANDING_KINDS
    # An open battle comes last, since it can be made fair for almost any army.
    kinds = [*random.sample(suited, _MAX_OUTLINES - 1), "battle"]
    tester, tried, refusal = _Tester(target, effort, progress), [], None
    for each in kinds:
        outline = random_outline(random, game, army, kind or each)
        try:
            tried.append(tester.balance(outline, random))
        except Refusal as error:  # an army does not fit on this table
            refusal = error
            continue
        miss = abs(tried[-1].chance - target)
        # Late in the work, a new outline would be tested too little to be a better bet.
        if miss <= (_TOLERANCE if tester.share_done < 0.5 else 2 * _TOLERANCE):
            break
    if not tried:
        raise Refusal(f"No mission could be made for {army.name}. {refusal}")
    return min(tried, key=lambda each: abs(each.chance - target))


def max_army_size(game: Game) -> int:
    """The most figures, or units on a grid, that the player's army may have."""
    return 20 if game.grid else 60


def random_player_army(game: Game, seed: int) -> Army:
    """One of a game's bundled armies, for a player who has not picked one."""
    return bundled_army(game, Random(f"army {seed}").choice(content_of(game).factions))


def _check_request(game: Game, army: Army, difficulty: str, kind: str | None) -> None:
    if difficulty not in DIFFICULTIES:
        raise Refusal(f"The difficulty is easy, even or hard, not {difficulty!r}")
    if kind and kind not in KINDS:
        raise Refusal(f"There is no kind of mission {kind!r}; the kinds are {', '.join(KINDS)}")
    most = max_army_size(game)
    if not 0 < army.size <= most:
        size = counted(army.size, figure_noun(game.grid))
        raise Refusal(f"{army.name} has {size}; a mission takes an army of 1 to {most}")


@dataclass(slots=True)
class _Tester:
    """Plays the test battles of one mission. All its outlines share one allowance of moves."""

    target: float
    effort: float
    progress: Callable[[float], object]
    moves: int = 0  # that figures have made so far

    def balance(self, outline: MissionOutline, random: Random) -> Mission:
        """Play each test battle against the enemy that so far seems nearest to the target."""
        worth = worth_of(outline.game, outline.army)
        forces = list(dict.fromkeys(outline.enemy.force(worth * each) for each in _STRENGTHS))
        curve = ChanceCurve([each.worth / worth for each in forces], KINDS[outline.kind].strength)

        @cache
        def set_up(force: EnemyArmy) -> tuple[Scenario, Position]:
            scenario = outline.scenario(force)
            return scenario, Position(initial_state(outline.game, scenario))

        battles = 0
        while True:
            index, chance = curve.nearest(self.target)
            scenario, opening = set_up(forces[index])
            is_at_limit = index in (0, len(forces) - 1) and abs(chance - self.target) > _TOLERANCE
            is_done = is_at_limit or battles >= _MAX_BATTLES * self.effort or self.share_done == 1
            if is_done and battles >= _MIN_BATTLES * min(1, self.effort):
                return Mission(scenario, outline.kind, outline.twist.title, chance, battles)
            curve.add(index, *self._play(scenario, opening, random.getrandbits(32)))
            battles += 1

    @property
    def share_done(self) -> float:
        return min(1, self.moves / (_MOVES * self.effort)) if self.effort else 1

    def _play(self, scenario: Scenario, opening: Position, seed: int) -> tuple[float, float]:
        """Play a battle between veterans, and return the player's result and luck."""
        game, share = game_named(scenario.rules), self.share_done
        match = Match(game, scenario, SeededDice(seed), position=opening)
        players = [bot_or_best(game, "veteran")] * 2
        play_to_the_end(match, players, seed, lambda: self.progress(share))
        outcome = match.battle.outcome
        assert outcome
        reports = [line.event.report() for line in match.battle.journal]
        self.moves += sum(len(each.moves) for each in reports)
        luck = first_side_luck(roll for each in reports for roll in each.rolls)
        return outcome.result_for(PLAYER), luck
