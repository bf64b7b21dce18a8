"""Bringing reserves on to the table (H3)."""

from collections.abc import Iterator
from typing import Any

from skirmish.engine.battle import AnyBattle
from skirmish.engine.prompts import Roll, Step
from skirmish.engine.reserves import Reserve
from skirmish.geometry.bases import Base, Footprint
from skirmish.geometry.formation import RankedBase, Zone, formation
from skirmish.geometry.map import OPPOSITE, OUTWARD, Edge
from skirmish.tabletop.dice import die_chance
from skirmish.tabletop.events import Report, Rolled
from skirmish.tabletop.figures import Figure
from skirmish.text import counted, figure_noun

ENEMY_GAP = 1  # the inches that arriving figures keep from any enemy on an open table


def waiting(battle: AnyBattle, side: int, reserve: Reserve) -> list[Figure[Any]]:
    """The figures of a reserve that have not arrived yet."""
    return [figure for figure in battle.reserve(side) if reserve.includes(figure)]


def is_called(battle: AnyBattle, reserve: Reserve) -> bool:
    """Whether an event has called a reserve."""
    past = battle.scenario.past_events(battle.items)
    return any(reserve.name in event.reserves for event in past)


def arrivals(battle: AnyBattle) -> Step[None]:
    """Bring on each reserve whose turn has come, whose roll succeeds or that has been called."""
    for side, each in enumerate(battle.scenario.sides):
        for reserve in each.reserves:
            if not (figures := waiting(battle, side, reserve)):
                continue
            is_due = reserve.first_turn is not None and battle.turn >= reserve.first_turn
            if is_called(battle, reserve) or (is_due and (yield from _roll(battle, side, reserve))):
                _bring_on(battle, side, reserve, figures)


def _roll(battle: AnyBattle, side: int, reserve: Reserve) -> Step[bool]:
    """Whether a reserve passes its roll to arrive. One that has no roll always does."""
    if not (needs := reserve.roll):
        return True
    face: int = yield Roll(side, "reserves", needs=needs)
    passed, chance = face >= needs, float(die_chance(needs))
    rolled = Rolled("reserves", side, (face,), needs=needs, passed=passed, chance=chance)
    detail = f"needs {needs}+: {'on the way' if passed else 'not yet'}"
    battle.emit(Report(f"Roll for {reserve.name}", detail, side, "H3", rolls=(rolled,)))
    return passed


def _bring_on(battle: AnyBattle, side: int, reserve: Reserve, figures: list[Figure[Any]]) -> None:
    edge = reserve.edge or battle.sides[side][1]
    bases = [RankedBase(each.id, each.radius, battle.game.rank(each.profile)) for each in figures]
    occupied = [_ground_denied(battle, each, side) for each in battle.figures.values()]
    zones = _zones(battle, reserve, edge, max(each.radius for each in figures))
    tries = (formation(battle.terrain, zone, edge, bases, occupied) for zone in zones)
    if not (places := next(filter(None, tries), None)):
        battle.emit(Report(f"No room for {reserve.name} this turn", "", side, "H3"))
        return
    battle.departures = tuple(each for each in battle.departures if each.figure.id not in places)
    for figure in figures:
        battle.put(figure.changed(at=places[figure.id], facing=OUTWARD[OPPOSITE[edge]]))
    detail = f"{counted(len(figures), figure_noun(battle.map.grid))} for {battle.side_name(side)}"
    battle.emit(Report(f"Arrival of {reserve.name}", detail, side, "H3", tuple(places)))


def _ground_denied(battle: AnyBattle, figure: Figure[Any], side: int) -> Footprint:
    """The ground that a figure keeps a side's reserves from."""
    if figure.side == side or battle.map.grid:
        return figure.footprint
    return Footprint(Base.round(2 * (figure.radius + ENEMY_GAP)), figure.at)


def _zones(battle: AnyBattle, reserve: Reserve, edge: Edge, radius: float) -> Iterator[Zone]:
    """The zones to try: the reserve's own, and then ever deeper strips along its edge."""
    if reserve.zone:
        yield Zone(reserve.zone)
    deepest = battle.game.zone_depth
    for depth in (1 if battle.map.grid else 2 * radius + 2, deepest, 2 * deepest):
        yield Zone(battle.map.strip(edge, depth))
