"""Movement (M12, M13). A unit is sent to a square, and then rolls to see if it gets there."""

from skirmish.engine.prompts import Roll, Step, ask
from skirmish.geometry.grid import Route
from skirmish.rules.common.holding import log_hold
from skirmish.rules.common.objectives import leave_if_out
from skirmish.rules.microbattle.battle import HALTED, INACTIVE, MicroBattle, Unit
from skirmish.rules.microbattle.battlefield import Battlefield, square_of
from skirmish.rules.microbattle.die_tests import ask_or_switch, passes
from skirmish.rules.microbattle.events import DieTest, Marched, RolledShort, Turned
from skirmish.rules.microbattle.odds import needs_to_move, squares_rolled
from skirmish.rules.microbattle.orders import March, Movement, ShortRoll, after_march
from skirmish.tabletop.figures import MOVED


def movement(battle: MicroBattle) -> Step[None]:
    army = battle.armies[battle.acting]
    while any(INACTIVE not in unit.marks for unit in army.values()):
        marches = yield from ask_or_switch(battle, lambda: Movement(battle, battle.acting))
        if not marches:
            log_hold(battle, battle.acting, "M12")
            return
        asking = True
        for march in marches:
            unit = army[march.unit]
            if march.to == square_of(unit):
                _turn(battle, unit, march.facing)
            elif (yield from _march(battle, unit, march, asking, more=march is not marches[-1])):
                asking = False


def gets_going(battle: MicroBattle, field: Battlefield, unit: Unit) -> Step[bool]:
    """A heavy unit may have to pass a test to leave rough ground."""
    if not field.may_bog(unit):
        return True
    has_room = len(field.routes(unit, 1)) > 1
    return (yield from passes(battle, DieTest.of(unit, "leave-rough"), matters=has_room))


def _turn(battle: MicroBattle, unit: Unit, facing: float) -> None:
    if facing != unit.facing:
        battle.emit(Turned(battle.put(unit.changed(facing=facing))))


def _march(
    battle: MicroBattle, unit: Unit, march: March, asking: bool, *, more: bool
) -> Step[bool]:
    """Returns whether the player has asked to hear no more of this group's short rolls."""
    field = Battlefield(battle)
    if not (yield from gets_going(battle, field, unit)):
        battle.emit(Marched(battle.put(unit.marked(HALTED)), (square_of(unit),), None, False))
        return False
    meant = field.routes(unit).get(march.to)
    needs = needs_to_move(unit.profile, len(meant) - 1) if meant else None
    # Nobody need pick up a real die when any face will do.
    face: int = yield Roll(unit.side, "move", unit.id, needs, lot=needs == 1)
    squares = squares_rolled(unit.profile, face)
    routes = field.routes(unit, squares)
    if march.to in routes or len(routes) == 1:
        _arrive(field, unit, routes.get(march.to, (square_of(unit),)), march.facing, face)
        return False
    battle.emit(RolledShort(unit, face))
    short = ShortRoll(battle, unit, squares, march.to, more=more)
    (march,) = (yield from ask(short)) if asking else short.check(short.proposal())
    _arrive(field, unit, routes[march.to], march.facing, None)
    return march.rest_too


def _arrive(field: Battlefield, unit: Unit, route: Route, facing: float, face: int | None) -> None:
    battle = field.battle
    unit = battle.put(after_march(unit, route, facing))
    moved = MOVED in unit.marks
    battle.emit(Marched(unit, route, face, moved and route[-1] in field.grid.rough))
    if moved:
        leave_if_out(battle, unit)
