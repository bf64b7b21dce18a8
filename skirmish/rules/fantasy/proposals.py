"""The attack that the program proposes for a figure: the one with the best expected damage."""

from collections.abc import Iterator, Mapping, Sequence
from math import dist

from skirmish.engine.answers import Aim
from skirmish.geometry.points import Point, between
from skirmish.rules.fantasy.attacks import Attack, is_sheltered, others_under_blast
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.odds import expected_wounds

# Healing an unhurt friend, in case it is hurt, is worth just more than doing nothing.
_HEALING_THE_UNHURT = 1e-4
_DIGITS = 9  # sums that are equal must tie, whatever their rounding


def best_aim(
    battle: FantasyBattle,
    attacker: FantasyFigure,
    targets: Sequence[FantasyFigure],
    melee: bool,
    expected: Mapping[str, float] | None = None,
) -> tuple[Aim | None, float]:
    """A figure's best aim, and its expected wounds.

    Of equal aims, it takes the target with the fewest wounds `expected` so far, then the nearest.
    """
    best: tuple[FantasyFigure, Point | None] | None = None
    best_score = (0.0, 0.0, 0.0)
    for target in targets:
        for center, worth in ways_to_attack(battle, attacker, target, melee):
            if worth > 0.0 and worth >= best_score[0]:
                untouched = -expected.get(target.id, 0) if expected else 0
                if (score := (worth, untouched, -attacker.gap(target))) > best_score:
                    best, best_score = (target, center), score
    if best is None:
        return None, 0
    target, center = best
    blast = center is not None or not attacker.profile.area
    return Aim(attacker.id, target.id, center, blast), best_score[0]


def ways_to_attack(
    battle: FantasyBattle, attacker: FantasyFigure, target: FantasyFigure, melee: bool
) -> Iterator[tuple[Point | None, float]]:
    """Each sensible center of a blast, or None, with its expected wounds less those to friends."""
    if target.side == attacker.side:
        yield None, 1 if target.wounds < target.max_wounds else _HEALING_THE_UNHURT
        return
    terrain, radius = battle.terrain, attacker.profile.area / 2
    alone = expected_wounds(battle, attacker, target, melee)
    if not radius:
        yield None, alone
    else:
        if melee:
            yield None, round(alone, _DIGITS)
        near = others_under_blast(battle, Attack(attacker, target, melee), target.at, target.radius)
        wounds_under = []
        for each in near:
            wounds = expected_wounds(battle, attacker, each, melee)
            wounds_under.append((each, -wounds if each.side == attacker.side else wounds))
        for center in _centers(target, near):
            worth = alone
            for each, wounds in wounds_under:
                under = battle.bases[each.id].overlaps(center, radius)
                if under and not is_sheltered(terrain, center, each):
                    worth += wounds
            yield center, round(worth, _DIGITS)


def blast_centers(
    battle: FantasyBattle, attacker: FantasyFigure, target: FantasyFigure
) -> Iterator[Point]:
    """The centers that are worth trying for a blast on a target."""
    attack = Attack(attacker, target, melee=False)
    return _centers(target, others_under_blast(battle, attack, target.at, target.radius))


def _centers(target: FantasyFigure, near: Sequence[FantasyFigure]) -> Iterator[Point]:
    """The target's middle, and its rim toward each enemy and away from each friend nearby."""
    yield target.at
    for each in near:
        rim = target.radius if each.side == target.side else -target.radius
        yield between(target.at, each.at, rim / dist(target.at, each.at))
