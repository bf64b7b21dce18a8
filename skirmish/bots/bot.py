"""What a computer player is, and the two that play any game."""

from abc import ABC, abstractmethod
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from skirmish.engine.answers import Answer
from skirmish.engine.match import Match, Position
from skirmish.engine.prompts import Decision
from skirmish.engine.state import State
from skirmish.tabletop.dice import SeededDice


class Mind:
    """A bot's own means of thinking about one prompt. They tell nothing of the dice to come."""

    # The ids of the only figures that the bot is asked to move, or none if it may move any.
    focus: tuple[str, ...] = ()

    def __init__(
        self, match: Match, seed: int, earlier: int = 0, began: State | None = None
    ) -> None:
        """A match made from a position lacks the `earlier` answers, and how its step `began`."""
        self._match, self._seed, self._earlier, self._began = match, seed, earlier, began

    @cached_property
    def random(self) -> Random:
        """Derived from the seed and the prompt's number, so that a resumed battle repeats."""
        return Random(f"bot {self._seed} {self._earlier + len(self._match.answers)}")

    @property
    def checkpoint(self) -> State:
        """The battle as the present step began."""
        return self._began or self._match.step_start

    def position(self) -> Position:
        return self._match.position()

    def imagine(self, position: Position | None = None) -> Match:
        """A copy of the battle to try things out on, with dice of its own."""
        match, dice = self._match, SeededDice(self.random.getrandbits(64))
        return Match(match.game, match.scenario, dice, position=position or self.position())


class Advice(NamedTuple):
    answer: Answer
    reason: str = ""  # one sentence that a player can read


class Bot(ABC):
    """A bot remembers nothing between prompts that could change its answers."""

    @abstractmethod
    def decide(self, prompt: Decision[Any], mind: Mind) -> Answer:
        """Answer for `prompt.side`, reading the table from `prompt.battle`."""

    def advise(self, prompt: Decision[Any], mind: Mind) -> Advice:
        """The answer that `decide` gives, and why. A hint shows both."""
        return Advice(self.decide(prompt, mind))


class Passive(Bot):
    """Never moves by choice, and attacks when it can."""

    def decide(self, prompt: Decision[Any], mind: Mind) -> Answer:
        return prompt.passive_answer()


class RandomPlayer(Bot):
    """Gives any legal answer."""

    def decide(self, prompt: Decision[Any], mind: Mind) -> Answer:
        return prompt.random_answer(mind.random)
