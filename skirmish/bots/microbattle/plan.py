"""One side's intentions for its go, before any die is rolled."""

from collections.abc import Callable

from skirmish.bots.microbattle.arms import arms_of
from skirmish.bots.microbattle.eyes import Eyes
from skirmish.bots.microbattle.goals import FAR, Goals
from skirmish.bots.microbattle.pieces import Piece, Stance
from skirmish.bots.microbattle.temper import Temper
from skirmish.geometry.map import EDGES, Square, nearest_edge
from skirmish.rules.microbattle.battle import Unit
from skirmish.rules.microbattle.battlefield import Battlefield, square_of

# In units lost: for getting away, and for each square nearer to an objective.
_AWAY, _HURRY, _STROLL, _KEEP_CLOSE = 2.0, 0.4, 0.06, 0.02


class Plan:
    def __init__(self, field: Battlefield, side: int, temper: Temper, eyes: type[Eyes]) -> None:
        self.grid, self.temper, self._eyes = field.grid, temper, eyes
        self.goals = Goals(field, side)
        battle = field.battle
        self.ours = {name: self._piece(unit) for name, unit in battle.armies[side].items()}
        self.theirs = [self._piece(unit) for unit in field.enemies(side)]
        self.taken, self._enemy_squares = set(field.units), field.enemy_squares(side)
        self.rallies = battle.options.rally
        # After the turn's second half, the initiative may give this side two goes in a row.
        second = battle.acting != battle.notes.first
        haste = 1 if self.goals.can_wait else 1 + temper.impatience(battle)
        self.caution = (temper.caution_second if second else temper.caution_first) / haste
        self.hope = temper.hope_second if second else temper.hope_first
        self.drive = temper.drive * haste

    def _piece(self, unit: Unit) -> Piece:
        arms, way = arms_of(unit.profile), EDGES.index(nearest_edge(unit.facing))
        stake = arms.worth * self.temper.share(unit) * self.goals.importance(unit)
        return Piece(unit, arms, square_of(unit), way, stake)

    def eyes(self, without: Piece | None = None) -> Eyes:
        taken = self.taken - {without.at} if without else self.taken
        return self._eyes(self.grid, taken, self._enemy_squares)

    def moves(self, piece: Piece, most: int) -> list[tuple[Square, int]]:
        """Each square within so many that no friend is meant for, with the steps to it.

        Units move in the order of their first planning, so later second thoughts block no route.
        """
        if piece.routes is None:
            piece.routes = self.grid.routes(piece.at, most, self.taken)
        others = self.taken - {piece.at}
        return [(at, len(route) - 1) for at, route in piece.routes.items() if at not in others]

    def nearest_place(self, piece: Piece, stance: Stance) -> None:
        self.taken.discard(piece.at)
        self.taken.add(stance.at)
        piece.at, piece.way, piece.stance = stance.at, stance.way, stance

    def near(self, piece: Piece, slack: int = 0) -> list[Piece]:
        """The enemies that could attack it or be attacked, were it so many squares nearer."""
        steps, start, reach = self.grid.steps, square_of(piece.unit), piece.arms.reach
        return [
            enemy
            for enemy in self.theirs
            if steps(start, enemy.at) - slack <= max(reach, enemy.arms.reach)
        ]

    def safest_way(self, piece: Piece) -> int:
        """It depends on no friend's facing, so that turning comes to an end."""
        eyes, dangers = self.eyes(), [0.0] * 4
        for enemy in self.near(piece):
            harms = eyes.harms(enemy.arms, enemy.at, piece.arms, piece.at)
            for way, harm in enumerate(harms or ()):
                dangers[way] += harm * harm
        return min(
            (EDGES.index(nearest_edge(piece.unit.facing)), *range(4)), key=dangers.__getitem__
        )

    def can_rally(self, piece: Piece, at: Square, steps: int) -> bool:
        return (
            self.rallies
            and piece.unit.wounds == 1
            and not steps
            and piece.may_attack(self.grid, at, steps)
            and all(self.grid.steps(at, enemy.at) > 1 for enemy in self.theirs)
        )

    def pull(self, piece: Piece) -> Callable[[Square, int], float]:
        """What a square is worth for lying toward an objective, or else toward the enemy."""
        unit, goals = piece.unit, self.goals
        far, rate = goals.to_enemy, self.drive
        if errand := goals.errands.get(unit.id):
            far, rate = errand.far, _HURRY if errand.urgent else _STROLL
            if errand.leaves:
                return lambda at, steps: -rate * far.get(at, FAR) or _AWAY * bool(steps)
        elif goals.post:
            far, rate = goals.post, _KEEP_CLOSE
        elif goals.can_wait or goals.is_guarded(unit):
            rate = 0
        elif unit.wounds == 1 and self.rallies:
            rate *= self.temper.drive_damaged
        return lambda at, steps: -rate * far.get(at, FAR)
