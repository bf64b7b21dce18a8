"""The movement phase (F9, F10, F12, F14)."""

from collections.abc import Sequence
from dataclasses import replace

from skirmish.engine.house_rules.timing import after_move_or_step
from skirmish.engine.prompts import Step, ask
from skirmish.rules.common.doors import open_doors
from skirmish.rules.common.events import log_hold
from skirmish.rules.common.move_planner import PlannedMove, charge_target
from skirmish.rules.common.moves import Moved, move_figure
from skirmish.rules.common.objectives import finish_move
from skirmish.rules.common.prizes import ask_for_moves
from skirmish.rules.fantasy.attack_on_the_move import resolve_attack_on_the_move
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.orders import Movement
from skirmish.rules.fantasy.pace import can_move
from skirmish.rules.fantasy.targets import may_shoot_chargers


def movement(battle: FantasyBattle) -> Step[None]:
    while (side := _next_to_move(battle)) is not None:
        by_side = battle.options.alternate == "side"
        if by_side and side != battle.acting:
            _hold(battle, battle.acting)
        battle.acting = side
        if plans := (
            yield from ask_for_moves(battle, lambda: ask(Movement(battle, battle.acting)))
        ):
            yield from _make_moves(battle, plans)
            after_move_or_step(battle)
        else:
            _hold(battle, side)
            log_hold(battle, side, "F9")
        if not by_side:
            battle.acting = 1 - side


def _next_to_move(battle: FantasyBattle) -> int | None:
    """The side that moves next, or None if each has held or has no figure that can move."""
    for side in (battle.acting, 1 - battle.acting):
        if side not in battle.notes.held:
            # Armies tend to move from their first figure on, so the last is likeliest to be free.
            for figure in reversed(battle.armies[side].values()):
                if can_move(battle, figure):
                    return side
    return None


def _hold(battle: FantasyBattle, side: int) -> None:
    battle.notes = replace(battle.notes, held=(*battle.notes.held, side))


def _make_moves(battle: FantasyBattle, plans: Sequence[PlannedMove]) -> Step[None]:
    """Carry out the move of a figure or a group, with any attacks on the move."""
    midway = []
    for plan in plans:
        if plan.order.attack and plan.approach.legs:
            midway.append(plan)
        elif plan.order.attack:
            yield from _attack(battle, plan)
    _move_figures(battle, plans, onward=False)
    if midway:
        for plan in midway:
            yield from _attack(battle, plan)
        _move_figures(battle, midway, onward=True)
    for plan in plans:
        if figure := battle.figures.get(plan.figure.id):
            if plan.cost:
                _record_charge(battle, figure, plans)
            open_doors(battle, plan)
            finish_move(battle, figure)


def _attack(battle: FantasyBattle, plan: PlannedMove) -> Step[None]:
    aim = plan.order.attack
    if aim and aim.figure in battle.figures and aim.target in battle.figures:
        yield from resolve_attack_on_the_move(battle, aim)


def _move_figures(battle: FantasyBattle, plans: Sequence[PlannedMove], *, onward: bool) -> None:
    """Move a group up to its attacks on the move or, with `onward`, on from them."""
    moves = []  # those that stand still are listed too, since the others may pass through them
    for plan in plans:
        if figure := battle.figures.get(plan.figure.id):
            route = plan.onward if onward or not plan.approach.legs else plan.approach
            arrives = route is plan.onward or not plan.onward.legs
            target = battle.figures.get(charge_target(plan.order) or "") if arrives else None
            moves.append(move_figure(battle, figure, route, target))
    if any(move.route.legs for move in moves):
        rule = "F10" if len(moves) > 1 else "F12" if moves[0].target else "F9"
        battle.emit(Moved(moves, rule))


def _record_charge(
    battle: FantasyBattle, charger: FantasyFigure, plans: Sequence[PlannedMove]
) -> None:
    """Record which shooters a figure has just charged, since they may shoot it (F22)."""
    for victim in battle.foes(charger):
        if victim.profile.range:
            newcomers = {plan.figure.id for plan in plans if not plan.figure.touches(victim)}
            if may_shoot_chargers(battle, victim, newcomers):
                pairs = battle.notes.charged | {(victim.id, charger.id)}
                battle.notes = replace(battle.notes, charged=pairs)
