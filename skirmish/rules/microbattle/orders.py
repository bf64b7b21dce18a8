"""The prompts of movement: where each unit is to go, and which way it faces (M7, M12)."""

import math
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple, cast

from skirmish.engine.answers import Answer, Done, Move, Order, Pick
from skirmish.engine.display import Button, Drag, Offer, Preview
from skirmish.engine.prompts import Moving
from skirmish.errors import Refusal
from skirmish.geometry.grid import SquareRoute, outlines
from skirmish.geometry.map import EDGES, OUTWARD, Square, middle, nearest_edge, square_at
from skirmish.geometry.points import Point, Polyline, bearing
from skirmish.rules.common.prizes import checked_drop, drop_offers, with_prize_tip
from skirmish.rules.microbattle.battle import HALTED, INACTIVE, MicroBattle, Unit
from skirmish.rules.microbattle.battlefield import Battlefield, can_move, square_of
from skirmish.rules.microbattle.cards import attack_tip
from skirmish.rules.microbattle.die_tests import JUDGE, JUDGING_SWITCHED, judging_offer
from skirmish.rules.microbattle.odds import UNMODIFIED, attack_on, best_target, chance_to_move
from skirmish.tabletop.figures import MOVED
from skirmish.text import counted, percent

_ALL = Pick("all")
_MIN_TURN_DRAG = 0.2  # squares; a shorter drag does not say which way to face


class UnitOrder(NamedTuple):
    """A legal order for one unit, which has yet to roll for it."""

    unit_id: str
    to: Square  # its own square, if it only turns
    facing: float
    stop_asking: bool = False  # whether the rest of its group go as far as they can, unasked


def after_move(unit: Unit, route: SquareRoute, facing: float) -> Unit:
    """The unit as it is at the end of a route."""
    steps = len(route) - 1
    marks = unit.marks | {MOVED if steps else HALTED}
    return unit.changed(at=middle(route[-1]), facing=facing, marks=marks, spent=steps)


def move_to(unit: Unit, to: Square, facing: float | None = None) -> Move:
    """The answer that sends one unit to a square. With no `facing`, it faces the enemy."""
    return Move((Order(unit.id, (middle(to),), facing=facing),))


class Movement(Moving[tuple[UnitOrder, ...]]):
    """Asks a side to send units to squares that their best roll would reach, or to turn them."""

    title = "Your move"

    def __init__(self, battle: MicroBattle, side: int) -> None:
        super().__init__(battle, side)
        self.field = Battlefield(battle)

    def max_steps(self, unit: Unit) -> int:
        """The number of squares that a unit may be sent."""
        return self.field.max_steps(unit) if can_move(unit) else 0

    def routes(self, unit: Unit) -> dict[Square, SquareRoute]:
        return self.field.routes(unit, self.max_steps(unit))

    def unmoved(self) -> list[Unit]:
        """The units that have yet to roll."""
        return [unit for unit in self.battle.armies[self.side].values() if self.max_steps(unit)]

    def why_not(self, figure: str) -> str:
        unit = self.battle.figures[figure]
        return f"{unit.label} failed to activate" if INACTIVE in unit.marks else ""

    def reach(self, figure: str) -> tuple[Polyline, ...]:
        routes = self.routes(self.battle.figures[figure])
        return outlines(routes) if len(routes) > 1 else ()

    def button(self) -> Button:
        if waiting := len(self.unmoved()):
            return Button(self.holding(), f"{counted(waiting, 'unit')} can still move")
        return Button("End movement", "or drag a unit to turn it")

    def turns_to_enemy(self, units: Iterable[Unit]) -> tuple[Order, ...]:
        """Orders to face the enemy, for those of the units that do not yet."""
        return tuple(
            Order(unit.id, facing=facing)
            for unit in units
            if (facing := self.field.facing_enemy(unit, square_of(unit))) != unit.facing
        )

    def offers(self) -> Sequence[Offer]:
        turns = self.turns_to_enemy(map(self.battle.figure, self.movable()))
        face = Offer("Face the enemy", Move(turns), f"turns {counted(len(turns), 'unit')}")
        return [*([face] if turns else []), *drop_offers(self), judging_offer(self.battle)]

    def check(self, answer: Answer) -> tuple[UnitOrder, ...]:
        if isinstance(answer, Done):
            return ()
        if dropping := checked_drop(self, answer):
            return cast(tuple[UnitOrder, ...], dropping)
        return JUDGING_SWITCHED if answer == JUDGE else self._checked_orders(answer)

    def _checked_orders(self, answer: Answer) -> tuple[UnitOrder, ...]:
        if not isinstance(answer, Move) or not answer.orders:
            raise Refusal("Move a unit, or end your movement")
        if len({order.figure for order in answer.orders}) < len(answer.orders):
            raise Refusal("A unit can have only one order at a time")
        field, checked = self.field, list[UnitOrder]()
        for order in answer.orders:
            if checked:  # each is judged as if those before it had arrived
                last = self.battle.figures[checked[-1].unit_id]
                field = field.with_unit_moved(last, last.changed(at=middle(checked[-1].to)))
            checked.append(self._checked_order(field, order))
        return tuple(checked)

    def _checked_order(self, field: Battlefield, order: Order) -> UnitOrder:
        unit = self.battle.own(self.side, order.figure)
        if why := self.why_not(unit.id):
            raise Refusal(why)
        if order.attack:
            raise Refusal("Attacks come after all movement")
        stop = order.stops[-1] if order.stops else unit.at
        if isinstance(stop, str):
            stop = middle(self._square_to_attack(unit, self.battle.figure(stop)))
        if not math.isfinite(stop[0] + stop[1] + (order.facing or 0)):
            raise Refusal("A place and a facing must be numbers")
        to = square_at(stop)
        if to not in field.routes(unit, self.max_steps(unit)):
            raise Refusal(self._why_not_there(field, unit, to))
        if order.facing is None:
            return UnitOrder(unit.id, to, field.facing_enemy(unit, to))
        return UnitOrder(unit.id, to, OUTWARD[nearest_edge(order.facing)])

    def _why_not_there(self, field: Battlefield, unit: Unit, to: Square) -> str:
        steps = self.max_steps(unit)
        if not steps:
            return f"{unit.label} has had its move, and can only turn"
        if to in field.units:
            return f"{field.units[to].label} is in that square"
        if to not in field.grid.squares:
            return f"{unit.label} cannot stand there"
        if field.grid.steps(square_of(unit), to) > steps:
            return f"{unit.label} can move at most {counted(steps, 'square')}"
        return f"Units or rough ground are in the way of {unit.label}"

    def _after_route(self, unit: Unit, route: SquareRoute) -> tuple[Battlefield, Unit]:
        """The battlefield and the unit as they would be if it took a route."""
        moved = after_move(unit, route, unit.facing) if len(route) > 1 else unit
        return self.field.with_unit_moved(unit, moved), moved

    def _square_to_attack(self, unit: Unit, enemy: Unit) -> Square:
        """The square that gives a unit its best chance to damage an enemy, or else the nearest."""

        def score(route: SquareRoute) -> tuple[float, ...]:
            field, moved = self._after_route(unit, route)
            if enemy not in field.targets(moved):
                return (0, -math.dist(moved.at, enemy.at))
            arrives = self.chance_to_arrive(unit, len(route) - 1)
            return (arrives * attack_on(field, moved, enemy).damage_chance, -len(route))

        return max(self.routes(unit).values(), key=score)[-1]

    def chance_to_arrive(self, unit: Unit, steps: int) -> float:
        """The chance that a unit gets out of its square and rolls at least so many steps."""
        gets_out = UNMODIFIED.chance if steps and self.field.must_test_to_leave(unit) else 1
        return float(gets_out * chance_to_move(unit.profile, steps))

    def preview(self, drag: Drag) -> Preview:
        unit = self.battle.figures[drag.figures[0]]
        if why := self.why_not(unit.id):
            return Preview(None, problem=why)
        if len(drag.figures) > 1:
            return self._preview_group(drag)
        routes, occupant = self.routes(unit), self.field.units.get(square_at(drag.to))
        if len(routes) == 1 or occupant is unit:
            return self._preview_turn(unit, drag.to)
        if occupant and occupant.side != self.side:
            route = routes[self._square_to_attack(unit, occupant)]
            return self._preview_move(unit, route, occupant)
        nearest = min(routes, key=lambda square: math.dist(middle(square), drag.to))
        if nearest == square_of(unit):
            return self._preview_turn(unit, drag.to)
        return self._preview_move(unit, routes[nearest], None)

    def _preview_turn(self, unit: Unit, toward: Point) -> Preview:
        dragged = math.dist(unit.at, toward) >= _MIN_TURN_DRAG
        way = nearest_edge(bearing(unit.at, toward) if dragged else unit.facing)
        turn = Move((Order(unit.id, facing=OUTWARD[way]),))
        return Preview(turn, {unit.id: (unit.at,)}, f"Face {way}")

    def _preview_move(self, unit: Unit, route: SquareRoute, enemy: Unit | None) -> Preview:
        field, moved = self._after_route(unit, route)
        steps, targets = len(route) - 1, field.targets(moved)
        no_attack = field.why_cannot_attack(moved)
        label = [counted(steps, "square") if steps else "Stay here"]
        if (arrives := self.chance_to_arrive(unit, steps)) < 1:
            label.append(f"{percent(arrives)} to get there")
        if no_attack:
            label.append("no attack")
        tip = None
        if targets:
            target = enemy if enemy and enemy in targets else best_target(field, moved, targets)
            tip = attack_tip(field, moved, target)
        near = unit.profile.range + 1
        shots = {
            enemy.id: no_attack or field.why_no_shot(moved, enemy)
            for enemy in field.enemies(self.side)
            if field.grid.steps(route[-1], square_of(enemy)) <= near
        }
        answer = move_to(unit, route[-1], field.facing_enemy(unit, route[-1]))
        path = tuple(map(middle, route))
        preview = Preview(answer, {unit.id: path}, " · ".join(label), tip=tip, shots=shots)
        return with_prize_tip(self.battle, moved, preview) if steps else preview

    def _preview_group(self, drag: Drag) -> Preview:
        """Send each unit as near as it can go to the drag's offset. The foremost go first."""
        units = [self.battle.figures[name] for name in drag.figures if not self.why_not(name)]
        east, south = drag.to[0] - units[0].at[0], drag.to[1] - units[0].at[1]
        field, orders, paths = self.field, list[Order](), dict[str, Polyline]()
        for unit in sorted(units, key=lambda each: -(each.at[0] * east + each.at[1] * south)):
            routes = field.routes(unit, self.max_steps(unit))
            goal = drag.place_of(unit.at, units[0].at)
            to = min(routes, key=lambda square: math.dist(middle(square), goal))
            if to != square_of(unit):
                orders += move_to(unit, to, field.facing_enemy(unit, to)).orders
                paths[unit.id] = tuple(map(middle, routes[to]))
                field = field.with_unit_moved(unit, unit.changed(at=middle(to)))
        if not orders:
            return Preview(None, problem="None of these units can move that way")
        return Preview(Move(tuple(orders)), paths, f"{counted(len(orders), 'unit')}; each rolls")

    def random_answer(self, random: Random) -> Answer:
        waiting = self.unmoved()
        if not waiting or random.random() < 0.1:
            return self.proposal()
        unit = random.choice(waiting)
        to = random.choice(list(self.routes(unit)))
        if len(waiting) > 1 and random.random() < 0.1:
            group = (unit.id, *(each.id for each in waiting if each is not unit))
            return self.preview(Drag(group, middle(to))).answer or self.proposal()
        return move_to(unit, to, OUTWARD[random.choice(EDGES)])


class ShortRoll(Movement):
    """Asks where a unit goes when its roll does not take it as far as it was sent."""

    restartable = False

    def __init__(
        self, battle: MicroBattle, unit: Unit, squares: int, goal: Square, *, more: bool
    ) -> None:
        """`more` says whether other units of its group have yet to roll."""
        super().__init__(battle, unit.side)
        self.unit, self.squares, self.goal = unit, squares, goal
        self.about, self.more = (unit.id,), more
        self.title = f"{unit.label} can move only {counted(squares, 'square')}"

    def max_steps(self, unit: Unit) -> int:
        return self.squares if unit.id == self.unit.id else 0

    def chance_to_arrive(self, unit: Unit, steps: int) -> float:
        return 1

    def why_not(self, figure: str) -> str:
        return "" if figure == self.unit.id else f"Finish the move of {self.unit.label} first"

    def check(self, answer: Answer) -> tuple[UnitOrder, ...]:
        if isinstance(answer, Done):
            return (UnitOrder(self.unit.id, square_of(self.unit), self.unit.facing),)
        if answer == _ALL and self.more:
            return (self._checked_orders(self.proposal())[0]._replace(stop_asking=True),)
        return self._checked_orders(answer)

    def proposal(self) -> Answer:
        """The move along the intended route, or else to the square that is nearest the goal."""
        routes, intended = self.routes(self.unit), self.field.routes(self.unit).get(self.goal)
        if intended:
            return move_to(self.unit, intended[self.squares])
        return move_to(self.unit, min(routes, key=lambda square: math.dist(square, self.goal)))

    def button(self) -> Button:
        return Button("Go that far", "or drag it somewhere else")

    def offers(self) -> Sequence[Offer]:
        everybody = Offer("All go as far as they can", _ALL, "and stop asking for this group")
        return [*[everybody] * self.more, Offer("Stay put", Done(), "this counts as no move")]
