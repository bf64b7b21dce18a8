"""What one figure stands to gain and lose on each spot that it might move to."""

from dataclasses import dataclass
from math import dist

from skirmish.bots.army_plan import NO_PLAN, ArmyPlan
from skirmish.bots.fantasy.ratings import Rating, blow_chance
from skirmish.bots.fantasy.tasks import task_of
from skirmish.bots.fantasy.weights import Weights
from skirmish.bots.goals import Goals
from skirmish.bots.open_table.ratings import Ratings
from skirmish.geometry.points import TOLERANCE, Point
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.pace import can_move, is_pinned
from skirmish.rules.fantasy.screens import Screen, is_screened, screens_against
from skirmish.rules.fantasy.sight import in_sight
from skirmish.rules.fantasy.targets import can_shoot, may_attack, strikes_first
from skirmish.rules.fantasy.wounds import SHAKEN_WITHIN, is_shaken_by
from skirmish.tabletop.figures import MOVED

MAX_NEIGHBORS = 8  # only the nearest of each side count, so that a big battle stays quick
_MAX_COMPANY = 12  # the friends that count toward sharing the enemy's attention
_MAX_SIGHT_LINES = 2
_TABLE_EDGE = 1  # the inches from the table's edge within which a figure has no room
# How likely a figure is to be attacked on a spot, by what an enemy can do there.
_IF_CHARGEABLE, _IF_SHOOTABLE, _IF_THREATENED = 0.7, 0.5, 0.4


@dataclass(slots=True)
class Enemy:
    """An enemy as it matters to the moving figure. Distances are between centers."""

    rating: Rating
    at: Point
    contact: float  # the distance at which the two bases touch
    charge_range: float  # how far off it can still charge this turn
    shot_range: float  # how far off it can still shoot this turn
    next_turn_range: float  # how far off it can do either next turn
    blow: float  # the harm that the figure does to it in the open
    shot: float  # the harm that the figure does to it with its cover counted
    spared: float  # what friends are spared if it attacks the figure
    attention: float  # the chance that it picks the figure as its target
    foes: int  # how many other figures it is fighting


@dataclass(slots=True)
class SpotScore:
    """What a spot is worth, in points."""

    attack: float
    danger: float
    crowding: float  # the risk of morale tests, of blasts, and of routing off the table
    position: float  # progress in the figure's task, and good ground

    @property
    def total(self) -> float:
        return self.attack - self.danger - self.crowding + self.position


class SpotScorer:
    """Scores spots for one figure, `me`, with all the other figures where they are."""

    def __init__(
        self,
        battle: FantasyBattle,
        figure: FantasyFigure,
        weights: Weights,
        army_plan: ArmyPlan = NO_PLAN,
    ) -> None:
        self.battle, self.weights, goals = battle, weights, Goals(battle)
        self.army_plan = army_plan
        self._rate = Ratings(battle, Rating, weights).of
        self.me = me = self._rate(figure)
        self.friends = self._nearest(figure.side, MAX_NEIGHBORS + 1)[1:]
        nearest = self._nearest(1 - figure.side, MAX_NEIGHBORS)
        self.nearest_enemy = nearest[0].figure if nearest else None
        self._company = weights.company * min(len(battle.armies[figure.side]) - 1, _MAX_COMPANY) / 2
        self.enemies = [
            self._enemy(each)
            for each in nearest
            if dist(me.at, each.at) - me.radius - each.radius - me.move <= max(each.reach, me.range)
        ]
        self.task = task_of(battle, goals, army_plan, me, self.nearest_enemy, weights)
        attacks = army_plan.stance == "attack" and self.task.kind in ("fight", "flank")
        self._caution = weights.attack_caution if attacks else 1
        self.min_gain = weights.min_gain * me.harm_per_turn
        self.has_goals = bool(goals.all)
        self.wants_melee = not (self.has_goals or me.range)
        self._edge_margin = 0 if self.task.kind == "escape" else me.radius + _TABLE_EDGE
        self._screens: dict[str, list[Screen]] = {}  # by the charger's id
        self._morale_risks: list[tuple[Point, float, float]] | None = None

    def _nearest(self, side: int, count: int) -> list[Rating]:
        at, army = self.me.at, self.battle.armies[side].values()
        return list(map(self._rate, sorted(army, key=lambda each: dist(at, each.at))[:count]))

    def _enemy(self, enemy: Rating) -> Enemy:
        me, figure = self.me, enemy.figure
        contact = enemy.radius + me.radius + TOLERANCE
        foes = [self._rate(foe) for foe in self.battle.foes(figure) if foe.id != me.id]
        charge_range = shot_range = next_turn_range = 0.0
        if may_attack(figure) and not (foes and is_pinned(self.battle, figure)):
            if can_still_move := MOVED not in figure.marks:
                charge_range = contact + enemy.charge_move
            if enemy.range and can_shoot(figure):
                shot_range = contact + enemy.range + enemy.move_before_shot * can_still_move
            next_turn_range = contact + enemy.reach
        range_now = max(charge_range, shot_range)
        reach = (range_now or next_turn_range) - me.radius
        targets = foes or [
            friend for friend in self.friends if dist(enemy.at, friend.at) - friend.radius <= reach
        ]
        spared = 0.0
        if targets and (foes or range_now):
            spared = self.weights.friend_spared * sum(map(enemy.harm_to, targets)) / len(targets)
        factor = self._priority(enemy)
        blow = factor * me.harm_to(enemy)
        shot = factor * me.harm_to(enemy, cover=True) if enemy.in_cover else blow
        attention = 1 / (1 + len(targets) + (0 if foes else self._company))
        ranges = contact, charge_range, shot_range, next_turn_range
        return Enemy(enemy, enemy.at, *ranges, blow, shot, spared, attention, len(foes))

    def _priority(self, enemy: Rating) -> float:
        """The factor on the figure's attacks against an enemy."""
        plan, factor = self.army_plan, may_attack(self.me.figure) * enemy.target_priority
        guards = enemy.id in plan.threats and self.me.id not in plan.wards
        return factor * self.weights.threat_to_ward if guards else factor

    def is_screened(self, charger: FantasyFigure, target: FantasyFigure) -> bool:
        """Whether a screen would block a straight charge, with the other figures where they are."""
        if charger.id not in self._screens:
            self._screens[charger.id] = screens_against(self.battle, charger)
        return is_screened(charger, target, self._screens[charger.id])

    def touches_enemy(self, spot: Point) -> bool:
        """Whether the figure would touch an enemy on a spot, which would make its move a charge."""
        return any(dist(spot, enemy.at) <= enemy.contact for enemy in self.enemies)

    def overlaps_friend(self, spot: Point) -> bool:
        room = self.me.radius - TOLERANCE
        return any(dist(spot, friend.at) - friend.radius < room for friend in self.friends)

    def can_shoot_after(self, cost: float) -> bool:
        """Whether the figure can still shoot after a move that costs so many inches."""
        return self.me.range > 0 and cost <= self.me.move_before_shot + TOLERANCE

    def score(
        self, at: Point, cost: float, *, check_sight: bool = True, has_attacked: bool = False
    ) -> SpotScore:
        """Score a spot that costs so many inches to reach. Unchecked sight is taken to be clear."""
        me, weights, terrain = self.me, self.weights, self.battle.terrain
        cover, high = terrain.cover.contains(at), terrain.high.contains(at)
        cover = cover or self._is_behind_hedge(at)
        blow = next_turn_blow = danger = exposure = 0.0
        engaged, shots = False, []
        for enemy in self.enemies:
            distance, other = dist(at, enemy.at), enemy.rating
            if distance <= enemy.contact:
                gain, loss = self.melee(at, enemy, cover or high or other.in_cover or other.is_high)
                blow = max(blow, gain * (1 + weights.ganging_up * min(enemy.foes, 3)))
                danger, exposure, engaged = danger + loss, 1, True
                continue
            if distance <= enemy.contact + me.range:
                shots.append((enemy.shot, distance, other.id))
            if distance <= enemy.contact + me.move and enemy.blow > next_turn_blow:
                next_turn_blow = enemy.blow
            if distance <= enemy.charge_range and not self._is_behind_screen(at, other):
                weight, height, exposure = weights.charged, high, max(exposure, _IF_CHARGEABLE)
                blow = max(blow, weights.reply * enemy.blow)
            elif distance <= enemy.shot_range:
                weight, height = weights.shot_at * self._caution, False
                exposure = exposure or _IF_SHOOTABLE
            elif distance <= enemy.next_turn_range:
                weight, height = weights.next_turn_attack * self._caution, high and not other.range
                exposure = exposure or _IF_THREATENED
            else:
                continue
            danger += weight * enemy.attention * (other.harm_to(me, cover, height) - enemy.spared)
        attack = 0 if has_attacked else blow
        if shots and not engaged:
            shot = self._best_visible(at, shots) if check_sight else max(shots)[0]
            shot_now = weights.shot * shot if not has_attacked and self.can_shoot_after(cost) else 0
            attack = max(attack, shot_now) + weights.next_turn_shot * shot
        elif not engaged:
            attack += weights.next_turn_blow * next_turn_blow
        has_room = engaged or self.battle.map.holds(at, self._edge_margin)
        ground = weights.good_ground * (cover + high) - (0 if has_room else weights.at_table_edge)
        position = self.task.score(at, engaged) + ground * me.harm_per_turn
        return SpotScore(attack, danger, exposure and exposure * self._crowding(at), position)

    def melee(self, at: Point, enemy: Enemy, check_ground: bool = True) -> tuple[float, float]:
        """The harm that the figure does and suffers by fighting an enemy from a spot.

        Unless `check_ground`, both are taken to stand in the open.
        """
        battle, me, other = self.battle, self.me, enemy.rating
        ours, theirs = me.wound_chance(other), other.wound_chance(me)
        if check_ground:
            moved = me.figure.changed(at=at)
            ours = blow_chance(battle, moved, other.figure)
            theirs = blow_chance(battle, other.figure, moved)
        gain = ours * me.harm_of_wound(other) * self._priority(other)
        loss = theirs * other.harm_of_wound(me) * may_attack(other.figure) - enemy.spared
        if strikes_first(battle, me.figure, other.figure):
            loss -= abs(loss) * ours / other.figure.wounds
        elif may_attack(other.figure) and strikes_first(battle, other.figure, me.figure):
            gain *= 1 - theirs / me.figure.wounds
        return gain, loss / (1 + enemy.foes)

    def _is_behind_hedge(self, at: Point) -> bool:
        enemy = self.nearest_enemy
        return enemy is not None and self.battle.terrain.hedges.shelter(enemy.at, at)

    def _is_behind_screen(self, at: Point, enemy: Rating) -> bool:
        """Whether a spot is screened from an enemy. A figure that wants melee does not check."""
        if self.wants_melee:
            return False
        return self.is_screened(enemy.figure, self.me.figure.changed(at=at))

    def _best_visible(self, at: Point, shots: list[tuple[float, float, str]]) -> float:
        """The best of some shots that is in sight. Only the best and the nearest are checked."""
        battle, moved = self.battle, self.me.figure.changed(at=at)
        shots.sort(reverse=True)
        nearest = sorted(shots[_MAX_SIGHT_LINES:], key=lambda shot: shot[1])
        for harm, _, target_id in shots[:_MAX_SIGHT_LINES] + nearest[:_MAX_SIGHT_LINES]:
            if in_sight(battle.terrain, moved, battle.figures[target_id]):
                return harm
        return 0

    def _crowding(self, at: Point) -> float:
        me, weights, battle = self.me, self.weights, self.battle
        if self._morale_risks is None:
            self._morale_risks = self._find_morale_risks()
        risk = sum([risk for there, near, risk in self._morale_risks if dist(at, there) <= near])
        depth = battle.map.depth(at, battle.scenario.sides[me.figure.side].edge)
        near_own_edge = max(0, 1 - depth / (2 * me.move))
        return weights.crowding * risk + weights.near_own_edge * near_own_edge * me.morale_risk

    def _find_morale_risks(self) -> list[tuple[Point, float, float]]:
        """Each friend's place, a distance that a death or a blast reaches, and what it risks."""
        me, risks = self.me, []
        blasters = [enemy for enemy in self.enemies if enemy.rating.figure.profile.area]
        for friend in self.friends:
            near = me.radius + friend.radius + SHAKEN_WITHIN
            if dist(me.at, friend.at) > near + me.move:
                break
            risk = friend.fragility * me.morale_risk * is_shaken_by(me.figure, friend.figure)
            risk += me.fragility * friend.morale_risk * is_shaken_by(friend.figure, me.figure)
            share = 0.5 if can_move(self.battle, friend.figure) else 1  # it may yet move away
            risks.append((friend.at, near, share * risk))
            for enemy in blasters:
                near = me.radius + friend.radius + enemy.rating.figure.profile.area / 2
                harm = enemy.attention * (enemy.rating.harm_to(me) + enemy.rating.harm_to(friend))
                risks.append((friend.at, near, share * self.weights.blast * harm))
        return risks
