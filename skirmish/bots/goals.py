"""What a scenario's objectives ask of figures, in any game (T8).

`_goal` is the one place where bots learn of each kind of objective. All other code reads a `Goal`.
"""

from typing import Any, NamedTuple

from skirmish.bots.assignments import Assignment, area_of, places, share_out
from skirmish.engine.battle import AnyBattle
from skirmish.engine.objectives import Carry, Escape, Hold, Keep, Kill, Objective, Protect, Survive
from skirmish.engine.prizes import prizes_among
from skirmish.geometry.map import OUTWARD, Edge
from skirmish.geometry.points import Point, ahead
from skirmish.geometry.region import Region, enclosed_by
from skirmish.tabletop.figures import ROUTING, Figure


class Goal(NamedTuple):
    """What one objective asks of the side that has it."""

    objective: Objective
    side: int
    turns_left: int | None  # counting the present turn; None if no turn is set
    area: Region | None = None  # the side must be alone in this area
    exit: Edge | None = None  # the objective's figures must leave by this edge
    kills: bool = False  # the side must kill the objective's figures
    protects: bool = False  # the side must keep the objective's figures alive
    waits: bool = False  # the side wins when the turns run out
    carriers: frozenset[str | None] = frozenset()  # the ids of those that have its prizes
    is_assigned: bool = False  # whether it stands for each figure's own `Goals.assignments`

    def concerns(self, figure: Figure[Any]) -> bool:
        """Whether the goal is about a figure. One for a prize is about its carrier, of any side."""
        if self.objective.prize:
            return figure.id in self.carriers
        return self.objective.concerns(figure)

    @property
    def is_past(self) -> bool:
        """Whether the objective's turn has gone by."""
        return self.turns_left is not None and self.turns_left <= 0


def _goal(battle: AnyBattle, side: int, objective: Objective) -> Goal:
    due_turn = battle.scenario.due_turn(objective)
    turns_left = None if due_turn is None else due_turn - battle.turn + 1
    match objective:
        case Hold():
            return Goal(objective, side, turns_left, area=enclosed_by(objective.points))
        case Escape():
            return Goal(objective, side, turns_left, exit=objective.edge)
        case Kill() if objective.figure:
            return Goal(objective, side, turns_left, kills=True)
        case Protect():
            return Goal(objective, side, turns_left, protects=True, waits=not objective.score)
        case Survive():
            return Goal(objective, side, turns_left, waits=not objective.score)
        case Carry() | Keep():
            prizes = prizes_among(battle.items).values()
            carriers = frozenset(each.carrier for each in prizes if each.name == objective.prize)
            goal = Goal(objective, side, turns_left, kills=True, protects=True, carriers=carriers)
            return goal._replace(exit=None if objective.points else objective.edge)
    return Goal(objective, side, turns_left)  # any other kind asks nothing, so the bots just fight


_NOWHERE = Region([])


class Goals:
    """The goals of both sides in the present turn."""

    def __init__(self, battle: AnyBattle) -> None:
        self._battle = battle
        self.all = [
            _goal(battle, number, objective)
            for number, side in enumerate(battle.scenario.sides)
            for objective in side.objectives
        ]
        self._assignments: dict[int, dict[str, Assignment]] = {}

    def assignments(self, side: int) -> dict[str, Assignment]:
        """Where prizes and scored areas need each of a side's figures, by its id."""
        if side not in self._assignments:
            army = [it for it in self._battle.armies[side].values() if ROUTING not in it.marks]
            army = army if (wanted := self._places(side)) else []
            deliveries = {it.id: area_of(to.objective) for it in army if (to := self._delivery(it))}
            free = [
                each
                for each in army
                if not (each.id in deliveries or self.escape(each) or self.is_guarded(each))
            ]
            self._assignments[side] = share_out(self._battle, free, wanted) | deliveries
        return self._assignments[side]

    def _places(self, side: int) -> list[Assignment]:
        """The places that a side's figures are shared among. Plain objectives have none."""
        goals = [goal for goal in self.all if not goal.is_past]
        if any(goal.objective.prize or (goal.area and goal.objective.score) for goal in goals):
            return places(self._battle, side, [goal.objective for goal in goals])
        return []

    def _delivery(self, figure: Figure[Any]) -> Goal | None:
        """The goal whose area wants the prize that a figure carries."""
        goals = (it for it in self.of(figure.side) if it.objective.prize and it.objective.points)
        return next((goal for goal in goals if goal.concerns(figure)), None)

    def of(self, side: int) -> list[Goal]:
        return [goal for goal in self.all if goal.side == side]

    @property
    def set_the_pace(self) -> bool:
        """Whether a goal has a turn or a place, so that an army cannot take its time."""
        return any(goal.turns_left or goal.area or goal.exit for goal in self.all)

    def is_vital(self, figure: Figure[Any]) -> bool:
        """Whether a figure's side must keep it alive, or the other side wins by killing it."""
        return any(
            (goal.protects if goal.side == figure.side else goal.kills) and goal.concerns(figure)
            for goal in self.all
        )

    def is_guarded(self, figure: Figure[Any]) -> bool:
        """Whether a figure is vital, has friends to fight for it, and has no prize to deliver."""
        army = self._battle.armies[figure.side].values()
        return self.is_vital(figure) and not (
            all(map(self.is_vital, army)) or self._delivery(figure)
        )

    def needs_escort(self, figure: Figure[Any]) -> bool:
        """Whether a figure is vital, or is one of the few that its side must get away."""
        goal = self.escape(figure)
        return self.is_vital(figure) or bool(goal and goal.objective.figure)

    def escape(self, figure: Figure[Any]) -> Goal | None:
        """The goal that a figure would serve by leaving the table."""
        exits = (goal for goal in self.of(figure.side) if goal.exit)
        return next((goal for goal in exits if goal.concerns(figure)), None)

    def areas(self, side: int) -> list[Goal]:
        """The goals of holding an area that can still be won, with this side's own first.

        On an open table, one goal stands for all the places that figures are assigned to.
        """
        if self._battle.has_house_rules and not self._battle.map.grid and self._places(side):
            return [Goal(Hold(), side, None, _NOWHERE, is_assigned=True)]
        goals = self.of(side) + self.of(1 - side)
        return [goal for goal in goals if goal.area and not goal.is_past]

    def turns_to_wait(self, side: int) -> int | None:
        """The turns that a side must last to win, or None if it cannot win by waiting."""
        waits = [goal for goal in self.of(side) if goal.waits and not goal.is_past]
        return min((goal.turns_left for goal in waits if goal.turns_left), default=None)

    def must_wipe_out(self, side: int) -> bool:
        """Whether a side's enemy wins by having any figure left, and nothing easier stops it."""
        return (
            not self.of(side)
            and not self.must_chase(side)
            and any(goal.waits and not goal.protects for goal in self.of(1 - side))
        )

    def can_be_met(self, escape: Goal) -> bool:
        """Whether enough figures are left for a goal of escaping."""
        left = (*self._battle.survivors(escape.side), *self._battle.reserve(escape.side))
        needed = 1 if escape.objective.prize else escape.objective.count
        return sum(map(escape.concerns, left)) >= needed

    def must_chase(self, side: int) -> bool:
        """Whether a side's enemy wins by leaving the table."""
        return any(goal.exit for goal in self.of(1 - side))

    def enemies_for(self, goal: Goal, figure: Figure[Any]) -> list[Figure[Any]]:
        """The enemies of a figure that a goal is about: those in its area, or those to kill."""
        enemies = self._battle.armies[1 - figure.side].values()
        if goal.is_assigned:
            assigned = self.assignments(figure.side).get(figure.id)
            return [assigned.enemy] if assigned and assigned.enemy else []
        if goal.area:
            return [enemy for enemy in enemies if goal.area.contains(enemy.at)]
        return [enemy for enemy in enemies if goal.kills and goal.concerns(enemy)]

    def destination(self, goal: Goal, figure: Figure[Any]) -> Point:
        """Where a goal sends a figure on an open table, which may be where it stands."""
        if goal.is_assigned:
            assigned = self.assignments(figure.side).get(figure.id)
            return assigned.destination(figure) if assigned else figure.at
        if goal.exit:
            depth = self._battle.map.depth(figure.at, goal.exit) - figure.radius
            return ahead(figure.at, OUTWARD[goal.exit], depth)
        if not goal.objective.prize and (enemies := self.enemies_for(goal, figure)):
            return min(enemies, key=figure.gap).at
        if goal.area and not goal.area.contains(figure.at):
            inside = goal.area.shape.representative_point()
            return (inside.x, inside.y)
        return figure.at

    def first_for(self, figure: Figure[Any]) -> Goal | None:
        """The first of its side's goals that gives a figure somewhere to be."""
        for goal in self.of(figure.side):
            if goal.objective.prize:
                if goal.concerns(figure):
                    return goal
            elif goal.kills:
                return goal if self.enemies_for(goal, figure) else None
            elif (goal.area or goal.exit or goal.protects) and goal.concerns(figure):
                return goal
        return None
