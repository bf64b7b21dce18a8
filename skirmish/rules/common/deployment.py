"""Rearranging the proposed formation before the first turn (T7)."""

from dataclasses import replace
from random import Random
from typing import Any

from skirmish.engine.answers import Answer, Done, Move, Order
from skirmish.engine.battle import AnyBattle
from skirmish.engine.display import Button, Drag, Preview
from skirmish.engine.prompts import Moving, Step, ask
from skirmish.engine.setup import zone_of
from skirmish.errors import Refusal
from skirmish.geometry.points import Point, Polyline, ahead, bearing
from skirmish.tabletop.events import Report, Travel
from skirmish.tabletop.figures import Figure
from skirmish.tabletop.placing import check_group


def deployment(battle: AnyBattle) -> Step[None]:
    """Let each side that has no fixed places rearrange its figures."""
    if not battle.journal:
        names = f"{battle.side_name(0)} against {battle.side_name(1)}"
        battle.emit(Report("The armies take the field", names, rule="T7"))
    for side in range(battle.acting, 2):
        battle.acting = side
        if battle.scenario.sides[side].places:
            continue
        while placed := (yield from ask(Deploy(battle, side))):
            moves = tuple(Travel(new.id, (battle.figures[new.id].at, new.at)) for new in placed)
            for figure in placed:
                battle.put(figure)
            who = placed[0].label if len(placed) == 1 else f"A group of {len(placed)}"
            ids = tuple(figure.id for figure in placed)
            battle.emit(Report(f"{who} takes position", "", side, "T7", ids, moves=moves))


class Deploy(Moving[list[Figure[Any]]]):
    """Asks a side to move figures within its zone. A move is checked into the moved figures."""

    title = "Deploy your army"

    def __init__(self, battle: AnyBattle, side: int) -> None:
        super().__init__(battle, side)
        self.zone = zone_of(battle.game, battle.scenario, battle.scenario.sides[side])

    def button(self) -> Button:
        return Button("Ready", "or drag figures in the zone")

    def why_not(self, figure: str) -> str:
        return ""

    def reach(self, figure: str) -> tuple[Polyline, ...]:
        return (self.zone.corners,)

    def check(self, answer: Answer) -> list[Figure[Any]]:
        if isinstance(answer, Done):
            return []
        if not isinstance(answer, Move) or not answer.orders:
            raise Refusal("Place a figure, or say that you are ready")
        placed = {order.figure: self._placed(order) for order in answer.orders}
        check_group(self.battle, placed.values())
        for figure in placed.values():
            if not self.zone.holds(figure.at, figure.radius):
                raise Refusal(f"{figure.label} must stay wholly inside the deployment zone")
        return list(placed.values())

    def _placed(self, order: Order) -> Figure[Any]:
        figure = self.battle.own(self.side, order.figure)
        stop = order.stops[-1] if order.stops else figure.at
        if isinstance(stop, str) or order.attack:
            raise Refusal("Nobody can attack before the first turn")
        return figure.changed(at=self.battle.map.nearest_place(stop, figure.radius))

    def preview(self, drag: Drag) -> Preview:
        figures = [self.battle.figures[name] for name in drag.figures]
        if len(figures) == 1:
            drag = replace(drag, to=self._snapped_to_contact(figures[0], drag.to))
        orders = [Order(each.id, (drag.place_of(each.at, figures[0].at),)) for each in figures]
        paths = {order.figure: (self._placed(order).at,) for order in orders}
        move = Move(tuple(orders))
        try:
            self.check(move)
        except Refusal as refusal:
            return Preview(None, paths, problem=str(refusal))
        return Preview(move, paths)

    def _snapped_to_contact(self, figure: Figure[Any], at: Point) -> Point:
        """The spot, or one in contact if a base there would overlap exactly one other."""
        under = self.battle.bases.under(at, figure.radius, ignoring=(figure.id,))
        if len(under) != 1 or self.battle.map.grid:
            return at
        return ahead(under[0].at, bearing(under[0].at, at), under[0].radius + figure.radius)

    def random_answer(self, random: Random) -> Answer:
        if random.random() < 0.25 or not self.movable():
            return Done()
        xs, ys = zip(*self.zone.corners, strict=True)
        spot = (random.uniform(min(xs), max(xs)), random.uniform(min(ys), max(ys)))
        return self.preview(Drag((random.choice(self.movable()),), spot)).answer or Done()
