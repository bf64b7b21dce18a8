"""What one figure stands to gain and lose on each spot that it might move to."""

from dataclasses import dataclass
from functools import lru_cache
from math import dist
from typing import NamedTuple

from skirmish.bots.six_four_six.errands import errand_of, haste_of
from skirmish.bots.six_four_six.stakes import Kind, kills, stakes_of
from skirmish.bots.six_four_six.temper import Temper
from skirmish.geometry.points import TOLERANCE, Point
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure
from skirmish.rules.six_four_six.gangs import MAX_FIGHTERS, proposed_gang, win_and_lose
from skirmish.rules.six_four_six.odds import FightRoll
from skirmish.rules.six_four_six.sight import has_cover, why_no_shot
from skirmish.tabletop.figures import MOVED

_RIVALS = 6  # it minds only the nearest, so a big battle costs no more for each figure
_NEAR = 4  # inches
_ENGAGED = 0.4  # the chance that an enemy in a fight is free for its next go


@dataclass(slots=True)
class Danger:
    """What an enemy could do in its next go. Distances are between centers."""

    at: Point
    charges_within: float
    charge: float
    shoots_within: float
    shot: tuple[float, float]  # in the open and in cover


class Mark(NamedTuple):
    """An enemy that this figure might shoot."""

    gain: tuple[float, float]  # in the open and in cover
    within: float
    figure: SixFourSixFigure


@lru_cache(maxsize=256)
def _loss_if_charged(kind: Kind, by: Kind, bravery: float) -> float:
    """A charger seldom comes alone."""
    win, lose = win_and_lose(kind.hand, FightRoll(by.hand.trait, 1))
    return max(0, lose * kind.falls * kind.worth - bravery * win * by.falls * by.worth)


class Outlook:
    def __init__(
        self, battle: SixFourSixBattle, me: SixFourSixFigure, temper: Temper, move: float
    ) -> None:
        self.battle, self.me, self.temper, self.move = battle, me, temper, move
        self._stakes = stakes = stakes_of(battle)
        self.kind = stakes.kind(me)
        haste = haste_of(battle, stakes, me.side, temper)
        haste *= 1 if self.kind.range else temper.unarmed
        self.errand = errand_of(battle, stakes, me, haste, temper.duty)
        self.rivals = self._nearest()
        self._friends = self._company() if self.rivals else []
        self.dangers = [each for rival in self.rivals if (each := self._danger(rival))]
        self._under_fire = any(each.shoots_within for each in self.dangers)
        self.marks = self._marks() if self.kind.range else []
        self._most_harm = self.kind.worth * (1 + self.kind.falls) / 2

    def _nearest(self) -> list[SixFourSixFigure]:
        at, reach, found = self.me.at, self.move + self.me.radius, []
        for enemy in self.battle.armies[1 - self.me.side].values():
            kind, gap = self._stakes.kind(enemy), dist(at, enemy.at) - enemy.radius - reach
            if gap <= kind.move + kind.range or gap <= self.kind.range:
                # A sniper matters from afar, and so does a prize.
                found.append((min(gap, max(0, gap - kind.range) + _NEAR) - kind.worth, enemy.id))
        return [self.battle.figures[name] for _, name in sorted(found)[:_RIVALS]]

    def _company(self) -> list[tuple[Point, float, SixFourSixFigure]]:
        """The friends who are not in a fight, each with how far it can still get its rim."""
        battle, kind = self.battle, self._stakes.kind
        return [
            (each.at, each.radius + (0 if MOVED in each.marks else kind(each).move), each)
            for each in battle.armies[self.me.side].values()
            if each.id != self.me.id and not battle.foes(each)
        ]

    def _danger(self, rival: SixFourSixFigure) -> Danger | None:
        temper, mine, kind, at = self.temper, self.kind, self._stakes.kind(rival), rival.at
        touch = rival.radius + self.me.radius + TOLERANCE
        reach = kind.move + kind.range
        if dist(at, self.me.at) > touch + reach + self.move:
            return None
        reach += rival.radius
        others = len([1 for spot, stride, _ in self._friends if dist(at, spot) <= reach + stride])
        share = (_ENGAGED if self.battle.foes(rival) else 1) / (1 + temper.company * others)
        loss = _loss_if_charged(mine, kind, temper.bravery) if kind.move else 0
        charge = share * temper.fear_of_charges * loss
        if not kind.range:
            return Danger(at, touch + kind.move, charge, 0, (0, 0))
        profile, save = rival.profile, self.me.profile.save
        stake = share * temper.fear_of_shots * mine.worth * profile.shots
        shot = (stake * kills(profile.hit, save), stake * kills(profile.hit + 1, save))
        return Danger(at, touch + kind.move, charge, touch + kind.move + kind.range, shot)

    def _marks(self) -> list[Mark]:
        me, profile, marks = self.me, self.me.profile, []
        for rival in self.rivals:
            within = self.kind.range + me.radius + rival.radius
            if dist(me.at, rival.at) <= within + self.move and not self.battle.foes(rival):
                stake, save = profile.shots * self._stakes.worth(rival), rival.profile.save
                gain = (stake * kills(profile.hit, save), stake * kills(profile.hit + 1, save))
                marks.append(Mark(gain, within + TOLERANCE, rival))
        return sorted(marks, key=lambda mark: -mark.gain[0])

    def danger(self, at: Point, but: Point | None = None) -> float:
        """The harm to expect there, from all but the enemy on one spot."""
        return self._harm(at, self._under_fire and self.battle.terrain.cover.contains(at), but)

    def _harm(self, at: Point, covered: bool, but: Point | None, farther: float = 0) -> float:
        total = 0.0
        for each in self.dangers:
            if each.at is not but:
                far, shot = dist(at, each.at) + farther, each.shot[covered]
                harm = each.charge if far <= each.charges_within else 0
                total += shot if shot > harm and far <= each.shoots_within else harm
        return total / (1 + total / self._most_harm)

    def best_shot_if_open(self, at: Point) -> float:
        """No less than `shot`, and far quicker."""
        for gain, within, target in self.marks:
            if dist(at, target.at) <= within:
                return gain[0]
        return 0

    def shot(self, at: Point) -> tuple[float, SixFourSixFigure | None]:
        """The gain of its best shot from there, and the target."""
        best: tuple[float, SixFourSixFigure | None] = (0, None)
        shooter = self.me.changed(at=at) if self.marks else self.me
        for gain, within, target in self.marks:
            if gain[0] <= best[0]:
                break
            if dist(at, target.at) <= within and not why_no_shot(self.battle, shooter, target):
                covered = gain[has_cover(self.battle.terrain, at, target.at)]
                best = (covered, target) if covered > best[0] else best
        return best

    def ground(self, at: Point) -> float:
        """All that a spot is worth but its shot."""
        return self.errand.merit(at) - self.danger(at)

    def ceiling(self) -> float:
        """No spot within its move is worth more, with its shot."""
        safest = self._harm(self.me.at, True, None, self.move + TOLERANCE)
        return self.errand.prize - safest + (self.marks[0].gain[0] if self.marks else 0)

    def charge(self, target: SixFourSixFigure, at: Point) -> float:
        """The worth of going into contact with an enemy, on that spot."""
        temper = self.temper
        keen = not self.kind.range and self.errand.purpose in ("fight", "hold")
        guns = [
            1
            for spot, _, friend in self._friends
            if friend.profile.shots and dist(spot, target.at) <= self._stakes.kind(friend).range + 1
        ]
        return (
            temper.fight * self._gain_by_joining(target)
            + (temper.dash * self.kind.worth if keen else 0)
            - (0 if self.battle.foes(target) else temper.crossfire * len(guns))
            - temper.fear_in_a_fight * self.danger(at, but=target.at)
            + self._merit_in_a_fight(at)
        )

    def _merit_in_a_fight(self, at: Point) -> float:
        """A fight is as good as a march toward one, but costs a go on the way out."""
        errand, march = self.errand, self.errand.pull * self.move
        if errand.purpose == "fight":
            return min(0, errand.merit(self.me.at) + march)
        return errand.merit(at) - (march if errand.purpose == "escape" else 0)

    def _gain_by_joining(self, target: SixFourSixFigure) -> float:
        battle, exchange, me = self.battle, self._stakes.exchange, self.me
        gang = battle.foes(target)
        if len(gang) == 1 and len(others := battle.foes(gang[0])) > 1:
            # It draws one enemy off a friend who is outnumbered.
            rest = proposed_gang(each for each in others if each.id != target.id)
            relief = exchange((gang[0],), rest) - exchange((gang[0],), proposed_gang(others))
            return exchange((me,), (target,)) + relief
        before = exchange(proposed_gang(gang), (target,)) if gang else 0
        gang.append(me)
        gain = exchange(proposed_gang(gang), (target,)) - before
        best, joining = gain, 1
        for spot, stride, friend in self._friends:
            if len(gang) >= MAX_FIGHTERS:
                break
            if MOVED not in friend.marks and dist(spot, target.at) < stride + target.radius:
                gang.append(friend)
                joining += 1
                best = max(best, (exchange(proposed_gang(gang), (target,)) - before) / joining)
        return gain + self.temper.follow_up * (best - gain)
