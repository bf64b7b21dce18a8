"""Weighing one unit's squares: the attack from there, the enemy's reply, and the go after."""

from bisect import insort
from dataclasses import dataclass

from skirmish.bots.microbattle.goals import FAR
from skirmish.bots.microbattle.pieces import Piece, Stance, Toll
from skirmish.bots.microbattle.plan import Plan
from skirmish.geometry.map import Square

_COMPANY = 7  # squares: a friend farther off does not come into a unit's reckoning

# A gain, the target of the attack that is part of it, and the chance of harming that target.
Promise = tuple[float, str | None, float]
_NOTHING: Promise = (0.0, None, 0.0)


@dataclass(slots=True)
class Foe:
    """An enemy as one unit sees it, given what the unit's friends are doing."""

    piece: Piece
    prize: float  # for one more damage to it
    lives: float  # through the friends' attacks
    rival: float  # the best that it can do to a friend, as a chance of harming this unit


class Scales:
    def __init__(self, plan: Plan, piece: Piece, most: int, *, alone: bool = False) -> None:
        """For a unit that may move so many squares. `alone` is a mere look at where it stands."""
        self.plan, self.piece, self.most = plan, piece, most
        self.eyes, self.pull = plan.eyes(without=piece), None if alone else plan.pull(piece)
        near = plan.near(piece, most)
        friends = self._friends() if near and not alone else []
        self.foes = [self._foe(enemy, friends) for enemy in near]

    def _friends(self) -> list[tuple[Stance, float]]:
        plan, piece = self.plan, self.piece
        return [
            (stance_of(plan, each), each.stake)
            for each in plan.ours.values()
            if each is not piece and plan.grid.steps(each.at, piece.at) <= _COMPANY
        ]

    def _foe(self, enemy: Piece, friends: list[tuple[Stance, float]]) -> Foe:
        if not friends:
            return Foe(enemy, enemy.stake, 1, 0)
        temper, name = self.plan.temper, enemy.unit.id
        toll, elsewhere = Toll(enemy, temper.finish), 0.0
        for stance, stake in friends:
            if stance.target == name:
                toll.take(stance.harm)
            if name in stance.risks:
                elsewhere = max(elsewhere, stance.risks[name] * stake)
        return Foe(enemy, toll.prize, toll.lives, elsewhere * temper.sharing / self.piece.stake)

    def best(self, count: int = 1) -> list[Stance]:
        """The best squares in reach, in order. Of equals, the nearest comes first."""
        best: list[Stance] = []
        for at, steps in self.plan.moves(self.piece, self.most):
            apart = self._distances(at)
            promise = self._promise(at, steps, apart)
            # Danger only takes away, so a square that promises too little needs no more thought.
            if len(best) < count or promise[0] > best[-1].score:
                insort(best, self._stance(at, steps, apart, promise), key=lambda each: -each.score)
                del best[count:]
        return best

    def weigh(self, at: Square, steps: int, *, may_turn: bool = True) -> Stance:
        apart = self._distances(at)
        return self._stance(at, steps, apart, self._promise(at, steps, apart), may_turn)

    def attack_from(self, at: Square, apart: list[int] | None = None) -> Promise:
        """The best attack from a square."""
        piece, best = self.piece, _NOTHING
        for foe, steps in zip(self.foes, apart or self._distances(at), strict=True):
            if steps <= piece.arms.range:
                harm = piece.chance_to_harm(self.eyes, at, foe.piece)
                if harm * foe.prize > best[0]:
                    best = (harm * foe.prize, foe.piece.unit.id, harm)
        return best

    def _distances(self, at: Square) -> list[int]:
        steps = self.plan.grid.steps
        return [steps(at, foe.piece.at) for foe in self.foes]

    def _promise(self, at: Square, steps: int, apart: list[int]) -> Promise:
        """All that is to be gained there: now, in its next go, and toward its goal."""
        plan, piece, arms = self.plan, self.piece, self.piece.arms
        (gain, target, harm), prospect = _NOTHING, 0.0
        nearest = min(apart, default=FAR)
        if nearest <= arms.range and piece.may_attack(plan.grid, at, steps):
            gain, target, harm = self.attack_from(at, apart)
        if not steps and gain < plan.temper.rest and plan.can_rally(piece, at, steps):
            gain, target, harm = plan.temper.rest, None, 0.0
        if self.pull is None:
            return gain, target, harm
        if nearest <= arms.reach:
            for foe, far in zip(self.foes, apart, strict=True):
                enemy = foe.piece
                if far <= arms.reach and (harms := self.eyes.harms(arms, at, enemy.arms, enemy.at)):
                    hope = harms[enemy.way] * enemy.stake * foe.lives
                    prospect = hope if hope > prospect else prospect
        return gain + plan.hope * prospect + self.pull(at, steps), target, harm

    def _stance(
        self, at: Square, steps: int, apart: list[int], promise: Promise, may_turn: bool = True
    ) -> Stance:
        """Take the enemy's reply off a promise."""
        piece, foresee = self.piece, self.eyes.harms
        dangers, threats = [0.0] * 4, []
        for foe, far in zip(self.foes, apart, strict=True):
            enemy = foe.piece
            if far <= enemy.arms.reach and (harms := foresee(enemy.arms, enemy.at, piece.arms, at)):
                threats.append((enemy.unit.id, harms))
                # An enemy attacks only once, so what it could do to a friend anyway counts less.
                for way, each in enumerate(harms):
                    dangers[way] += foe.lives * each * each / (each + foe.rival)
        danger = min(dangers) if may_turn else dangers[piece.way]
        way = piece.way if dangers[piece.way] == danger else dangers.index(danger)
        worth, target, harm = promise
        score = worth - self.plan.caution * danger * piece.stake
        return Stance(
            score, at, steps, way, target, harm, {name: harms[way] for name, harms in threats}
        )


def stance_of(plan: Plan, piece: Piece) -> Stance:
    """The one that the plan gives it, or else the one that it has."""
    if piece.stance is None:
        scales = Scales(plan, piece, 0, alone=True)
        piece.stance = scales.weigh(piece.at, int(piece.unit.spent))
    return piece.stance
