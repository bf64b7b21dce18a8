"""Weather, light and ground that hinder both sides, such as night or mud (H5)."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import Annotated, Literal, NamedTuple, get_args

from annotated_types import Interval

from skirmish.fields import setting
from skirmish.tabletop.events import Modifier
from skirmish.text import capitalized, length_text

WeatherKind = Literal["night", "fog", "rain", "snow", "mud"]
WEATHER_KINDS: tuple[WeatherKind, ...] = get_args(WeatherKind)

_LIMIT = Interval(ge=1, le=1000)
Limit = Annotated[int, _LIMIT]  # in inches, or in squares on a grid
_AMOUNT = Interval(ge=-3, le=3)


@dataclass(frozen=True, slots=True)
class Weather:
    """One kind of weather and its effects. `Game.weather` has the usual effects of each kind."""

    kind: WeatherKind
    name: str = ""  # what the players call it, if not its kind
    shooting: Annotated[int, _AMOUNT] = setting(
        0, "Shooting", "Added to the die of each shot", "{:+}"
    )
    morale: Annotated[int, _AMOUNT] = setting(
        0, "Morale", "Added to the die of each morale test", "{:+}"
    )
    max_range: Annotated[int, _LIMIT] | None = setting(None, "Longest shot")
    max_move: Annotated[int, _LIMIT] | None = setting(
        None, "Longest move", "Of a figure that does not fly"
    )

    @property
    def title(self) -> str:
        return self.name or self.kind

    def summary(self, grid: bool) -> str:
        """The weather's name and its effects, as one line."""
        return f"{capitalized(self.title)}: {self.describe(grid)}"

    def describe(self, grid: bool) -> str:
        """The weather's effects in words."""
        effects = [
            self.shooting and str(Modifier(self.shooting, "to shoot")),
            self.morale and str(Modifier(self.morale, "to morale")),
            self.max_range and f"shots reach {length_text(self.max_range, grid)} at most",
            self.max_move and f"moves are {length_text(self.max_move, grid)} at most",
        ]
        return ", ".join(each for each in effects if each) or "no effect on the rules"


Modifiers = tuple[Modifier, ...]


class WeatherEffects(NamedTuple):
    """What all the present weather does. Its modifiers add up, and its lowest limits hold."""

    shooting: Modifiers = ()
    morale: Modifiers = ()
    max_range: float = inf
    max_move: float = inf


@lru_cache(maxsize=32)
def effects_of(weather: tuple[Weather, ...]) -> WeatherEffects:
    return WeatherEffects(
        tuple(Modifier(each.shooting, each.title) for each in weather if each.shooting),
        tuple(Modifier(each.morale, each.title) for each in weather if each.morale),
        min((each.max_range or inf for each in weather), default=inf),
        min((each.max_move or inf for each in weather), default=inf),
    )


def by_kind(weather: Iterable[Weather]) -> dict[str, Weather]:
    return {each.kind: each for each in weather}
