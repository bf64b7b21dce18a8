"""A side's reserves (H3), to and from the tables of a file."""

from typing import Annotated, Any

from annotated_types import Ge, Interval, Len

from skirmish.engine.reserves import Reserve
from skirmish.engine.scenario import Scenario
from skirmish.geometry.map import Edge, Map
from skirmish.storage.formats.shapes import Points, zone_data, zone_from
from skirmish.storage.validation import FileModel
from skirmish.storage.where import Where, one_of
from skirmish.tabletop.armies import MAX_FIGURES

MAX_RESERVES = 20  # for each side


class ReserveFile(FileModel):
    name: str = "Reserves"
    figures: Annotated[tuple[str, ...], Len(0, MAX_FIGURES)]
    turn: Annotated[int, Ge(1)] | None = None
    roll: Annotated[int, Interval(ge=2, le=6)] | None = None
    edge: Edge | None = None
    zone: Points = ()


def reserve_from(file: ReserveFile, table_map: Map, where: Where) -> Reserve:
    return file.to_dataclass(Reserve, zone=zone_from(file.zone, table_map, where.at("zone")))


def reserves_data(scenario: Scenario, side: int) -> tuple[dict[str, Any], ...]:
    """A side's reserves, cut to fit its army, which may have changed since they were set."""
    known = known_names(scenario, side)
    return tuple(
        ReserveFile.data_of(
            each,
            figures=tuple(name for name in each.figures if name in known),
            zone=zone_data(each.zone, scenario.map),
        )
        for each in scenario.sides[side].reserves
    )


def check_reserves(scenario: Scenario, side: int, where: Where) -> None:
    """Refuse reserves that name unknown figures, or that could never arrive."""
    called = {name for event in scenario.events for name in event.reserves}
    known, limit = known_names(scenario, side), scenario.turn_limit
    for number, reserve in enumerate(scenario.sides[side].reserves, start=1):
        place = where.item("reserve", number, {"name": reserve.name})
        if scenario.deck:
            raise place.refusal("a dealt army cannot have reserves")
        for name in reserve.figures:
            one_of(name, known, "figure", place.at("figures"))
        if not (reserve.first_turn or reserve.name in called):
            raise place.refusal("would never arrive; give it a 'turn' or a 'roll', or an event")
        if reserve.turn and limit and reserve.turn > limit:
            raise place.refusal(f"turn {reserve.turn} comes after the turn limit of {limit}")
    army, held = scenario.sides[side].army, scenario.held_in_reserve(side)
    if held and len(held) == army.size:
        raise where.refusal(f"{army.name} needs a figure that does not begin in reserve")


def known_names(scenario: Scenario, side: int) -> dict[str, None]:
    """The names that a reserve may give: those of the army's entries, its labels and its ids."""
    army = scenario.sides[side].army
    return dict.fromkeys([*(each.profile.name for each in army.entries), *army.profiles_by_name])
