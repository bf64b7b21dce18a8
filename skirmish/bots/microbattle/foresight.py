"""Playing a whole plan out on the odds: its attacks, the enemy's reply, and the go after that."""

from collections.abc import Mapping, Sequence

from skirmish.bots.microbattle.eyes import Eyes
from skirmish.bots.microbattle.pieces import Piece, Toll
from skirmish.bots.microbattle.plan import Plan
from skirmish.bots.microbattle.scales import stance_of

Tolls = Mapping[str, Toll]


def foresee(plan: Plan) -> float:
    """What the plan is worth. This sees how units screen one another, and get in the way."""
    ours, theirs, temper, eyes = list(plan.ours.values()), plan.theirs, plan.temper, plan.eyes()
    tolls = {piece.unit.id: Toll(piece, temper.finish) for piece in (*ours, *theirs)}
    worth = _this_go(plan, eyes, ours, tolls)
    worth -= plan.caution * _next_go(eyes, theirs, ours, tolls, temper.choice)
    return worth + plan.hope * _next_go(eyes, ours, theirs, tolls, temper.choice)


def _this_go(plan: Plan, eyes: Eyes, ours: Sequence[Piece], tolls: Tolls) -> float:
    worth, rest = 0.0, plan.temper.rest
    for piece in ours:
        at, steps = piece.at, stance_of(plan, piece).steps
        worth += plan.pull(piece)(at, steps)
        if not piece.may_attack(plan.grid, at, steps):
            continue
        chances = [
            (harm, tolls[enemy.unit.id])
            for enemy in plan.theirs
            if (harm := piece.chance_to_harm(eyes, at, enemy))
        ]
        gain = max((harm * toll.prize for harm, toll in chances), default=0)
        if gain < rest and plan.can_rally(piece, at, steps):
            worth, rest = worth + rest, 0  # only one unit may try
        else:
            worth += _strike(chances, 0)
    return worth


def _next_go(
    eyes: Eyes, attackers: Sequence[Piece], targets: Sequence[Piece], tolls: Tolls, choice: float
) -> float:
    """Each attacker that is left rolls to move, and goes for the target that pays best."""
    worth, steps = 0.0, eyes.grid.steps
    for piece in attackers:
        lives = tolls[piece.unit.id].lives
        chances = [
            (lives * harms[target.way], tolls[target.unit.id])
            for target in targets
            if steps(piece.at, target.at) <= piece.arms.reach
            and (harms := eyes.harms(piece.arms, piece.at, target.arms, target.at))
        ]
        worth += _strike(chances, choice)
    return worth


def _strike(chances: list[tuple[float, Toll]], choice: float) -> float:
    """Make the best of some attacks. Having the others to choose from adds a share of them."""
    if not chances:
        return 0
    gains = [harm * toll.prize for harm, toll in chances]
    best = max(gains)
    harm, toll = chances[gains.index(best)]
    toll.take(harm)
    return best + choice * (sum(gains) - best)
