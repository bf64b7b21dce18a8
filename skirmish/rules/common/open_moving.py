"""The prompt to move figures on an open table, singly or in groups."""

import math
from abc import abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from skirmish.engine.answers import Answer, Done, Move, Order
from skirmish.engine.battle import AnyBattle
from skirmish.engine.display import Button, Drag, Preview
from skirmish.engine.prompts import Moving
from skirmish.errors import Refusal
from skirmish.geometry.base_index import BaseIndex, chain
from skirmish.geometry.bases import Footprint
from skirmish.geometry.points import Polyline, ahead, inches
from skirmish.geometry.routing.mover import Mover, Pace
from skirmish.geometry.routing.pathfinder import Pathfinder
from skirmish.rules.common.gestures import Gesture
from skirmish.rules.common.move_planner import BlockedCharge, MovePlanner, PlannedMove
from skirmish.tabletop.figures import Figure
from skirmish.text import counted


class OpenMoving(Moving[list[PlannedMove]]):
    """A game says who may move and at what pace. `Done` is checked as no walks."""

    title = "Your move"
    cohesion: float | None = None  # the widest gap in a group, if groups must hold together

    def __init__(self, battle: AnyBattle, side: int) -> None:
        super().__init__(battle, side)
        self._last: tuple[Move, list[PlannedMove]] | None = None
        self._group: set[str] = set()  # the last that was found to hold together
        # A drag or a bot tries order after order on a figure, whose pathfinder learns from each.
        self._finders: dict[str, Pathfinder] = {}

    @abstractmethod
    def pace(self, figure: Figure[Any]) -> Pace: ...

    def plan(self, orders: Sequence[Order]) -> list[PlannedMove]:
        """Work out the routes. A group's members do not block one another."""
        return self._party([order.figure for order in orders]).plan(orders)

    def _party(self, members: Collection[str]) -> MovePlanner:
        return MovePlanner(self.battle, members, self.pace, self._finders, self.check_charge)

    def check_charge(self, walk: PlannedMove, earlier: Sequence[PlannedMove]) -> None:
        """Refuse a charge that the game forbids, given its group's `earlier` charges."""

    def check_move(self, walk: PlannedMove) -> None:
        """Refuse a walk that the table allows but the game does not."""
        if walk.order.attack:
            raise Refusal(f"{walk.figure.label} cannot attack on the move")

    def explain(self, walks: Sequence[PlannedMove], preview: Preview) -> Preview:
        """Add odds and targets to the preview of a legal move. The held figure comes first."""
        return preview

    def button(self) -> Button:
        waiting = len(self.movable())
        verb = "has" if waiting == 1 else "have"
        return Button(self.holding(), f"{counted(waiting, 'figure')} {verb} not moved")

    def check(self, answer: Answer) -> list[PlannedMove]:
        # A bot or a preview has often just tried the same move.
        if self._last and self._last[0] is answer:
            return self._last[1]
        if isinstance(answer, Done):
            return []
        if not isinstance(answer, Move) or not answer.orders:
            raise Refusal("Move a figure, or hold the rest")
        walks = self._plan(answer)
        if len(walks) > 1 and (strays := self._cohesion_after(walks)[1]):
            raise Refusal(self._adrift(strays, "would be"))
        self._last = (answer, walks)
        return walks

    def paths(self, move: Move) -> dict[str, Polyline]:
        return _paths(self.check(move))

    def _plan(self, move: Move) -> list[PlannedMove]:
        members = [order.figure for order in move.orders]
        self._check_party(members)
        walks = self.plan(move.orders)
        idle = True
        for walk in walks:
            self.check_move(walk)
            idle = idle and not (walk.cost or walk.order.attack)
        if idle:
            raise Refusal(f"{walks[0].figure.label} would get nowhere")
        return walks

    def _check_party(self, members: Sequence[str]) -> None:
        for name in members:
            if problem := self.why_not(self.battle.own(self.side, name).id):
                raise Refusal(problem)
        if len(members) > 1:
            if len(group := set(members)) < len(members):
                raise Refusal("A figure can have only one order")
            if group != self._group and (strays := self._strays(members, self.links(members))):
                raise Refusal(self._adrift(strays, "is"))
            self._group = group

    def links(self, figures: Sequence[str]) -> Sequence[tuple[str, str]]:
        return self._links(self.battle.bases, figures)

    def _links(self, bases: BaseIndex, figures: Sequence[str]) -> list[tuple[str, str]]:
        return [] if self.cohesion is None else bases.links(dict.fromkeys(figures), self.cohesion)

    def _strays(self, members: Sequence[str], links: Sequence[tuple[str, str]]) -> list[str]:
        """Those outside the largest chain."""
        if self.cohesion is None:
            return []
        left, largest = list(members), set[str]()
        while len(left) > len(largest):
            joined = chain(left[0], links)
            largest = max(largest, joined, key=len)
            left = [name for name in left if name not in joined]
        return [name for name in members if name not in largest]

    def _cohesion_after(
        self, walks: Sequence[PlannedMove]
    ) -> tuple[list[tuple[str, str]], list[str]]:
        if self.cohesion is None or len(walks) == 1:
            return [], []
        members = [walk.figure.id for walk in walks]
        ends = BaseIndex()
        for walk in walks:
            ends.put(walk.figure.id, Footprint(walk.figure.base, walk.end))
        links = self._links(ends, members)
        return links, self._strays(members, links)

    def _adrift(self, strays: Sequence[str], verb: str) -> str:
        label = self.battle.figures[strays[0]].label
        return f"{label} {verb} more than {inches(self.cohesion or 0)} from the group"

    def reach(self, figure: str) -> tuple[Polyline, ...]:
        return self.reach_among((figure,))

    def reach_among(self, figures: Sequence[str]) -> tuple[Polyline, ...]:
        from skirmish.geometry.routing.reach import (
            reach,  # only the window needs it, and it is slow to load
        )

        battle, held = self.battle, figures[0]
        pace = self.pace(battle.figures[held])
        return reach(Mover(battle.terrain, battle.bases, battle.bases[held], pace, figures))

    def interpret(self, drag: Drag) -> Preview:
        """The first legal reading of a drag, or else the first that has a reason to give."""
        failure = None
        try:
            self._check_party(drag.figures)
            for move in Gesture(self, self.pace, self._party, drag).readings():
                preview = self._sketch(move, drag)
                if preview.answer:
                    return preview
                failure = failure or preview
        except Refusal as refusal:
            return _refused(refusal, {drag.figures[0]: (drag.to,)})
        return failure or Preview(None)

    def _sketch(self, move: Move, drag: Drag) -> Preview:
        try:
            walks = self._plan(move)
        except Refusal as refusal:
            return _refused(refusal, {})
        links, strays = self._cohesion_after(walks)
        own = next(walk for walk in walks if walk.figure.id == drag.figures[0])
        label = f"{inches(own.cost)} of {inches(self.pace(own.figure).allowance)}"
        if self._is_held_back(own, drag):
            label += ", held back by the group"
        preview = Preview(move, _paths(walks), label, links=tuple(links), strays=tuple(strays))
        if strays:
            return replace(preview, answer=None, problem=self._adrift(strays, "would be"))
        self._last = (move, walks)
        return preview

    def _is_held_back(self, own: PlannedMove, drag: Drag) -> bool:
        """Whether a group's held figure is sent short of the pointer with inches to spare."""
        goal = own.order.stops[-1]
        if len(drag.figures) == 1 or isinstance(goal, str):
            return False
        spare = self.pace(own.figure).allowance - own.cost
        return min(spare, math.dist(goal, drag.to)) > own.figure.radius

    def preview(self, drag: Drag) -> Preview:
        preview = self.interpret(drag)
        if preview.answer is None:
            return preview
        walks = sorted(
            self.check(preview.answer), key=lambda walk: walk.figure.id != drag.figures[0]
        )
        return self.explain(walks, preview)

    def random_answer(self, random: Random) -> Answer:
        movable = self.movable()
        for _ in range(8 if movable and random.random() > 0.03 else 0):
            if answer := self.interpret(self._random_drag(random, movable)).answer:
                return answer
        return Done()

    def _random_drag(self, random: Random, movable: list[str]) -> Drag:
        figure = self.battle.figures[random.choice(movable)]
        allowance = self.pace(figure).allowance
        enemies = sorted(self.battle.armies[1 - self.side].values(), key=figure.gap)[:3]
        enemy = random.choice(enemies) if enemies else figure
        spots = [
            ahead(figure.at, random.uniform(-4, 4), random.uniform(0, allowance)) for _ in "ab"
        ]
        roll = random.random()
        if roll < 0.2:
            joined = chain(figure.id, self.links(movable))
            others = [name for name in movable if name in joined and name != figure.id]
            return Drag((figure.id, *others), random.choice([enemy.at, spots[0]]))
        if roll < 0.6 and self.may_attack_on_the_way(figure.id):
            via = random.choice([(), (enemy.at,), (spots[1],)])
            return Drag((figure.id,), spots[0], via, enemy.id, len(via))
        if roll < 0.55:
            return Drag((figure.id,), enemy.at)
        return Drag((figure.id,), spots[0], (spots[1],) if roll > 0.9 else ())


def _paths(walks: Sequence[PlannedMove]) -> dict[str, Polyline]:
    return {walk.figure.id: walk.path() for walk in walks}


def _refused(refusal: Refusal, paths: dict[str, Polyline]) -> Preview:
    """The preview of an illegal move. A blocked charge shows its own path, and its blocker."""
    if isinstance(refusal, BlockedCharge):
        paths = {refusal.charger: refusal.path}
        return Preview(None, paths, problem=str(refusal), blocker=refusal.blocker)
    return Preview(None, paths, problem=str(refusal))
