"""The steps of a game's price list, and which of them a figure has bought."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal, NamedTuple, get_args, get_origin

import numpy as np

from skirmish.engine.game import Game
from skirmish.engine.scenario import Prices
from skirmish.storage.keys import fields_of, hints_of
from skirmish.tabletop.armies import Army
from skirmish.tabletop.figures import Profile
from skirmish.text import title_of_key

_UNLIMITED_STEPS = 4  # the steps to try of an upgrade with no limit, unless more have a price


class PriceStep(NamedTuple):
    """One price in the price list. An upgrade's last step also stands for any beyond it."""

    upgrade: str
    number: int  # from 0


@dataclass(frozen=True, slots=True)
class Upgrades:
    """The upgrades that a game sells."""

    game: Game
    steps: tuple[PriceStep, ...]
    levels: dict[str, tuple[Any, ...]]  # a profile's values for each upgrade, the cheapest first

    def listed(self, prices: Prices) -> np.ndarray:
        """Each step's price in a list. A list that is too short repeats its last price."""
        return np.array([prices[key][: number + 1][-1] for key, number in self.steps], float)

    def bought(self, army: Army) -> np.ndarray:
        """How many times the army has each step."""
        counts = np.zeros(len(self.steps))
        for entry in army.entries:
            for key, steps in _steps_bought(self.game, entry.profile).items():
                first, last = self.steps.index(PriceStep(key, 0)), len(self.game.prices[key]) - 1
                for number in range(steps):
                    counts[first + min(number, last)] += entry.count
        return counts

    def title(self, step: PriceStep) -> str:
        """What a figure has once it has bought the step, such as `Save 5+`."""
        return f"{title_of_key(step.upgrade)} {self.gives(step)}".strip()

    def gives(self, step: PriceStep) -> str:
        """The value that a step gives, such as `5+`, or "" if it is its upgrade's only step."""
        key, number = step
        values = self.levels.get(key, ())[1:]
        if len(self.game.prices[key]) == 1 or number >= len(values):
            return ""
        spelled: str = fields_of(self.game.profile_type)[key].metadata["spelled"]
        return spelled.format(values[number])

    def paid_for(self, key: str) -> str:
        """Words such as `for each 3" of move`, if an upgrade's price depends on another."""
        if len(self.game.prices[key]) > 1 or key not in self.levels:
            return ""
        figure = replace(self.game.profile_type(name=""), **{key: self.levels[key][1]})
        for other, (first, second, *_) in self.levels.items():
            more = replace(figure, **{other: second})
            if _steps_bought(self.game, more)[key] > _steps_bought(self.game, figure)[key]:
                spelled = fields_of(type(figure))[other].metadata["spelled"]
                return f"for each {spelled.format(second - first)} of {title_of_key(other).lower()}"
        return ""

    def describe(self, profile: Profile) -> str:
        """A profile's upgrades in words."""
        words = []
        for key, values in self.levels.items():
            about, value = fields_of(type(profile))[key].metadata, getattr(profile, key)
            if value != values[0]:
                amount = "" if value is True else f" {about['spelled'].format(value)}"
                words.append(about["title"].lower() + amount)
        return ", ".join(words) or "no upgrades"


@cache
def upgrades_of(game: Game) -> Upgrades:
    steps = tuple(
        PriceStep(key, n) for key, prices in game.prices.items() for n in range(len(prices))
    )
    hints = hints_of(game.profile_type)
    levels = {key: _levels(game, key, hints[key]) for key in game.prices if key in hints}
    return Upgrades(game, steps, levels)


def _steps_bought(game: Game, profile: Profile) -> dict[str, int]:
    """How many steps of each upgrade a profile has, which is its cost at a point a step."""
    return game.itemize(profile, dict.fromkeys(game.prices, (1,)))


def _levels(game: Game, key: str, hint: Any) -> tuple[Any, ...]:
    plain = game.profile_type(name="")
    start = getattr(plain, key)
    values = _choices(hint) or range(
        start, start + max(_UNLIMITED_STEPS, len(game.prices[key])) + 1
    )
    return tuple(sorted(values, key=lambda value: game.cost(replace(plain, **{key: value}))))


def _choices(hint: Any) -> list[Any]:
    """Every value that a type hint allows, or none if it is a range of numbers."""
    if get_origin(hint) is Literal:
        return list(get_args(hint))
    simple: dict[Any, list[Any]] = {bool: [False, True], type(None): [None]}
    parts = [part for part in get_args(hint) if isinstance(part, type) or get_origin(part)]
    return simple.get(hint) or [value for part in parts for value in _choices(part)]
