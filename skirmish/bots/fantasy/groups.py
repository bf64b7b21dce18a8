"""The order in which a veteran moves its figures, and which of them go together (F10)."""

from collections.abc import Iterator, Sequence
from math import dist

from skirmish.bots.fantasy.plans import Plan
from skirmish.bots.marching import already_asked
from skirmish.engine.answers import Move, Order
from skirmish.geometry.points import Point, ahead, bearing, within
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.orders import COHESION, Movement
from skirmish.rules.fantasy.pace import can_move
from skirmish.tabletop.figures import MOVED


def in_order(battle: FantasyBattle, side: int) -> list[FantasyFigure]:
    """The cheap go first, so that shooters and champions see where the enemy has gone."""
    return sorted(
        battle.armies[side].values(),
        key=lambda each: (each.profile.range > 0 or each.profile.heals, each.cost),
    )


def in_turn(
    battle: FantasyBattle, side: int
) -> tuple[list[FantasyFigure], Iterator[FantasyFigure]]:
    """Those that can move: the ones after the last to have moved, and the ones passed over."""
    army = in_order(battle, side)
    last = already_asked(army)
    waiting = [each for each in army[last:] if can_move(battle, each)]
    return waiting, (each for each in army[:last] if can_move(battle, each))


def is_tempted(battle: FantasyBattle, figure: FantasyFigure) -> bool:
    """Whether an enemy that has moved this turn is near enough for it to charge."""
    return any(
        MOVED in enemy.marks and figure.gap(enemy) <= figure.profile.move
        for enemy in battle.armies[1 - figure.side].values()
    )


def is_file(first: FantasyFigure, second: FantasyFigure) -> bool:
    """Whether two figures would fight one behind the other (F23)."""
    return first.profile.long_reach and first.max_wounds == 1 and first.profile == second.profile


def together(prompt: Movement, plan: Plan, waiting: Sequence[FantasyFigure]) -> Plan:
    """The first figure's plan, with any who should go along with it."""
    leader = waiting[0]
    if plan.move and len(waiting) > 1 and within(leader.gap(waiting[1]), COHESION):
        for orders in _followers(prompt.battle, plan, waiting):
            move = Move((*plan.move.orders, *orders))
            if prompt.allows(move):
                return plan._replace(move=move)
    return plan


def _followers(
    battle: FantasyBattle, plan: Plan, waiting: Sequence[FantasyFigure]
) -> Iterator[list[Order]]:
    leader, second, kind = waiting[0], waiting[1], plan.wish.kind
    if second.profile != leader.profile or not battle.armies[1 - leader.side]:
        return
    if kind == "charge" and not leader.profile.range:
        target = battle.figures[plan.wish.other]
        if within(second.gap(target), second.profile.move):
            yield [Order(second.id, (target.id,))]
    if is_file(leader, second) and kind in ("charge", "advance", "post", "shift"):
        enemy = min(
            battle.armies[1 - leader.side].values(), key=lambda each: dist(each.at, plan.end)
        )
        behind = ahead(plan.end, bearing(enemy.at, plan.end), 2 * leader.radius)
        in_reach = dist(second.at, behind) <= second.profile.move
        yield [Order(second.id, (behind if in_reach else _in_step(leader, plan, second),))]
    elif kind == "advance" and not plan.verdict.danger:
        block = [leader]
        for figure in waiting[1:]:
            if figure.profile != leader.profile or min(map(figure.gap, block)) > COHESION:
                break
            block.append(figure)
        yield [Order(each.id, (_in_step(leader, plan, each),)) for each in block[1:]]


def _in_step(leader: FantasyFigure, plan: Plan, figure: FantasyFigure) -> Point:
    return ahead(figure.at, bearing(leader.at, plan.end), dist(leader.at, plan.end))
