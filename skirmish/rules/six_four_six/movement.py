"""The movement phase (S3, S4)."""

from collections.abc import Sequence
from dataclasses import replace

from skirmish.engine.answers import Order
from skirmish.engine.battle import Battle
from skirmish.engine.display import Button, Preview
from skirmish.engine.house_rules.timing import after_move_or_step
from skirmish.engine.prompts import Step, ask
from skirmish.errors import Refusal
from skirmish.geometry.route import Route
from skirmish.geometry.routing.mover import Pace
from skirmish.rules.common.doors import doors_opened_by, open_doors
from skirmish.rules.common.events import log_hold
from skirmish.rules.common.move_planner import MovePlanner, PlannedMove, charge_target
from skirmish.rules.common.moves import Moved, move_figure
from skirmish.rules.common.objectives import finish_move
from skirmish.rules.common.open_moving import OpenMoving
from skirmish.rules.common.prizes import ask_for_moves
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure, move_of
from skirmish.rules.six_four_six.sight import why_no_shot
from skirmish.rules.six_four_six.tips import charge_tip
from skirmish.rules.six_four_six.turn_order import end_if_decided
from skirmish.tabletop.figures import MOVED
from skirmish.text import counted


def movement(battle: SixFourSixBattle) -> Step[None]:
    """Let the acting side move. A figure that escapes may end the battle at once."""
    army = battle.armies[battle.acting]
    over = end_if_decided(battle)
    while not over and not all(why_cannot_move(battle, each) for each in reversed(army.values())):
        plans = yield from ask_for_moves(battle, lambda: ask(Movement(battle, battle.acting)))
        if not plans:
            log_hold(battle, battle.acting, "S3")
            return
        size = len(army)
        make_moves(battle, plans)
        after_move_or_step(battle)
        over = (len(army) < size or battle.has_house_rules) and end_if_decided(battle)


def why_cannot_move(battle: SixFourSixBattle, figure: SixFourSixFigure) -> str:
    """Why a figure cannot move now, or "" if it can."""
    if MOVED in figure.marks:
        return f"{figure.label} has already moved"
    if figure.profile.move == "none":
        return f"{figure.label} cannot move"
    return f"{figure.label} is engaged, and cannot walk away" if battle.foes(figure) else ""


def make_moves(battle: SixFourSixBattle, plans: Sequence[PlannedMove], rule: str = "S3") -> None:
    """Move the figures one at a time. A figure that does nothing keeps its move."""
    for plan in plans:
        if plan.approach.legs or doors_opened_by(battle, plan):
            target = battle.figures.get(charge_target(plan.order) or "")
            move = move_figure(battle, plan.figure, plan.approach, target)
            if plan.approach.legs:
                battle.emit(Moved([move], rule))
            open_doors(battle, plan)
            finish_move(battle, battle.figures[plan.figure.id])


def scratch_copy(battle: SixFourSixBattle) -> SixFourSixBattle:
    """A copy of the battle to try moves on."""
    return Battle(battle.game, battle.scenario, battle.state())


class Movement(OpenMoving):
    """Asks the acting side to move its figures (S3)."""

    battle: SixFourSixBattle

    def pace(self, figure: SixFourSixFigure) -> Pace:
        return Pace(move_of(self.battle, figure))

    def why_not(self, figure: str) -> str:
        return why_cannot_move(self.battle, self.battle.figures[figure])

    def button(self) -> Button:
        return Button("Done moving", f"{counted(len(self.movable()), 'figure')} can still move")

    def plan(self, orders: Sequence[Order]) -> list[PlannedMove]:
        """Plan the moves one after another, so that no figure of a group passes another (T4)."""
        if len(orders) == 1:
            return super().plan(orders)
        copy, plans, refusals = scratch_copy(self.battle), [], []
        for order in orders:
            figure = copy.figures[order.figure]
            try:
                plan = MovePlanner(copy, {figure.id}, self.pace).place(order)
            except Refusal as refusal:
                refusals.append(refusal)
                nowhere = Route(figure.at)
                plan = PlannedMove(figure, replace(order, stops=()), nowhere, nowhere, 0)
            make_moves(copy, [plan])
            plans.append(plan)
        if refusals and not any(plan.cost for plan in plans):
            raise refusals[0]
        return plans

    def explain(self, plans: Sequence[PlannedMove], preview: Preview) -> Preview:
        charger = next((plan.figure for plan in plans if charge_target(plan.order)), None)
        held = plans[0].figure.changed(at=plans[0].end)
        if not (charger or held.profile.shots):
            return preview
        after = self.battle
        if charger or len(plans) > 1:
            after = scratch_copy(self.battle)
            for plan in plans:
                after.put(plan.figure.changed(at=plan.end))
        if charger:
            return replace(preview, tip=charge_tip(after, after.figures[charger.id]))
        enemies = after.armies[1 - self.side].values()
        return replace(preview, shots={each.id: why_no_shot(after, held, each) for each in enemies})
