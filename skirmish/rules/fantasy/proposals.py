"""The attack that the program proposes for a figure: the one with the best expected damage."""

from collections.abc import Iterator, Mapping, Sequence

from skirmish.engine.answers import Aim
from skirmish.rules.fantasy.attacks import Attack, victims
from skirmish.rules.fantasy.notes import Fighter, Skirmish
from skirmish.rules.fantasy.odds import expected_wounds
from skirmish.table.geometry import Point, ahead, bearing

# Healing an unhurt friend, in case it is hurt, is worth only more than doing nothing.
_JUST_IN_CASE = 1e-4
_DIGITS = 9  # sums that are equal must tie, whatever their rounding


def best_aim(
    battle: Skirmish,
    attacker: Fighter,
    targets: Sequence[Fighter],
    melee: bool,
    expected: Mapping[str, float] | None = None,
) -> tuple[Aim | None, float]:
    """The aim and its worth. Of equals, the target `expected` to suffer least, then the nearest."""
    best: tuple[Fighter, Point | None] | None = None
    best_score = (0.0, 0.0, 0.0)
    for target in targets:
        for center, worth in _ways(battle, attacker, target, melee):
            if worth > 0 and worth >= best_score[0]:
                spare = -expected.get(target.id, 0) if expected else 0
                if (score := (worth, spare, -attacker.gap(target))) > best_score:
                    best, best_score = (target, center), score
    if best is None:
        return None, 0
    target, center = best
    blast = center is not None or not attacker.profile.area
    return Aim(attacker.id, target.id, center, blast), best_score[0]


def _ways(
    battle: Skirmish, attacker: Fighter, target: Fighter, melee: bool
) -> Iterator[tuple[Point | None, float]]:
    """Each way to attack a target that is worth weighing: a blast's center, and its worth."""
    if target.side == attacker.side:
        yield None, 1 if target.wounds < target.max_wounds else _JUST_IN_CASE
        return
    alone = round(expected_wounds(battle.terrain, attacker, target, melee), _DIGITS)
    if melee or not attacker.profile.area:
        yield None, alone
    if attacker.profile.area:
        centers = list(blast_centers(battle, attacker, target))
        if len(centers) == 1:  # nobody is near enough to be caught
            yield target.at, alone
            return
        for center in centers:
            yield center, worth_of(battle, Attack(attacker, target, melee, center))


def worth_of(battle: Skirmish, attack: Attack) -> float:
    """Expected wounds to the enemy, less those to friends."""
    attacker, worth = attack.attacker, 0.0
    for victim in victims(battle, attack):
        wounds = expected_wounds(battle.terrain, attacker, victim, attack.melee)
        worth += -wounds if victim.side == attacker.side else wounds
    return round(worth, _DIGITS)


def blast_centers(battle: Skirmish, attacker: Fighter, target: Fighter) -> Iterator[Point]:
    """The target's middle, and its rim toward each enemy and away from each friend nearby."""
    yield target.at
    for disc in battle.bases.under(target.at, target.radius + attacker.profile.area / 2):
        if disc.name not in (target.id, attacker.id):
            away = disc.name in battle.armies[attacker.side]
            yield ahead(
                target.at, bearing(target.at, disc.at), -target.radius if away else target.radius
            )
