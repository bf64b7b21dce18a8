"""Making a position of a battle into the start of a new scenario."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from skirmish.engine.battle import AnyBattle
from skirmish.engine.scenario import Scenario, Side, StartingCondition
from skirmish.errors import Refusal
from skirmish.geometry.map import OPPOSITE, OUTWARD, Edge, nearest_edge
from skirmish.geometry.points import TOLERANCE
from skirmish.tabletop.armies import Entry
from skirmish.tabletop.figures import ACTIVATED, ATTACKED, MOVED, Figure, Profile
from skirmish.tabletop.items import MEASURES


def as_scenario(battle: AnyBattle, name: str) -> Scenario:
    """A scenario that begins with the table's present terrain, items, figures, wounds and marks."""
    items = tuple(
        item for key, item in battle.items.items() if key != MEASURES and item.in_scenarios
    )
    options = battle.measures if battle.is_free else battle.options
    scenario = replace(battle.scenario, map=battle.map, items=items, options=options)
    placed = [_placed(battle, number) for number in range(len(scenario.sides))]
    sides = tuple(_with_possible_objectives(placed, number) for number in range(len(placed)))
    return replace(scenario, name=name, sides=sides)


def _with_possible_objectives(sides: Sequence[Side], number: int) -> Side:
    """A side without the objectives whose figures are gone, and with no count above those left."""
    kept = []
    for objective in sides[number].objectives:
        profiles = sides[objective.subject_side(number)].army.profiles
        if left := sum(objective.figure in (None, each.name) for each in profiles):
            kept.append(replace(objective, count=min(objective.count, left)))
    return replace(sides[number], objectives=tuple(kept))


def _placed(battle: AnyBattle, number: int) -> Side:
    side = battle.scenario.sides[number]
    figures = [*battle.armies[number].values(), *battle.reserve(number)]
    if not (figures or battle.is_free):
        raise Refusal(f"{side.army.name} has no figure left to set up")
    alike: dict[Profile, list[Figure[Any]]] = {}
    for figure in figures:
        alike.setdefault(figure.profile, []).append(figure)
    army = replace(side.army, entries=tuple(Entry(each, len(alike[each])) for each in alike))
    in_order = [figure for each in alike.values() for figure in each]
    conditions = [
        _condition(battle, figure, label)
        for figure, label in zip(in_order, army.labels, strict=True)
    ]
    return replace(
        side,
        army=army,
        places=tuple(figure.at for figure in in_order),
        conditions=tuple(each for each in conditions if each != StartingCondition(each.figure)),
    )


def _condition(battle: AnyBattle, figure: Figure[Any], label: str) -> StartingCondition:
    return StartingCondition(
        label,
        figure.wounds if figure.wounds < figure.max_wounds else None,
        tuple(sorted(figure.marks - ({ACTIVATED} if battle.is_free else {MOVED, ATTACKED}))),
        _facing(battle, figure),
        figure.height,
        reserve=figure.id not in battle.figures,
    )


def _facing(battle: AnyBattle, figure: Figure[Any]) -> Edge | float | None:
    """A figure's facing, if that matters on this table and its back is not to its own edge."""
    usual = OUTWARD[OPPOSITE[battle.sides[figure.side][1]]]
    if abs(math.remainder(figure.facing - usual, math.tau)) < TOLERANCE:
        return None
    if battle.is_free:
        return math.degrees(figure.facing - OUTWARD["north"]) % 360
    return nearest_edge(figure.facing) if battle.map.grid else None
