"""Keeping a bot's ratings of figures, since few figures change from one prompt to the next."""

from collections.abc import Callable, Hashable
from operator import attrgetter
from typing import Any, Generic, Protocol, TypeVar
from weakref import WeakKeyDictionary

from skirmish.engine.battle import AnyBattle
from skirmish.engine.prizes import prizes_among
from skirmish.tabletop.figures import Figure


class Rated(Protocol):
    figure: Figure[Any]


R = TypeVar("R", bound=Rated)

_rated_by = attrgetter("at", "wounds", "profile")
# For each battle and each way of rating: the latest rating of each figure, by its id.
_KEPT: WeakKeyDictionary[AnyBattle, dict[Hashable, dict[str, Any]]] = WeakKeyDictionary()


class Ratings(Generic[R]):
    """The result of `rate(battle, figure, *arguments)` for each figure of a battle.

    A rating is kept until its figure's place, wounds or profile, the weather or a prize's carrier
    changes, so it must depend on nothing else that changes. Its `figure` is kept up to date.
    """

    def __init__(self, battle: AnyBattle, rate: Callable[..., R], *arguments: Hashable) -> None:
        self._battle, self._rate, self._arguments = battle, rate, arguments
        prizes = prizes_among(battle.items).values() if battle.has_house_rules else ()
        key = (rate, arguments, battle.weather, *(each.carrier for each in prizes))
        self._kept: dict[str, R] = _KEPT.setdefault(battle, {}).setdefault(key, {})

    def of(self, figure: Figure[Any]) -> R:
        rating = self._kept.get(figure.id)
        if rating and rating.figure is figure:
            return rating
        if not rating or _rated_by(rating.figure) != _rated_by(figure):
            rating = self._kept[figure.id] = self._rate(self._battle, figure, *self._arguments)
        rating.figure = figure
        return rating
