"""Making a position of a battle into the start of a new scenario."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from skirmish.engine.scenario import Condition, Scenario, Side
from skirmish.errors import Refusal
from skirmish.geometry.map import Edge, nearest_edge
from skirmish.tabletop.armies import Entry
from skirmish.tabletop.figures import ATTACKED, MOVED, Figure, Profile


def as_scenario(scenario: Scenario, figures: Collection[Figure[Any]], name: str) -> Scenario:
    """A scenario in which the figures begin with their present places, wounds and marks."""
    placed = [
        _placed(side, [each for each in figures if each.side == number], scenario.map.grid)
        for number, side in enumerate(scenario.sides)
    ]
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


def _placed(side: Side, figures: list[Figure[Any]], grid: bool) -> Side:
    if not figures:
        raise Refusal(f"{side.army.name} has no figure left to set up")
    alike: dict[Profile, list[Figure[Any]]] = {}
    for figure in figures:
        alike.setdefault(figure.profile, []).append(figure)
    army = replace(side.army, entries=tuple(Entry(each, len(alike[each])) for each in alike))
    in_order = [figure for each in alike.values() for figure in each]
    conditions = [
        _condition(figure, label, side.edge if grid else None)
        for figure, label in zip(in_order, army.labels, strict=True)
    ]
    return replace(
        side,
        army=army,
        places=tuple(figure.at for figure in in_order),
        conditions=tuple(each for each in conditions if each != Condition(each.figure)),
    )


def _condition(figure: Figure[Any], label: str, home: Edge | None) -> Condition:
    """A figure's state. Its facing is kept only on a grid, and if its back is not to `home`."""
    turned = home and nearest_edge(figure.facing + math.pi) != home
    return Condition(
        label,
        figure.wounds if figure.wounds < figure.max_wounds else None,
        tuple(sorted(figure.marks - {MOVED, ATTACKED})),
        nearest_edge(figure.facing) if turned else None,
    )
