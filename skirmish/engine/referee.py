"""What a referee may do, outside the rules. A change that is refused changes nothing."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import count
from random import Random
from typing import Any

from skirmish.engine.answers import Refusal
from skirmish.engine.battle import AnyBattle
from skirmish.engine.display import counted
from skirmish.engine.events import JournalLine, Report, Rolled, Travel
from skirmish.engine.scenario import MAX_FIGURES, Condition, Entry, Profile, Scenario, Side
from skirmish.engine.setup import placement_problem
from skirmish.engine.state import ATTACKED, MOVED, Figure
from skirmish.geometry.map import EDGES, OPPOSITE, OUTWARD, Edge, middle, square_at
from skirmish.geometry.points import Point, inches

MOST_DICE = 30
MOST_FACES = 100


@dataclass(frozen=True, slots=True)
class Place:
    """Set a figure down anywhere that it fits."""

    figure: str
    at: Point

    def apply(self, battle: AnyBattle) -> None:
        before = battle.figure(self.figure)
        figure = battle.put(set_down(battle, before, self.at))
        detail = inches(math.dist(before.at, figure.at))
        _tell(battle, "moves", figure, detail, Travel(figure.id, (before.at, figure.at)))


@dataclass(frozen=True, slots=True)
class Turn:
    figure: str
    facing: float  # radians clockwise from east; on a grid, the nearest of the four ways

    def apply(self, battle: AnyBattle) -> None:
        figure = battle.figure(self.figure)
        if not math.isfinite(self.facing):
            raise Refusal(f"{figure.label} cannot face that way")
        nearest = _edge_ahead(self.facing)
        facing = OUTWARD[nearest] if battle.map.grid else math.remainder(self.facing, math.tau)
        _tell(battle, "turns", battle.put(figure.changed(facing=facing)), f"toward the {nearest}")


@dataclass(frozen=True, slots=True)
class Add:
    """Field a new figure, of any profile of this game."""

    side: int
    profile: Profile
    at: Point

    def apply(self, battle: AnyBattle) -> None:
        _tell(battle, "adds", battle.put(self.figure(battle)), f"to {battle.army_name(self.side)}")

    def figure(self, battle: AnyBattle) -> Figure[Any]:
        """The figure as it would stand, for a preview."""
        game, profile = battle.game, self.profile
        if self.side not in (0, 1):
            raise Refusal("A figure must join one of the two sides")
        if not isinstance(profile, game.profile_type):
            raise Refusal(f"{profile.name} is not a figure of {game.title}")
        if len(battle.armies[self.side]) >= MAX_FIGURES:
            raise Refusal(f"A side can have at most {MAX_FIGURES} figures")
        # A name is never used twice, so the log and the report can tell every figure apart.
        known = {
            name: each for line in battle.journal for name, each in line.changes.items() if each
        } | battle.figures
        ids = (f"{'ab'[self.side]}{number}" for number in count(1))
        friends = [each for each in known.values() if each.side == self.side]
        namesakes = sum(each.profile.name == profile.name for each in friends)
        wounds = game.wounds(profile)
        figure = Figure(
            id=next(name for name in ids if name not in known),
            side=self.side,
            label=f"{profile.name} {namesakes + 1}" if namesakes else profile.name,
            profile=profile,
            cost=game.cost(profile, battle.scenario.prices),
            radius=0.5 if game.grid else profile.base / 2,
            max_wounds=wounds,
            wounds=wounds,
            at=self.at,
            facing=OUTWARD[OPPOSITE[battle.scenario.sides[self.side].edge]],
        )
        return set_down(battle, figure, self.at)


@dataclass(frozen=True, slots=True)
class Remove:
    """Take a figure off, as a loss or as if it had never been fielded."""

    figure: str
    loss: bool = True

    def apply(self, battle: AnyBattle) -> None:
        figure = battle.figure(self.figure)
        battle.remove(figure, "slain" if self.loss else None)
        _tell(battle, "removes", figure, "as a loss" if self.loss else "not counted as a loss")


@dataclass(frozen=True, slots=True)
class SetWounds:
    figure: str
    wounds: int  # those it has left

    def apply(self, battle: AnyBattle) -> None:
        figure = battle.figure(self.figure)
        if self.wounds < 1:
            raise Refusal(f"{figure.label} must keep a wound; remove it instead")
        if self.wounds > figure.max_wounds:
            raise Refusal(f"{figure.label} has only {counted(figure.max_wounds, 'wound')} in all")
        battle.put(figure.changed(wounds=self.wounds))
        detail = f"{self.wounds} of {figure.max_wounds} left, from {figure.wounds}"
        _tell(battle, "changes the wounds of", figure, detail)


@dataclass(frozen=True, slots=True)
class SetMark:
    """Give or take away one of the game's `marks`."""

    figure: str
    mark: str
    on: bool = True

    def apply(self, battle: AnyBattle) -> None:
        figure, titles = battle.figure(self.figure), battle.game.marks
        if self.mark not in titles:
            raise Refusal(f"{battle.game.title} has no mark {self.mark!r}")
        marks = figure.marks | {self.mark} if self.on else figure.marks - {self.mark}
        battle.put(figure.changed(marks=marks))
        _tell(battle, "marks" if self.on else "clears a mark from", figure, titles[self.mark])


@dataclass(frozen=True, slots=True)
class LooseDice:
    """Dice for a house rule. They only go in the log, so they need no new checkpoint."""

    count: int = 1
    faces: int = 6
    seed: int = 0

    def apply(self, battle: AnyBattle) -> None:
        if not (1 <= self.count <= MOST_DICE and 2 <= self.faces <= MOST_FACES):
            raise Refusal(f"Roll 1 to {MOST_DICE} dice, of 2 to {MOST_FACES} faces")
        random = Random(f"loose {self.seed} {len(battle.journal)}")
        dice = tuple(1 + int(random.random() * self.faces) for _ in range(self.count))
        detail = " + ".join(map(str, dice)) + (f" = {sum(dice)}" if self.count > 1 else "")
        title = f"The referee rolls {self.count}d{self.faces}"
        report = Report(title, detail, rolls=(Rolled("loose", battle.acting, dice),))
        battle.journal.append(JournalLine(battle.turn, battle.phase, report, {}))


Change = Place | Turn | Add | Remove | SetWounds | SetMark | LooseDice


def set_down(battle: AnyBattle, figure: Figure[Any], at: Point) -> Figure[Any]:
    """The figure on that spot, or a `Refusal` if it does not fit there. Changes nothing."""
    if not all(map(math.isfinite, at)):
        raise Refusal(f"{figure.label} would not be wholly on the table")
    at = middle(square_at(at)) if battle.map.grid else at
    under = [disc.name for disc in battle.bases.under(at, figure.radius)]
    labels = [battle.figures[name].label for name in under if name != figure.id]
    if problem := placement_problem(battle.terrain, at, figure.radius, labels):
        raise Refusal(f"{figure.label} {problem}")
    return figure.changed(at=at)


def _edge_ahead(facing: float) -> Edge:
    return max(EDGES, key=lambda edge: math.cos(OUTWARD[edge] - facing))


def _tell(battle: AnyBattle, verb: str, figure: Figure[Any], detail: str, *moves: Travel) -> None:
    title = f"The referee {verb} {figure.label}"
    battle.emit(Report(title, detail, figure.side, figures=(figure.id,), moves=moves))


def as_scenario(scenario: Scenario, figures: Collection[Figure[Any]], name: str) -> Scenario:
    """A position as a new battle's start. The figures keep their places, wounds and marks."""
    first, second = (
        _fixed(side, [each for each in figures if each.side == number], scenario.map.grid)
        for number, side in enumerate(scenario.sides)
    )
    sides = (_still_at_stake(first, second), _still_at_stake(second, first))
    return replace(scenario, name=name, sides=sides)


def _still_at_stake(side: Side, enemy: Side) -> Side:
    """Without the objectives whose figures are gone. No more need escape than are left."""
    kept = []
    for objective in side.objectives:
        profiles = (enemy if objective.kind == "kill" else side).army.profiles
        if left := sum(objective.figure in (None, each.name) for each in profiles):
            kept.append(replace(objective, count=min(objective.count, left)))
    return replace(side, objectives=tuple(kept))


def _fixed(side: Side, figures: list[Figure[Any]], grid: bool) -> Side:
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
    """Facing counts only on a grid, where a figure begins with its back to its `home` edge."""
    turned = home and _edge_ahead(figure.facing + math.pi) != home
    return Condition(
        label,
        figure.wounds if figure.wounds < figure.max_wounds else None,
        tuple(sorted(figure.marks - {MOVED, ATTACKED})),
        _edge_ahead(figure.facing) if turned else None,
    )
