"""What one figure stands to gain and lose on each spot that it might move to."""

from dataclasses import dataclass
from math import dist

from skirmish.bots.fantasy.errands import errand_of, has_objectives, haste_of
from skirmish.bots.fantasy.pieces import Piece, ground_of, pieces_of
from skirmish.bots.fantasy.weights import Weights
from skirmish.geometry.points import TOLERANCE, Point
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.pace import can_move
from skirmish.rules.fantasy.screens import Screen, is_screened, screens_against
from skirmish.rules.fantasy.sight import in_sight
from skirmish.rules.fantasy.targets import strikes_first
from skirmish.rules.fantasy.wounds import SHAKEN_WITHIN
from skirmish.tabletop.figures import MOVED

_ENEMIES = 8  # it minds only the nearest, so a big battle costs no more for each figure
_FRIENDS = 8
_MOST_BACKING = 12  # friends that count toward sharing the enemy's attention
_STILL_MIRED = 0.6  # the share of a charge from slow ground that is taken to be in it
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
    def __init__(self, battle: FantasyBattle, figure: FantasyFigure, weights: Weights) -> None:
        self.battle, self.weights, side = battle, weights, figure.side
        pieces = self._pieces = pieces_of(battle, weights)
        me = self.me = pieces.named[figure.id]
        army = _nearest_first(me.at, pieces.armies[side])
        self.friends = army[1 : _FRIENDS + 1]
        self.enemies = _nearest_first(me.at, pieces.armies[1 - side])[:_ENEMIES]
        self._backing = weights.company * min(len(army) - 1, _MOST_BACKING) / 2
        self.rivals = [
            self._rival(each)
            for each in self.enemies
            if (gap := dist(me.at, each.at) - me.radius - each.radius - me.move) <= each.reach
            or gap <= me.range
        ]
        self._company: list[tuple[Point, float, float]] | None = None
        self._screens: dict[str, list[Screen]] = {}  # by charger
        self.bother = weights.stillness * me.power
        self.fire_after = me.fire_after + TOLERANCE if me.range else -1
        quarry = self.enemies[0] if self.enemies else None
        self.errand = errand_of(battle, me, quarry, haste_of(battle, pieces, side, weights))
        self.only_fights = not has_objectives(battle)
        self.is_brawler = self.only_fights and not me.range  # it need only close and strike
        self._edge = battle.scenario.sides[side].edge
        self._margin = 0 if self.errand.purpose == "escape" else me.radius + _SIDELINE

    def _rival(self, enemy: Piece) -> Rival:
        me, figure = self.me, enemy.figure
        touch = enemy.radius + me.radius + TOLERANCE
        if foes := self.battle.foes(figure):
            foes = [foe for foe in foes if foe.id != me.id]
        charge = shoot = later = 0.0
        if enemy.armed and (not foes or figure.profile.attack_on_the_move):
            if moves := MOVED not in figure.marks:
                charge = touch + enemy.move / (1 + _STILL_MIRED * enemy.mired)
            if enemy.range and figure.spent <= enemy.fire_after + TOLERANCE:
                shoot = touch + enemy.range + enemy.fire_after * moves
            later = touch + enemy.reach
        now = charge if charge > shoot else shoot
        others, harm = self._other_targets(enemy, foes, (now or later) - me.radius)
        spared = self.weights.decoy * harm / others if others and (foes or now) else 0
        share = 1 / (1 + others + (0 if foes else self._backing))
        stake = me.stakes[enemy.damage] * enemy.splash * enemy.armed
        bare, better, best = me.chances[enemy.bonus]
        harms = (bare * stake - spared, better * stake - spared, best * stake - spared)
        stake = enemy.stakes[me.damage] * me.splash * me.armed * enemy.wanted
        bare, better, best = enemy.chances[me.bonus]
        blows = (bare * stake, better * stake, best * stake)
        return Rival(enemy.at, touch, charge, shoot, later, blows, harms, share, len(foes), enemy)

    def _other_targets(
        self, enemy: Piece, foes: list[FantasyFigure], reach: float
    ) -> tuple[int, float]:
        """How many friends an enemy might attack instead, and the sum of what they would suffer."""
        count, harm = len(foes), 0.0
        for foe in foes:
            harm += enemy.harm_to(self._pieces.named[foe.id])
        for friend in () if foes else self.friends:
            if dist(enemy.at, friend.at) - friend.radius <= reach:
                count += 1
                harm += enemy.harm_to(friend)
        return count, harm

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

    def is_screened(self, charger: FantasyFigure, target: FantasyFigure) -> bool:
        """Whether a screen would block a straight charge, with the other figures where they are."""
        if charger.id not in self._screens:
            self._screens[charger.id] = screens_against(self.battle, charger)
        return is_screened(charger, target, self._screens[charger.id])

    def _is_behind_screen(self, at: Point, enemy: Piece) -> bool:
        """Whether a spot is screened from an enemy. A figure that wants the fight does not ask."""
        return not self.is_brawler and self.is_screened(enemy.figure, self.me.figure.changed(at=at))

    def is_clear(self, spot: Point) -> bool:
        """Of the enemy, so that going there is not mistaken for a charge."""
        for rival in self.rivals:  # noqa: SIM110 (twice as quick as `all`)
            if dist(spot, rival.at) <= rival.touch:
                return False
        return True

    def is_vacant(self, spot: Point) -> bool:
        """Of friends."""
        room = self.me.radius - TOLERANCE
        for friend in self.friends:  # noqa: SIM110
            if dist(spot, friend.at) - friend.radius < room:
                return False
        return True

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
            if apart <= rival.charge and not self._is_behind_screen(at, enemy):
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
        reply *= weights.reply
        attack = 0 if spent else blow if blow > reply else reply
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
        theirs: int = enemy.cover or enemy.high
        mine: int = terrain.cover.contains(at) or terrain.high.contains(at)
        if theirs or mine:  # the rules say whether that ground counts
            moved = me.figure.changed(at=at)
            theirs = theirs and ground_of(self.battle, moved, enemy.figure)
            mine = mine and ground_of(self.battle, enemy.figure, moved)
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
        if self._company is None:
            self._company = self._companions()
        for there, near, risk in self._company:
            if dist(at, there) <= near:
                risks += risk
        cornered = 1 - self.battle.map.depth(at, self._edge) / (2 * me.move)
        return weights.crowding * risks + weights.cornered * cornered * me.fear * (cornered > 0)


def _nearest_first(at: Point, army: list[Piece]) -> list[Piece]:
    return sorted(army, key=lambda each: dist(at, each.at))
