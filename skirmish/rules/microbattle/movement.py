"""Movement (M12, M13). A unit is sent to a square, and then rolls to see if it gets there."""

from skirmish.engine.house_rules.timing import after_move_or_step
from skirmish.engine.prompts import Roll, Step, ask
from skirmish.geometry.grid import SquareRoute
from skirmish.geometry.map import nearest_edge
from skirmish.rules.common.events import FigureEvent, log_hold
from skirmish.rules.common.objectives import finish_move
from skirmish.rules.common.prizes import ask_for_moves
from skirmish.rules.microbattle.battle import HALTED, INACTIVE, MicroBattle, Unit
from skirmish.rules.microbattle.battlefield import Battlefield, square_of
from skirmish.rules.microbattle.die_tests import ask_with_judging_offer, passes
from skirmish.rules.microbattle.events import DieTest, UnitMoved, describe_move_roll
from skirmish.rules.microbattle.odds import needs_to_move, squares_rolled
from skirmish.rules.microbattle.orders import Movement, ShortRoll, UnitOrder, after_move
from skirmish.tabletop.figures import MOVED


def movement(battle: MicroBattle) -> Step[None]:
    """Ask the acting side for orders and carry them out, until it moves nothing more."""
    army = battle.armies[battle.acting]
    while any(INACTIVE not in unit.marks for unit in army.values()):
        orders = yield from ask_for_moves(
            battle, lambda: ask_with_judging_offer(battle, lambda: Movement(battle, battle.acting))
        )
        if not orders:
            log_hold(battle, battle.acting, "M12")
            return
        ask_if_short = True
        for order in orders:
            unit = army[order.unit_id]
            if order.to == square_of(unit):
                _turn(battle, unit, order.facing)
            elif (yield from _move(battle, unit, order, ask_if_short, order is orders[-1])):
                ask_if_short = False
        after_move_or_step(battle)


def leaves_square(battle: MicroBattle, field: Battlefield, unit: Unit) -> Step[bool]:
    """Whether a unit gets out of its square. A heavy one in rough ground has to test (M13)."""
    if not field.must_test_to_leave(unit):
        return True
    has_room = len(field.routes(unit, 1)) > 1
    return (yield from passes(battle, DieTest.of(unit, "leave-rough"), matters=has_room))


def _turn(battle: MicroBattle, unit: Unit, facing: float) -> None:
    if facing != unit.facing:
        unit = battle.put(unit.changed(facing=facing))
        battle.emit(FigureEvent(unit, f"turned to face {nearest_edge(facing)}", "M7"))


def _move(
    battle: MicroBattle, unit: Unit, order: UnitOrder, ask_if_short: bool, is_last: bool
) -> Step[bool]:
    """Roll and move one unit of a group. If the roll falls short, its player picks a square.

    Returns True if the player then leaves that choice to the program for the rest of the group.
    """
    field = Battlefield(battle)
    if not (yield from leaves_square(battle, field, unit)):
        battle.emit(UnitMoved(battle.put(unit.marked(HALTED)), (square_of(unit),)))
        return False
    intended = field.routes(unit).get(order.to)
    needs = needs_to_move(unit.profile, len(intended) - 1) if intended else None
    # When any face will do, `lot` has the program roll even for a player who uses real dice.
    face: int = yield Roll(unit.side, "move", unit.id, needs, lot=needs == 1)
    squares = squares_rolled(unit.profile, face)
    routes = field.routes(unit, squares)
    if order.to in routes or len(routes) == 1:
        _arrive(field, unit, routes.get(order.to, (square_of(unit),)), order.facing, face)
        return False
    battle.emit(FigureEvent(unit, "fell short", "M12", *describe_move_roll(unit, face)))
    prompt = ShortRoll(battle, unit, squares, order.to, more=not is_last)
    (order,) = (yield from ask(prompt)) if ask_if_short else prompt.check(prompt.proposal())
    _arrive(field, unit, routes[order.to], order.facing, None)
    return order.stop_asking


def _arrive(
    field: Battlefield, unit: Unit, route: SquareRoute, facing: float, face: int | None
) -> None:
    """Put a unit at the end of its route. `face` is its die, unless that is logged already."""
    battle = field.battle
    unit = battle.put(after_move(unit, route, facing))
    moved = MOVED in unit.marks
    battle.emit(UnitMoved(unit, route, face, moved and route[-1] in field.grid.rough))
    if moved:
        finish_move(battle, unit)
