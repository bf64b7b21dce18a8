"""The prompt to move figures on an open table, singly or in groups."""

import math
from abc import abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random
from typing import Any, cast

from skirmish.engine.answers import Answer, Done, Move, Order
from skirmish.engine.battle import AnyBattle
from skirmish.engine.display import Button, Drag, Offer, Preview
from skirmish.engine.prompts import Moving
from skirmish.errors import Refusal
from skirmish.geometry.base_index import BaseIndex, linked_to
from skirmish.geometry.bases import Footprint
from skirmish.geometry.points import Polyline, ahead, inches
from skirmish.geometry.routing.mover import Mover, Pace
from skirmish.geometry.routing.pathfinder import Pathfinder
from skirmish.rules.common.doors import doors_opened_by, with_door_tip
from skirmish.rules.common.drags import DragInterpreter
from skirmish.rules.common.move_planner import BlockedCharge, MovePlanner, PlannedMove
from skirmish.rules.common.prizes import checked_drop, drop_offers, with_prize_tip
from skirmish.tabletop.figures import Figure
from skirmish.text import counted

Links = Sequence[tuple[str, str]]  # the pairs of a group's figures that are close enough


class OpenMoving(Moving[list[PlannedMove]]):
    """Asks a side to move figures on an open table. A game says who may move, and at what pace.

    A `Move` is checked into one `PlannedMove` for each figure, and `Done` into none.
    """

    title = "Your move"
    cohesion: float | None = None  # the widest gap in a group, if groups must hold together

    def __init__(self, battle: AnyBattle, side: int) -> None:
        super().__init__(battle, side)
        # A drag or a bot tries many orders on the same figures, so this work is kept.
        self._last_checked: tuple[Move, list[PlannedMove]] | None = None
        self._cohesive_group: set[str] = set()
        self._pathfinders: dict[str, Pathfinder] = {}

    @abstractmethod
    def pace(self, figure: Figure[Any]) -> Pace: ...

    def plan(self, orders: Sequence[Order]) -> list[PlannedMove]:
        """Work out the routes. A group's members do not block one another."""
        return self._planner([order.figure for order in orders]).plan(orders)

    def _planner(self, members: Collection[str]) -> MovePlanner:
        return MovePlanner(self.battle, members, self.pace, self._pathfinders, self.check_charge)

    def check_charge(self, plan: PlannedMove, earlier: Sequence[PlannedMove]) -> None:
        """Refuse a charge that the game forbids, given its group's `earlier` charges."""

    def check_move(self, plan: PlannedMove) -> None:
        """Refuse a move that the table allows but the game does not."""
        if plan.order.attack:
            raise Refusal(f"{plan.figure.label} cannot attack on the move")

    def explain(self, plans: Sequence[PlannedMove], preview: Preview) -> Preview:
        """Add odds and targets to the preview of a legal move. The held figure's plan is first."""
        return preview

    def button(self) -> Button:
        waiting = len(self.movable())
        verb = "has" if waiting == 1 else "have"
        return Button(self.holding(), f"{counted(waiting, 'figure')} {verb} not moved")

    def offers(self) -> Sequence[Offer]:
        return drop_offers(self)

    def check(self, answer: Answer) -> list[PlannedMove]:
        if self._last_checked and self._last_checked[0] == answer:
            return self._last_checked[1]
        if isinstance(answer, Done):
            return []
        if not isinstance(answer, Move) or not answer.orders:
            if dropping := checked_drop(self, answer):
                return cast(list[PlannedMove], dropping)
            raise Refusal("Move a figure, or hold the rest")
        plans = self._checked_plans(answer)
        if len(plans) > 1 and (strays := self._cohesion_after(plans)[1]):
            raise Refusal(self._describe_stray(strays, "would be"))
        self._last_checked = (answer, plans)
        return plans

    def paths(self, move: Move) -> dict[str, Polyline]:
        return _paths(self.check(move))

    def _checked_plans(self, move: Move) -> list[PlannedMove]:
        members = [order.figure for order in move.orders]
        self._check_members(members)
        plans = self.plan(move.orders)
        for plan in plans:
            self.check_move(plan)
        if not any(p.cost or p.order.attack or doors_opened_by(self.battle, p) for p in plans):
            raise Refusal(f"{plans[0].figure.label} would get nowhere")
        return plans

    def _check_members(self, members: Sequence[str]) -> None:
        for figure_id in members:
            if problem := self.why_not(self.battle.own(self.side, figure_id).id):
                raise Refusal(problem)
        if len(group := set(members)) < len(members):
            raise Refusal("A figure can have only one order")
        if len(group) > 1 and self.cohesion is not None and group != self._cohesive_group:
            if strays := _strays(members, self.links(members)):
                raise Refusal(self._describe_stray(strays, "is"))
            self._cohesive_group = group

    def links(self, figures: Sequence[str]) -> Links:
        bases, gap = self.battle.bases, self.cohesion
        return [] if gap is None else bases.links(dict.fromkeys(figures), gap)

    def _cohesion_after(self, plans: Sequence[PlannedMove]) -> tuple[Links, list[str]]:
        """The links that a group would have after its move, and the members that would stray."""
        if self.cohesion is None or len(plans) == 1:
            return [], []
        members, ends = [plan.figure.id for plan in plans], BaseIndex()
        for plan in plans:
            ends.put(plan.figure.id, Footprint(plan.figure.base, plan.end))
        links = ends.links(dict.fromkeys(members), self.cohesion)
        return links, _strays(members, links)

    def _describe_stray(self, strays: Sequence[str], verb: str) -> str:
        label = self.battle.figures[strays[0]].label
        return f"{label} {verb} more than {inches(self.cohesion or 0)} from the group"

    def reach(self, figure: str) -> tuple[Polyline, ...]:
        return self.reach_among((figure,))

    def reach_among(self, figures: Sequence[str]) -> tuple[Polyline, ...]:
        from skirmish.geometry.routing.reach import reach  # slow to load, and only for the window

        battle, held = self.battle, figures[0]
        pace = self.pace(battle.figures[held])
        return reach(Mover(battle.terrain, battle.bases, battle.bases[held], pace, figures))

    def interpret(self, drag: Drag) -> Preview:
        """The preview of the first legal move that a drag could mean, or else of the likeliest."""
        failure = None
        try:
            self._check_members(drag.figures)
            for move in DragInterpreter(self, self.pace, self._planner, drag).candidates():
                preview = self._preview_of(move, drag)
                if preview.answer:
                    return preview
                failure = failure or preview
        except Refusal as refusal:
            return _refused_preview(refusal, {drag.figures[0]: (drag.to,)})
        return failure or Preview(None)

    def _preview_of(self, move: Move, drag: Drag) -> Preview:
        try:
            plans = self._checked_plans(move)
        except Refusal as refusal:
            return _refused_preview(refusal, {})
        links, strays = self._cohesion_after(plans)
        own = next(plan for plan in plans if plan.figure.id == drag.figures[0])
        label = f"{inches(own.cost)} of {inches(self.pace(own.figure).allowance)}"
        if self._is_held_back(own, drag):
            label += ", held back by the group"
        preview = Preview(move, _paths(plans), label, links=tuple(links), strays=tuple(strays))
        if strays:
            return replace(preview, answer=None, problem=self._describe_stray(strays, "would be"))
        self._last_checked = (move, plans)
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
        plans, held = self.check(preview.answer), drag.figures[0]
        preview = self.explain(sorted(plans, key=lambda plan: plan.figure.id != held), preview)
        for plan in plans if self.battle.scenario.prizes else ():
            preview = with_prize_tip(self.battle, plan.figure.changed(at=plan.end), preview)
        return with_door_tip(self.battle, plans, preview)

    def random_answer(self, random: Random) -> Answer:
        movable = self.movable()
        for _ in range(8 if movable and random.random() > 0.03 else 0):
            if answer := self.interpret(self._random_drag(random, movable)).answer:
                return answer
        return Done()

    def _random_drag(self, random: Random, movable: list[str]) -> Drag:
        """A drag of a random kind: a group's, an attack on the move, a charge or a plain move."""
        figure = self.battle.figures[random.choice(movable)]
        allowance = self.pace(figure).allowance
        enemies = sorted(self.battle.armies[1 - self.side].values(), key=figure.gap)[:3]
        enemy = random.choice(enemies) if enemies else figure
        spot = ahead(figure.at, random.uniform(-4, 4), random.uniform(0, allowance))
        waypoint = ahead(figure.at, random.uniform(-4, 4), random.uniform(0, allowance))
        roll = random.random()
        if roll < 0.2:
            joined = linked_to(figure.id, self.links(movable)) - {figure.id}
            others = [each for each in movable if each in joined]
            return Drag((figure.id, *others), random.choice([enemy.at, spot]))
        if roll < 0.6 and self.may_attack_on_the_way(figure.id):
            via = random.choice([(), (enemy.at,), (waypoint,)])
            return Drag((figure.id,), spot, via, enemy.id, len(via))
        if roll < 0.55:
            return Drag((figure.id,), enemy.at)
        return Drag((figure.id,), spot, (waypoint,) if roll > 0.9 else ())


def _strays(members: Sequence[str], links: Links) -> list[str]:
    """The members of a group that are outside its largest chain of links."""
    left, largest = list(members), set[str]()
    while len(left) > len(largest):
        joined = linked_to(left[0], links)
        largest = max(largest, joined, key=len)
        left = [each for each in left if each not in joined]
    return [each for each in members if each not in largest]


def _paths(plans: Sequence[PlannedMove]) -> dict[str, Polyline]:
    return {plan.figure.id: plan.path() for plan in plans}


def _refused_preview(refusal: Refusal, paths: dict[str, Polyline]) -> Preview:
    """The preview of an illegal move. A blocked charge shows its own path, and its blocker."""
    if isinstance(refusal, BlockedCharge):
        paths = {refusal.charger: refusal.path}
        return Preview(None, paths, problem=str(refusal), blocker=refusal.blocker)
    return Preview(None, paths, problem=str(refusal))
