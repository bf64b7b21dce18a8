"""Prizes: things that figures pick up, carry and drop, such as a relic (H2)."""

from dataclasses import dataclass, replace
from math import dist
from typing import Annotated, Any, Literal, get_args

from annotated_types import Interval

from skirmish.engine.weather import Limit
from skirmish.geometry.points import within
from skirmish.tabletop.events import Report
from skirmish.tabletop.figures import ROUTING, Figure
from skirmish.tabletop.items import Item, Items, items_of
from skirmish.tabletop.table import AnyTable

PrizeModel = Literal[
    "chest", "relic", "banner", "crate", "barrel", "sack", "book", "egg", "canister"
]
PRIZE_MODELS: tuple[PrizeModel, ...] = get_args(PrizeModel)

PICK_UP_RANGE = 1  # inches from the edge of a base to the middle of a prize

_Side = Annotated[int, Interval(ge=0, le=1)]
_Inches = Annotated[float, Interval(ge=0, le=1000)]


@dataclass(frozen=True)
class Prize(Item):
    """One prize, as a scenario sets it out or as it is at some moment of a battle."""

    kind = "prize"
    name: str  # several prizes may share one
    at: tuple[_Inches, _Inches]  # where it lies, or last lay
    model: PrizeModel = "chest"
    side: _Side | None = None  # the only side that may pick it up
    max_move: Limit | None = None  # of its carrier
    carrier: str | None = None  # a figure's id; a scenario may give its label instead
    dropped_by: str | None = None  # the figure that chose to put it down
    delivered_by: _Side | None = None  # the side that has taken it out of the battle

    @property
    def is_loose(self) -> bool:
        """Whether the prize lies on the table."""
        return self.carrier is None and self.delivered_by is None

    def is_near(self, figure: Figure[Any], grid: bool) -> bool:
        """Whether a figure is near enough to pick the prize up. On a grid it shares its square."""
        gap = dist(figure.at, self.at)
        return within(gap, 0) if grid else within(gap - figure.radius, PICK_UP_RANGE)


def prizes_among(items: Items) -> dict[str, Prize]:
    """The prizes among a table's items, by id."""
    return items_of(items, Prize)


def carried_by(table: AnyTable, figure_id: str) -> tuple[str, Prize] | None:
    """The prize that a figure carries, if any, with its id."""
    prizes = prizes_among(table.items).items()
    return next(((key, prize) for key, prize in prizes if prize.carrier == figure_id), None)


def drop_lost_prizes(table: AnyTable) -> None:
    """Drop each prize whose carrier is routing or has left the table."""
    for key, prize in prizes_among(table.items).items():
        carrier = table.figures.get(prize.carrier or "")
        if not prize.carrier or (carrier and ROUTING not in carrier.marks):
            continue
        gone = (each.figure for each in table.departures if each.figure.id == prize.carrier)
        if carrier := carrier or next(gone, None):
            drop(table, key, prize, carrier)
        else:  # the referee has taken it away as if it had never been fielded
            report = Report(f"{prize.name} goes back to where it lay", rule="H2")
            table.log(report, {key: replace(prize, carrier=None)})


def drop(table: AnyTable, key: str, prize: Prize, carrier: Figure[Any]) -> None:
    """Leave a prize where its carrier stands, or last stood."""
    at = table.map.nearest_place(carrier.at, carrier.radius)
    report = Report(f"{carrier.label} drops {prize.name}", "", carrier.side, "H2", (carrier.id,))
    by_choice = carrier.id in table.figures and ROUTING not in carrier.marks
    dropped = replace(prize, at=at, carrier=None, dropped_by=carrier.id if by_choice else None)
    table.log(report, {key: dropped})
