"""Keeping a bot's ratings of figures, since few figures change from one prompt to the next."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

from skirmish.engine.battle import AnyBattle
from skirmish.tabletop.figures import Figure

R = TypeVar("R")

# For each battle, way of rating and figure id: the figure as it was when rated, and its rating.
_KEPT: WeakKeyDictionary[AnyBattle, dict[Hashable, dict[str, Any]]] = WeakKeyDictionary()


class Ratings(Generic[R]):
    """The result of `rate(battle, figure, *arguments)` for each figure of a battle.

    It is kept until that figure changes, so it must not depend on any other figure.
    """

    def __init__(self, battle: AnyBattle, rate: Callable[..., R], *arguments: Hashable) -> None:
        self._battle, self._rate, self._arguments = battle, rate, arguments
        self._kept: dict[str, tuple[Figure[Any], R]]
        self._kept = _KEPT.setdefault(battle, {}).setdefault((rate, arguments), {})

    def of(self, figure: Figure[Any]) -> R:
        kept = self._kept.get(figure.id)
        if kept is None or kept[0] is not figure:
            rating = self._rate(self._battle, figure, *self._arguments)
            kept = self._kept[figure.id] = figure, rating
        return kept[1]
