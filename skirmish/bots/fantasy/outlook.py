"""What one figure stands to gain and lose on each spot that it might move to."""

from dataclasses import dataclass
from math import dist, sqrt

from skirmish.bots.fantasy.errands import errand_of, haste_of
from skirmish.bots.fantasy.pieces import Piece, ground_of, pieces_of
from skirmish.bots.fantasy.weights import Weights
from skirmish.engine.state import MOVED
from skirmish.rules.fantasy.notes import Fighter, Skirmish
from skirmish.rules.fantasy.pace import can_move
from skirmish.rules.fantasy.targets import in_sight, strikes_first
from skirmish.rules.fantasy.wounds import SHAKEN_WITHIN
from skirmish.table.geometry import TOLERANCE, Point

_ENEMIES = 8  # it minds only the nearest, so a big battle costs no more for each figure
_FRIENDS = 12
_SIGHT_LINES = 2
_SIDELINE = 1  # inches from the table's edge
# How likely a fight is on a spot, by what the enemy can do there.
_CHARGED, _SHOT_AT, _THREATENED = 0.7, 0.5, 0.4


@dataclass(slots=True)
class Rival:
    """An enemy as it concerns this figure. Distances are between centers."""

    at: Point
    touch: float
    charge: float  # how far off it can still charge this turn
    shoot: float  # or shoot
    later: float  # or do either next turn
    blows: tuple[float, ...]  # the harm that this figure does to it, by its ground
    harms: tuple[float, ...]  # and suffers from it, less what a friend is spared
    share: float  # of its attention
    foes: int
    piece: Piece


@dataclass(slots=True)
class Verdict:
    """A spot's merits, in points."""

    attack: float
    danger: float
    crowding: float
    position: float

    @property
    def score(self) -> float:
        return self.attack - self.danger - self.crowding + self.position


class Outlook:
    def __init__(self, battle: Skirmish, figure: Fighter, weights: Weights) -> None:
        self.battle, self.weights = battle, weights
        self._pieces = pieces_of(battle, weights)
        self.me = self._pieces.of(battle, figure)
        self.friends = self._nearest(figure.side, _FRIENDS + 1)
        self.friends.remove(self.me)
        self.enemies = self._nearest(1 - figure.side, _ENEMIES)
        me, company = self.me, weights.company * len(self.friends) / 2
        self.rivals = [
            self._rival(each, company)
            for each in self.enemies
            if dist(me.at, each.at) - me.radius - each.radius - me.move <= max(each.reach, me.reach)
        ]
        self._company = self._companions() if self.rivals else []
        self.bother = weights.stillness * me.power
        self.fire_after = me.fire_after + TOLERANCE if me.range else -1
        self.errand = errand_of(
            battle, self.me, self._quarry(), haste_of(battle, figure.side, weights)
        )
        self._edge = battle.scenario.sides[figure.side].edge
        self._margin = 0 if self.errand.purpose == "escape" else me.radius + _SIDELINE

    def _nearest(self, side: int, count: int) -> list[Piece]:
        battle, at, of = self.battle, self.me.at, self._pieces.of
        figures = sorted(battle.armies[side].values(), key=lambda each: dist(at, each.at))
        return [of(battle, each) for each in figures[:count]]

    def _rival(self, enemy: Piece, company: float) -> Rival:
        battle, me, figure, weights = self.battle, self.me, enemy.figure, self.weights
        touch, at = enemy.radius + me.radius + TOLERANCE, enemy.at
        foes = [foe for foe in battle.foes(figure) if foe.id != me.id]
        charge = shoot = later = 0.0
        if enemy.armed and (not foes or figure.profile.attack_on_the_move):
            moves, fire_after = MOVED not in figure.marks, enemy.fire_after
            charge = enemy.move * moves
            if enemy.range and figure.spent <= fire_after + TOLERANCE:
                shoot = enemy.range + fire_after * moves
            later = enemy.reach
        if foes:
            others = [enemy.harm_to(self._pieces.of(battle, foe)) for foe in foes]
        else:
            reach = max(charge, shoot) or later
            others = [
                enemy.harm_to(each)
                for each in self.friends
                if dist(at, each.at) - each.radius - enemy.radius <= reach
            ]
        busy = foes or charge or shoot
        spared = weights.decoy * sum(others) / len(others) if others and busy else 0
        stake = me.stakes[enemy.damage] * enemy.splash * enemy.armed
        bare, better, best = me.chances[enemy.bonus]
        harms = (bare * stake - spared, better * stake - spared, best * stake - spared)
        stake = enemy.stakes[me.damage] * me.splash * me.armed * enemy.wanted
        bare, better, best = enemy.chances[me.bonus]
        share = 1 / (1 + len(others) + (0 if foes else company))
        return Rival(
            at,
            touch,
            charge and touch + charge,
            shoot and touch + shoot,
            later and touch + later,
            (bare * stake, better * stake, best * stake),
            harms,
            share,
            len(foes),
            enemy,
        )

    def _companions(self) -> list[tuple[Point, float, float]]:
        """Each friend's place, how near is too near, and what is then at risk."""
        me, found = self.me, []
        for friend in self.friends:
            near = me.radius + friend.radius + SHAKEN_WITHIN
            if dist(me.at, friend.at) > near + me.move:
                break
            risk = friend.frailty * me.fear * friend.shakes(me)
            risk += me.frailty * friend.fear * me.shakes(friend)
            found.append(
                (friend.at, near, risk / 2 if can_move(self.battle, friend.figure) else risk)
            )
        return found

    def _quarry(self) -> Piece | None:
        """The enemy that it would best fight, for the time that it takes to get there."""
        me = self.me

        def lure(enemy: Piece) -> float:
            gap = dist(me.at, enemy.at) - me.radius - enemy.radius - me.range
            return sqrt(me.harm_to(enemy)) / (1 + gap / me.move if gap > 0 else 1)

        return max(self.enemies, key=lure, default=None)

    def weigh(self, at: Point, cost: float, *, sure: bool, spent: bool = False) -> Verdict:
        """Sight is taken on trust unless `sure`. A figure that has `spent` its attack has none."""
        me, weights, terrain = self.me, self.weights, self.battle.terrain
        cover, high = terrain.cover.contains(at), terrain.high.contains(at)
        blow = reply = opening = struck = drawn = heat = 0.0
        engaged, reach, move, shots = False, me.range or -1, me.move, []
        for rival in self.rivals:
            apart, touch, blows, enemy = dist(at, rival.at), rival.touch, rival.blows, rival.piece
            if apart <= touch:
                gain, loss = self.exchange(at, rival)
                blow = max(blow, gain * (1 + weights.ganging * min(rival.foes, 3)))
                struck += loss / (1 + rival.foes)
                engaged = True
                continue
            if apart <= touch + reach:
                shots.append((blows[enemy.cover], apart, enemy.id))
            if apart <= touch + move and blows[0] > opening:
                opening = blows[0]
            if apart <= rival.charge:
                drawn += weights.charged * rival.share * rival.harms[cover + high]
                reply = blows[0] if blows[0] > reply else reply
                heat = _CHARGED
            elif apart <= rival.shoot:
                drawn += weights.shot_at * rival.share * rival.harms[cover]
                heat = heat or _SHOT_AT
            elif apart <= rival.later:
                ground = cover + (high and not enemy.range)
                drawn += weights.next_turn * rival.share * rival.harms[ground]
                heat = heat or _THREATENED
        attack = 0 if spent else max(blow, weights.reply * reply)
        if engaged:
            heat = 1
        elif shots:
            shot = self._best_shot(at, shots) if sure else max(shots)[0]
            now = weights.shot * shot if cost <= self.fire_after and not spent else 0
            attack = max(attack, now) + weights.next_shot * shot
        else:
            attack += weights.next_blow * opening
        crowding = heat and heat * self._crowding(at)
        sidelined = not (engaged or self.battle.map.holds(at, self._margin))
        footing = weights.ground * (cover + high) - weights.sidelined * sidelined
        position = self.errand.merit(at, engaged) + footing * me.power
        return Verdict(attack, weights.struck * struck + drawn, crowding, position)

    def exchange(self, at: Point, rival: Rival) -> tuple[float, float]:
        """The harm done and suffered in a round of blows. A first strike may get no reply."""
        me, enemy, terrain = self.me, rival.piece, self.battle.terrain
        theirs = mine = 0
        if enemy.cover or enemy.high or terrain.cover.contains(at) or terrain.high.contains(at):
            moved = me.figure.changed(at=at)
            theirs = ground_of(self.battle, moved, enemy.figure)
            mine = ground_of(self.battle, enemy.figure, moved)
        gain, loss = rival.blows[theirs], rival.harms[mine]
        if strikes_first(self.battle, me.figure, enemy.figure):
            loss -= abs(loss) * enemy.chances[me.bonus][theirs] / enemy.figure.wounds
        elif enemy.armed and strikes_first(self.battle, enemy.figure, me.figure):
            gain *= 1 - me.chances[enemy.bonus][mine] / me.figure.wounds
        return gain, loss

    def _best_shot(self, at: Point, shots: list[tuple[float, float, str]]) -> float:
        """Sight lines are slow to draw, so it tries only the best targets and the nearest."""
        battle, moved = self.battle, self.me.figure.changed(at=at)
        shots.sort(reverse=True)
        nearest = sorted(shots[_SIGHT_LINES:], key=lambda shot: shot[1])
        for harm, _, name in shots[:_SIGHT_LINES] + nearest[:_SIGHT_LINES]:
            if in_sight(battle.terrain, moved, battle.figures[name]):
                return harm
        return 0

    def _crowding(self, at: Point) -> float:
        me, weights, risks = self.me, self.weights, 0.0
        for there, near, risk in self._company:
            if dist(at, there) <= near:
                risks += risk
        cornered = 1 - self.battle.map.depth(at, self._edge) / (2 * me.move)
        return weights.crowding * risks + weights.cornered * cornered * me.fear * (cornered > 0)
