"""A scenario's events: when something happens, tell the players or change the battle (H4)."""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from annotated_types import Ge

from skirmish.engine.weather import Weather
from skirmish.geometry.map import Area
from skirmish.geometry.points import Polyline
from skirmish.tabletop.items import Item, Items

When = Literal["turn", "enter", "pick-up", "loss", "score"]
HAPPENED = "happened"  # the id of a table's `Happened`


class Trigger(NamedTuple):
    """One kind of thing that sets an event off."""

    title: str
    needs: str  # the field that an event must give, if any
    may_have: tuple[str, ...] = ()

    @property
    def keys(self) -> tuple[str, ...]:
        return (self.needs, *self.may_have) if self.needs else self.may_have


TRIGGERS: dict[When, Trigger] = {
    "turn": Trigger("A turn begins", "turn"),
    "enter": Trigger("A figure enters a zone", "zone", ("side", "figure")),
    "pick-up": Trigger("A prize is picked up", "", ("side", "prize")),
    "loss": Trigger("Figures are lost", "", ("side", "figure", "count")),
    "score": Trigger("A score is reached", "score", ("side",)),
}


@dataclass(frozen=True, slots=True)
class ScenarioEvent:
    """Something that happens once in a battle. Its trigger reads only the fields of its `keys`."""

    when: When
    name: str = ""
    turn: int | None = None
    side: int | None = None  # None means either side
    figure: str | None = None  # the name of an army's entry; None means any figure
    count: int = 1
    prize: str | None = None  # None means any prize
    score: int | None = None
    zone: Polyline = ()

    message: str = ""
    reserves: tuple[str, ...] = ()  # the names of those that it calls
    weather: tuple[Weather, ...] | None = None  # in place of the weather so far
    open_doors: tuple[str, ...] = ()  # by name
    remove_areas: tuple[str, ...] = ()  # by name
    areas: tuple[Area, ...] = ()  # to add

    @property
    def changes_terrain(self) -> bool:
        return bool(self.open_doors or self.remove_areas or self.areas)


@dataclass(frozen=True)
class Happened(Item):
    """The events that have happened, in order, by their places in the scenario's list."""

    kind = "happened"
    events: tuple[Annotated[int, Ge(0)], ...] = ()


def happened(items: Items) -> tuple[int, ...]:
    """The numbers of the events that have happened on a table with these items."""
    found = items.get(HAPPENED)
    return found.events if isinstance(found, Happened) else ()
