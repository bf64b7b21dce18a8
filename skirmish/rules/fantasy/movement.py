"""The movement phase (F9, F10, F12, F14)."""

from collections.abc import Sequence
from dataclasses import replace

from skirmish.engine.prompts import Step, ask
from skirmish.rules.common.events import log_hold
from skirmish.rules.common.move_planner import Moved, PlannedMove, Stride, charge_target, travel
from skirmish.rules.common.objectives import leave_if_out
from skirmish.rules.fantasy.attack_on_the_move import attack_in_passing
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
        if walks := (yield from ask(Movement(battle, side))):
            yield from _move(battle, walks)
        else:
            _hold(battle, side)
            log_hold(battle, side, "F9")
        if not by_side:
            battle.acting = 1 - side


def _next_to_move(battle: FantasyBattle) -> int | None:
    for side in (battle.acting, 1 - battle.acting):
        if side not in battle.notes.held:
            # Armies tend to move from their first figure on, so the last is likeliest to be free.
            for figure in reversed(battle.armies[side].values()):
                if can_move(battle, figure):
                    return side
    return None


def _hold(battle: FantasyBattle, side: int) -> None:
    battle.notes = replace(battle.notes, held=(*battle.notes.held, side))


def _move(battle: FantasyBattle, walks: Sequence[PlannedMove]) -> Step[None]:
    midway = []
    for walk in walks:
        if walk.order.attack and walk.approach.legs:
            midway.append(walk)
        elif walk.order.attack:
            yield from _attack(battle, walk)
    _go(battle, walks, onward=False)
    if midway:
        for walk in midway:
            yield from _attack(battle, walk)
        _go(battle, midway, onward=True)
    for walk in walks:
        if figure := battle.figures.get(walk.figure.id):
            if walk.cost:
                _note_charge(battle, figure, walks)
            leave_if_out(battle, figure)


def _attack(battle: FantasyBattle, walk: PlannedMove) -> Step[None]:
    aim = walk.order.attack
    if aim and aim.figure in battle.figures and aim.target in battle.figures:
        yield from attack_in_passing(battle, aim)


def _go(battle: FantasyBattle, walks: Sequence[PlannedMove], *, onward: bool) -> None:
    """A member that stands still is told of too, since the others may have gone through it."""
    strides, moved = [], False
    for walk in walks:
        if figure := battle.figures.get(walk.figure.id):
            route = walk.onward if onward or not walk.approach.legs else walk.approach
            arrives = route is walk.onward or not walk.onward.legs
            target = battle.figures.get(charge_target(walk.order) or "") if arrives else None
            travel(battle, figure, route, target.at if target else None)
            strides.append(Stride(figure, route, target))
            moved = moved or bool(route.legs)
    if moved:
        rule = "F10" if len(strides) > 1 else "F12" if strides[0].target else "F9"
        battle.emit(Moved(strides, rule))


def _note_charge(
    battle: FantasyBattle, charger: FantasyFigure, walks: Sequence[PlannedMove]
) -> None:
    """Remember the newly engaged shooters that this figure has charged, who may shoot it (F22)."""
    for victim in battle.foes(charger):
        if victim.profile.range:
            newcomers = {walk.figure.id for walk in walks if not walk.figure.touches(victim)}
            if may_shoot_chargers(battle, victim, newcomers):
                pairs = battle.notes.charged | {(victim.id, charger.id)}
                battle.notes = replace(battle.notes, charged=pairs)
