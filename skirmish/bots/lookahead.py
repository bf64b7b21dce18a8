"""Looking ahead in any game, by rollouts: answers that are played out on copies of the battle."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from random import Random
from typing import Any

from skirmish.bots.bot import Bot, Mind
from skirmish.bots.play import take_turn
from skirmish.bots.search import best_by_halving
from skirmish.engine.answers import Answer, Die
from skirmish.engine.battle import AnyBattle
from skirmish.engine.game import Game
from skirmish.engine.match import Match, Position
from skirmish.engine.prompts import Decision, Roll
from skirmish.engine.scenario import Scenario

# How well a side stands in a battle that is not over, from 0 (lost) to 1 (won).
Judge = Callable[[AnyBattle, int], float]
# Whether a rollout has gone far enough.
Horizon = Callable[[AnyBattle], bool]


def after_turn(turn: int) -> Horizon:
    return lambda battle: battle.turn > turn


class Luck:
    """The dice of one rollout.

    A die belongs to a turn, a figure and a purpose, not to a place in a sequence. So rollouts that
    share their luck differ by their decisions, and far fewer of them tell two answers apart.
    """

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self._random = Random(seed)
        self._drawn: dict[Hashable, float] = {}

    def face(self, roll: Roll, occasion: Hashable) -> int:
        """The face that a die shows. The same occasion always gives the same face."""
        return 1 + int(self._drawn.setdefault(occasion, self._random.random()) * roll.faces)

    def play(self, match: Match, bots: Sequence[Bot], horizon: Horizon | None = None) -> None:
        """Play on a match that has no dice of its own, with a bot for each side."""
        rolled: Counter[Hashable] = Counter()
        while (prompt := match.prompt) and not (horizon and horizon(match.battle)):
            if isinstance(prompt, Roll):
                kind = (match.battle.turn, prompt.side, prompt.figure, prompt.purpose)
                rolled[kind] += 1
                match.answer(Die(self.face(prompt, (kind, rolled[kind]))))
            else:
                take_turn(match, prompt, bots[prompt.side], self.seed)


def match_after(prompt: Decision[Any], mind: Mind, answer: Answer) -> Match:
    """A copy of the match, without dice, in which a legal answer has been given to the prompt."""
    battle = prompt.battle
    position = Position(battle.state()) if prompt.restartable else mind.position()
    match = Match(battle.game, battle.scenario, None, position=position)
    match.answer(answer)
    return match


def result_for(battle: AnyBattle, side: int) -> float:
    """A side's result: 1 for a win, 0 for a loss, and a half for anything else."""
    winner = battle.outcome.winner if battle.outcome else None
    return 0.5 if winner is None else float(winner == side)


class Lookahead:
    """Compares answers to one prompt. After each, `bots` play the sides up to the horizon."""

    def __init__(
        self, prompt: Decision[Any], mind: Mind, bots: Sequence[Bot], judge: Judge, horizon: Horizon
    ) -> None:
        self._prompt, self._mind, self._bots = prompt, mind, bots
        self._judge, self._horizon = judge, horizon
        self._lucks: list[Luck] = []

    def rollout(self, answer: Answer, number: int = 0) -> float:
        """How a legal answer turns out, from 0 to 1. Rollouts of one number share their luck."""
        while len(self._lucks) <= number:
            self._lucks.append(Luck(self._mind.random.getrandbits(32)))
        match, side = match_after(self._prompt, self._mind, answer), self._prompt.side
        self._lucks[number].play(match, self._bots, self._horizon)
        return result_for(match.battle, side) if match.outcome else self._judge(match.battle, side)

    def best(self, answers: Sequence[Answer], rollouts: int, trust: float = 0) -> int:
        """The index of the best legal answer, found with about that many rollouts in all.

        The worse half is dropped after each round. The first answer is kept unless another does
        better by more than `trust`.
        """
        bonuses = [trust] + [0] * (len(answers) - 1)
        return best_by_halving(answers, self.rollout, bonuses, rollouts)


def chance_of_winning(
    game: Game,
    scenario: Scenario,
    position: Position,
    side: int,
    bot: Bot,
    *,
    rollouts: int = 24,
    seed: int = 0,
) -> float:
    """A side's share of wins when `bot` plays both sides to the end. A draw counts half.

    Positions that are given the same seed share their luck, which makes them easier to compare.
    """
    random, total = Random(f"chance {seed}"), 0.0
    for _ in range(rollouts):
        match = Match(game, scenario, None, position=position)
        Luck(random.getrandbits(32)).play(match, (bot, bot))
        total += result_for(match.battle, side)
    return total / rollouts
