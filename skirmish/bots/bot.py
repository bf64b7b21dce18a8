"""The interface of a computer player, and the two players that can play any game."""

from abc import ABC, abstractmethod
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from skirmish.engine.answers import Answer
from skirmish.engine.match import Match, Position
from skirmish.engine.prompts import Decision, Targeting
from skirmish.engine.state import State
from skirmish.tabletop.dice import SeededDice


class Mind:
    """What a bot may use besides its prompt. None of it reveals the dice to come."""

    # The ids of the only figures that the bot is asked to move, or none if it may move any.
    focus: tuple[str, ...] = ()

    def __init__(
        self, match: Match, seed: int, earlier_answers: int = 0, step_start: State | None = None
    ) -> None:
        """The last two arguments give the history that a match made from a position lacks."""
        self._match, self._seed = match, seed
        self._earlier_answers, self._step_start = earlier_answers, step_start

    @cached_property
    def random(self) -> Random:
        """Random numbers that depend only on the seed and on the prompt's number."""
        return Random(f"bot {self._seed} {self._earlier_answers + len(self._match.answers)}")

    def wing(self, side: int) -> float:
        """How far to one wing a side opens this battle, from -1 to 1. Only the seed decides it."""
        return Random(f"wing {self._seed} {side}").uniform(-1, 1)

    @property
    def step_start(self) -> State:
        """The state in which the present step began."""
        return self._step_start or self._match.step_start

    def position(self) -> Position:
        return self._match.position()

    def imagine(self, position: Position | None = None) -> Match:
        """A copy of the match to try answers on, with dice of its own."""
        match, dice = self._match, SeededDice(self.random.getrandbits(64))
        return Match(match.game, match.scenario, dice, position=position or self.position())


class Advice(NamedTuple):
    """An answer, and the reason for it."""

    answer: Answer
    reason: str = ""  # one sentence for a player
    enemies: tuple[str, ...] = ()  # the ids of the enemy figures that the reason names


class Bot(ABC):
    """A computer player. It keeps nothing between prompts that could change its answers."""

    @abstractmethod
    def decide(self, prompt: Decision[Any], mind: Mind) -> Answer:
        """Answer for `prompt.side`, reading the table from `prompt.battle`."""

    def advise(self, prompt: Decision[Any], mind: Mind) -> Advice:
        """The answer that `decide` gives, and why. A hint shows both."""
        return Advice(self.decide(prompt, mind))

    def propose(self, prompt: Targeting, mind: Mind) -> Answer:
        """The targets to propose to a person: all at once, where `decide` may give only a few."""
        return self.decide(prompt, mind)


class Passive(Bot):
    """A player that never moves by choice, and attacks when it can."""

    def decide(self, prompt: Decision[Any], mind: Mind) -> Answer:
        return prompt.passive_answer()


class RandomPlayer(Bot):
    """A player that gives any legal answer."""

    def decide(self, prompt: Decision[Any], mind: Mind) -> Answer:
        return prompt.random_answer(mind.random)
