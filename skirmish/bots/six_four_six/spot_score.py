"""What one figure stands to gain and lose on each spot that it might move to."""

from math import dist
from typing import NamedTuple

from skirmish.bots.army_plan import NO_PLAN, ArmyPlan
from skirmish.bots.goals import Goals
from skirmish.bots.open_table.tasks import Task, TaskChooser
from skirmish.bots.six_four_six.ratings import FightRatings, Rating
from skirmish.bots.six_four_six.weights import Weights
from skirmish.geometry.points import TOLERANCE, Point
from skirmish.geometry.routing.mover import Pace
from skirmish.geometry.terrain import crosses
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure
from skirmish.rules.six_four_six.gangs import MAX_FIGHTERS, proposed_gang, win_and_lose
from skirmish.rules.six_four_six.sight import has_cover, why_no_shot
from skirmish.tabletop.figures import MOVED

_MAX_ENEMIES = 6  # only the nearest count, so that a big battle stays quick
_IN_RANGE = 4  # an enemy that has the figure in range counts as being at most so many inches away
_FREE_NEXT_GO = 0.4  # the chance that an enemy in a fight is free for its next go
_MAX_QUIET_TURNS = 2  # after so many turns without an attack, even a gun goes right up to the enemy


class Threat(NamedTuple):
    """What an enemy could do to the figure in its next go. Distances are between centers."""

    at: Point
    charge_range: float
    charge: float
    shot_range: float
    shot: tuple[float, float]  # in the open and in cover


class Target(NamedTuple):
    """An enemy that the figure might shoot."""

    gain: tuple[float, float]  # in the open and in cover
    range: float  # between centers
    figure: SixFourSixFigure


class SpotScorer:
    """Scores spots for one figure that can move so many inches, with the others where they are."""

    def __init__(
        self,
        battle: SixFourSixBattle,
        figure: SixFourSixFigure,
        weights: Weights,
        move: float,
        army_plan: ArmyPlan = NO_PLAN,
    ) -> None:
        self.battle, self.figure, self.weights, self.move = battle, figure, weights, move
        self._ratings = ratings = FightRatings(battle)
        self.me = ratings.of(figure)
        self._army_plan = army_plan
        # In an attack, a figure with no gun to speak of accepts the fire that its friends share.
        self._closes_in = army_plan.stance == "attack" and self.me.range < battle.options.long
        self._closes_in &= figure.id not in army_plan.wards
        army, enemies = (
            list(map(ratings.of, battle.armies[side].values()))
            for side in (figure.side, 1 - figure.side)
        )
        self.task = self._task(army, enemies)
        self.enemies = self._most_important(enemies)
        # The friends who are not in a fight, each with how far its base can still reach.
        self._friends = [
            (each, each.figure.radius + (0 if MOVED in each.figure.marks else each.move))
            for each in (army if self.enemies else ())
            if each.figure.id != figure.id and not battle.foes(each.figure)
        ]
        self.threats = [threat for enemy in self.enemies if (threat := self._threat(enemy))]
        self.targets = self._targets() if self.me.range else []
        self._under_fire = any(threat.shot_range for threat in self.threats)
        self._max_harm = self.me.own_worth * (1 + self.me.fall_chance) / 2

    def _task(self, army: list[Rating], enemies: list[Rating]) -> Task:
        battle, me, weights, goals = self.battle, self.me, self.weights, Goals(self.battle)
        ours, theirs = (sum(each.firepower for each in side) for side in (army, enemies))
        urgency = weights.urgency.of(
            battle, goals, self.figure.side, (theirs - ours) / (theirs + ours + 1)
        )
        toward_enemy = weights.toward_enemy * urgency * (1 if me.range else weights.unarmed)
        toward_enemy *= weights.attack_pull if self._closes_in else 1
        if self._army_plan.stance == "hold":
            toward_enemy = 0
        toward_objective = weights.toward_objective * me.own_worth
        nearest = min(enemies, key=lambda enemy: dist(me.at, enemy.at), default=None)
        return TaskChooser(
            battle,
            goals,
            self._army_plan,
            self.figure,
            Pace(me.move or battle.options.short),
            self._range_against,
            fight=toward_enemy * me.own_worth,
            guard=toward_objective,
            hold=toward_objective,
            escape=weights.toward_exit * me.own_worth,
            escaped=2 * me.own_worth,
        ).choose(nearest.figure if nearest else None)

    def _range_against(self, enemy: SixFourSixFigure) -> float:
        battle = self.battle
        is_quiet = battle.turn - battle.last_attack > _MAX_QUIET_TURNS
        if is_quiet or not self.me.range or crosses(battle.terrain.solid, self.me.at, enemy.at):
            return 0
        # A gun that shoots across the table still needs a line, which is likelier from nearby.
        return min(self.me.range, 3 * battle.options.long)

    def _most_important(self, enemies: list[Rating]) -> list[Rating]:
        """The enemies that could attack or be attacked soon, near and valuable ones first."""
        at, reach, found = self.me.at, self.move + self.figure.radius, []
        for enemy in enemies:
            gap = dist(at, enemy.at) - enemy.figure.radius - reach
            if gap <= enemy.move + enemy.range or gap <= self.me.range:
                nearness = min(gap, max(0, gap - enemy.range) + _IN_RANGE)
                found.append((nearness - enemy.own_worth, enemy.figure.id, enemy))
        return [enemy for *_, enemy in sorted(found)[:_MAX_ENEMIES]]

    def _threat(self, enemy: Rating) -> Threat | None:
        weights, me, at = self.weights, self.me, enemy.at
        charge_range = enemy.figure.radius + self.figure.radius + TOLERANCE + enemy.move
        if dist(at, me.at) > charge_range + enemy.range + self.move:
            return None
        reach = enemy.move + enemy.range + enemy.figure.radius
        others = len([each for each, rim in self._friends if dist(at, each.at) <= reach + rim])
        share = 1 / (1 + weights.company * others)
        share *= _FREE_NEXT_GO if self.battle.foes(enemy.figure) else 1
        share *= weights.attack_caution if self._closes_in else 1
        charge = share * weights.charged * self._loss_if_charged(enemy) if enemy.move else 0
        in_open, in_cover = enemy.kills(self.figure.profile.save)
        factor = share * weights.shot_at * me.own_worth
        shot_range = enemy.range and charge_range + enemy.range
        return Threat(at, charge_range, charge, shot_range, (factor * in_open, factor * in_cover))

    def _loss_if_charged(self, enemy: Rating) -> float:
        """The expected loss against an enemy with one helper, as a charger is seldom alone."""
        me = self.me
        win, lose = win_and_lose(me.roll_alone, enemy.roll_with_helper)
        gain = self.weights.harm_to_charger * win * enemy.fall_chance * enemy.own_worth
        return max(0, lose * me.fall_chance * me.own_worth - gain)

    def _targets(self) -> list[Target]:
        """The enemies that the figure could have in range after its move, best first."""
        me, targets = self.me, []
        for enemy in self.enemies:
            reach = me.range + self.figure.radius + enemy.figure.radius
            if dist(me.at, enemy.at) <= reach + self.move and not self.battle.foes(enemy.figure):
                in_open, in_cover = me.kills(enemy.figure.profile.save)
                gain = (in_open * enemy.worth, in_cover * enemy.worth)
                targets.append(Target(gain, reach + TOLERANCE, enemy.figure))
        return sorted(targets, key=lambda target: -target.gain[0])

    def position(self, at: Point) -> float:
        """The score of a spot, without the figure's shot from there."""
        return self.task.score(at) - self.danger(at)

    def danger(self, at: Point, ignore: Point | None = None) -> float:
        """The harm to expect on a spot, from every enemy but the one that stands at `ignore`."""
        terrain = self.battle.terrain
        in_cover = self._under_fire and (terrain.cover.contains(at) or terrain.hedges.are_near(at))
        return self._harm(at, in_cover, ignore)

    def _harm(self, at: Point, in_cover: bool, ignore: Point | None, farther: float = 0) -> float:
        total = 0.0
        for there, charge_range, charge, shot_range, shot in self.threats:
            if there != ignore:
                distance = dist(at, there) + farther
                harm = charge if distance <= charge_range else 0
                total += max(harm, shot[in_cover]) if distance <= shot_range else harm
        return total / (1 + total / self._max_harm)

    def best_possible(self) -> float:
        """A score that no spot within the figure's move beats, even with its shot."""
        least_harm = self._harm(self.me.at, True, None, self.move + TOLERANCE)
        return self.task.bonus - least_harm + (self.targets[0].gain[0] if self.targets else 0)

    def best_shot_if_open(self, at: Point) -> float:
        """The gain of the best shot from a spot if no line were blocked or gave cover."""
        for gains, reach, target in self.targets:
            if dist(at, target.at) <= reach:
                return gains[0]
        return 0

    def best_shot(self, at: Point) -> tuple[float, SixFourSixFigure | None]:
        """The gain of the best shot from a spot, and its target."""
        best: tuple[float, SixFourSixFigure | None] = (0, None)
        shooter = self.figure.changed(at=at) if self.targets else self.figure
        for gains, reach, target in self.targets:
            if gains[0] <= best[0]:
                break
            if dist(at, target.at) <= reach and not why_no_shot(self.battle, shooter, target):
                gain = gains[has_cover(self.battle.terrain, at, target.at)]
                best = (gain, target) if gain > best[0] else best
        return best

    def charge(self, target: SixFourSixFigure, at: Point) -> float:
        """The score of a charge that ends on a spot."""
        weights, task, full_move = self.weights, self.task, self.task.pull * self.move
        score = weights.fight * self._gain_by_joining(target)
        score -= weights.danger_in_fight * self.danger(at, ignore=target.at)
        if not self.me.range and task.kind in ("fight", "hold", "guard"):
            score += weights.unarmed_charge * self.me.own_worth
        if not self.battle.foes(target):
            guns = [friend for friend, _ in self._friends if friend.range]
            in_range = [gun for gun in guns if dist(gun.at, target.at) <= gun.range + 1]
            score -= weights.lost_target * len(in_range)
        # A fight is as good as a full move toward one, but costs a go on the way out.
        if task.kind in ("fight", "guard"):
            return score + min(0, task.score(self.me.at) + full_move)
        return score + task.score(at) - (full_move if task.kind == "escape" else 0)

    def _gain_by_joining(self, target: SixFourSixFigure) -> float:
        battle, gain_of, figure = self.battle, self._ratings.gain, self.figure
        gang = battle.foes(target)
        if len(gang) == 1 and len(others := battle.foes(gang[0])) > 1:
            # The figure draws one enemy off a friend who is outnumbered.
            rest = proposed_gang(each for each in others if each.id != target.id)
            relief = gain_of((gang[0],), rest) - gain_of((gang[0],), proposed_gang(others))
            return gain_of((figure,), (target,)) + relief
        before = gain_of(proposed_gang(gang), (target,)) if gang else 0
        joiners = [figure] + [
            friend.figure
            for friend, rim in self._friends
            if MOVED not in friend.figure.marks and dist(friend.at, target.at) < rim + target.radius
        ]
        gains_each = [
            (gain_of(proposed_gang(gang + joiners[:count]), (target,)) - before) / count
            for count in range(1, 1 + max(1, min(len(joiners), MAX_FIGHTERS - len(gang))))
        ]
        return gains_each[0] + self.weights.follow_up * (max(gains_each) - gains_each[0])
