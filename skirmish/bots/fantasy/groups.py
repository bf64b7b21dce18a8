"""The order in which a veteran moves its figures, and which of them go together (F10)."""

from collections.abc import Iterator, Sequence
from math import dist

from skirmish.bots.army_plan import NO_PLAN, ArmyPlan
from skirmish.bots.fantasy.plans import Plan
from skirmish.engine.answers import Move, Order
from skirmish.geometry.points import Point, ahead, bearing, within
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.orders import COHESION, Movement


def move_order(
    battle: FantasyBattle, side: int, army_plan: ArmyPlan = NO_PLAN
) -> list[FantasyFigure]:
    """A side's figures, cheap ones first, so that the rest see where the enemy has gone.

    A ward in danger comes before all, to get away before it is pinned.
    """
    urgent = army_plan.wards if army_plan.threats else ()

    def order(figure: FantasyFigure) -> tuple[bool, bool, int]:
        supports = figure.profile.range > 0 or figure.profile.heals
        return figure.id not in urgent, supports, figure.cost

    return sorted(battle.armies[side].values(), key=order)


def fight_in_file(first: FantasyFigure, second: FantasyFigure) -> bool:
    """Whether two figures should fight one behind the other (F23)."""
    return first.profile.long_reach and first.max_wounds == 1 and first.profile == second.profile


def with_followers(prompt: Movement, plan: Plan, waiting: Sequence[FantasyFigure]) -> Plan:
    """The plan of the first figure that is waiting, with any others that should go along."""
    if plan.move and len(waiting) > 1 and within(waiting[0].gap(waiting[1]), COHESION):
        for orders in _followers(prompt.battle, plan, waiting):
            move = Move((*plan.move.orders, *orders))
            if prompt.allows(move):
                return plan._replace(move=move)
    return plan


def _followers(
    battle: FantasyBattle, plan: Plan, waiting: Sequence[FantasyFigure]
) -> Iterator[list[Order]]:
    """The ways in which figures of the same profile could follow the first one, best first."""
    leader, second, purpose = waiting[0], waiting[1], plan.candidate.purpose
    enemies = battle.armies[1 - leader.side]
    if second.profile != leader.profile or not enemies:
        return

    def in_step(figure: FantasyFigure) -> Point:
        return ahead(figure.at, bearing(leader.at, plan.end), dist(leader.at, plan.end))

    if plan.score.danger and any(each.profile.area > 1 for each in enemies.values()):
        return  # one blast would cover them all
    if purpose == "charge" and not leader.profile.range:
        target = enemies[plan.candidate.target]
        if within(second.gap(target), second.profile.move):
            yield [Order(second.id, (target.id,))]
    if fight_in_file(leader, second) and purpose in ("charge", "advance", "shift"):
        enemy = min(enemies.values(), key=lambda each: dist(each.at, plan.end))
        behind = ahead(plan.end, bearing(enemy.at, plan.end), 2 * leader.radius)
        in_reach = dist(second.at, behind) <= second.profile.move
        yield [Order(second.id, (behind if in_reach else in_step(second),))]
    elif purpose == "advance" and not plan.score.danger:
        group = [leader]
        for figure in waiting[1:]:
            if figure.profile != leader.profile or min(map(figure.gap, group)) > COHESION:
                break
            group.append(figure)
        yield [Order(each.id, (in_step(each),)) for each in group[1:]]
