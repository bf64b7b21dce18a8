"""Weighing one unit's squares: the attack from there, the enemy's reply, and the go after."""

from typing import NamedTuple

from skirmish.bots.microbattle.arms import Harms
from skirmish.bots.microbattle.pieces import Piece, Stance, Toll
from skirmish.bots.microbattle.plan import Plan
from skirmish.table.map import Square

_COMPANY = 7  # squares: a friend farther off does not come into a unit's reckoning


class Foe(NamedTuple):
    """An enemy as one unit sees it, given what the unit's friends are doing."""

    piece: Piece
    prize: float  # for one more damage to it
    lives: float  # through the friends' attacks
    rival: float  # the best that it can do to a friend, as a chance of harming this unit


class Scales:
    def __init__(self, plan: Plan, piece: Piece, most: int, *, alone: bool = False) -> None:
        """For a unit that may move so many squares. `alone` takes no account of its friends."""
        self.plan, self.piece, self.most = plan, piece, most
        self.eyes, self.pull = plan.eyes(without=piece), plan.pull(piece)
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
        temper, name = self.plan.temper, enemy.unit.id
        toll, elsewhere = Toll(enemy, temper.finish), 0.0
        for stance, stake in friends:
            if stance.target == name:
                toll.take(stance.harm)
            if name in stance.risks:
                elsewhere = max(elsewhere, stance.risks[name] * stake)
        return Foe(enemy, toll.prize, toll.lives, elsewhere * temper.sharing / self.piece.stake)

    def ranked(self) -> list[Stance]:
        """Every square in reach, the best first. Of equals, the nearest."""
        stances = [self.weigh(at, steps) for at, steps in self.plan.moves(self.piece, self.most)]
        return sorted(stances, key=lambda stance: -stance.score)

    def weigh(self, at: Square, steps: int, *, may_turn: bool = True) -> Stance:
        plan, piece = self.plan, self.piece
        gain, target, harm = 0.0, None, 0.0
        if self.foes and piece.may_attack(plan.grid, at, steps):
            gain, target, harm = self.attack_from(at)
        if not steps and gain < plan.temper.rest and plan.can_rally(piece, at, steps):
            gain, target, harm = plan.temper.rest, None, 0.0
        prospect, dangers, threats = self._afterward(at)
        danger = min(dangers) if may_turn else dangers[piece.way]
        way = piece.way if dangers[piece.way] == danger else dangers.index(danger)
        score = gain + plan.hope * prospect - plan.caution * danger * piece.stake
        risks = {name: harms[way] for name, harms in threats}
        return Stance(score + self.pull(at, steps), at, steps, way, target, harm, risks)

    def attack_from(self, at: Square) -> tuple[float, str | None, float]:
        """The gain from the best attack, its target, and its chance of harming."""
        best: tuple[float, str | None, float] = (0.0, None, 0.0)
        for enemy, prize, _, _ in self.foes:
            harm = self.piece.chance_to_harm(self.plan.grid, at, enemy, self.eyes.taken)
            if harm * prize > best[0]:
                best = (harm * prize, enemy.unit.id, harm)
        return best

    def _afterward(self, at: Square) -> tuple[float, list[float], list[tuple[str, Harms]]]:
        """Its best chance in its next go, the danger for each facing, and who threatens it."""
        arms, steps, foresee = self.piece.arms, self.plan.grid.steps, self.eyes.harms
        prospect, dangers, threats = 0.0, [0.0] * 4, []
        for enemy, _, lives, rival in self.foes:
            apart = steps(at, enemy.at)
            if apart <= arms.reach and (harms := foresee(arms, at, enemy.arms, enemy.at)):
                prospect = max(prospect, harms[enemy.way] * enemy.stake * lives)
            if apart <= enemy.arms.reach and (harms := foresee(enemy.arms, enemy.at, arms, at)):
                threats.append((enemy.unit.id, harms))
                # An enemy attacks only once, so what it could do to a friend anyway counts less.
                for way, each in enumerate(harms):
                    dangers[way] += lives * each * each / (each + rival)
        return prospect, dangers, threats


def stance_of(plan: Plan, piece: Piece) -> Stance:
    """The one that the plan gives it, or else the one that it has."""
    if piece.stance is None:
        scales = Scales(plan, piece, 0, alone=True)
        piece.stance = scales.weigh(piece.at, int(piece.unit.spent))
    return piece.stance
