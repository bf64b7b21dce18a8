"""The spots that one figure might go to on its errand, before their routes are known."""

import math
from collections.abc import Iterator
from math import cos, dist, sin

from skirmish.bots.fantasy.outlook import Outlook, Verdict
from skirmish.bots.fantasy.posts import posts_near
from skirmish.bots.fantasy.wishes import MARGIN, Wish
from skirmish.geometry.points import TOLERANCE, Point, ahead, bearing

_LANES = (0, 0.15, -0.15, 0.3, -0.3)  # turns from the way ahead that may get it past a friend
_WORRYING = 0.2  # of a usual turn's attack: the risk on the way onward that is worth a detour
_MOST_POSTS = 8
# Turns from the way ahead, each with a share of its move.
Turns = tuple[tuple[float, float], ...]
_OBLIQUE: Turns = ((0.6, 1), (-0.6, 1))
_SIDESTEPS: Turns = ((1.4, 0.5), (-1.4, 0.5))
_BACK: Turns = ((math.pi, 1),)
_ALL_ROUND: Turns = tuple(
    (math.tau * step / steps, share)
    for share, steps in ((1, 14), (0.5, 8))
    for step in range(1 - steps // 2, 1 + steps // 2)
)


class March:
    def __init__(self, outlook: Outlook) -> None:
        me, errand = outlook.me, outlook.errand
        hides = errand.purpose == "hide" and outlook.enemies
        self._outlook, self._me = outlook, me
        self._goal = outlook.enemies[0].at if hides else errand.goal
        self._way = bearing(me.at, self._goal)
        self._far = dist(me.at, self._goal) - errand.near_enough
        self._reach = me.move / (1 + me.mired)

    def onward(self) -> Wish | None:
        """As far toward its goal as it needs to go, by a lane with no friend in it if it can."""
        me, errand, way, far = self._me, self._outlook.errand, self._way, self._far
        if errand.purpose == "escape":
            return Wish("advance", ahead(me.at, way, min(far, self._reach)), (self._goal,))
        stop = far + MARGIN if errand.near_enough > 2 and me.range else far - 2 * MARGIN
        if far <= 0 or (length := min(self._reach, stop)) <= MARGIN:
            return None
        for turn in _LANES:
            if self._is_open(way + turn, length):
                way += turn
                break
        spot = self._spot(way, length)
        return Wish("advance", spot, (spot,)) if self._outlook.is_clear(spot) else None

    def detours(self, here: Verdict, there: Verdict | None) -> list[Wish]:
        """A few straight ones, if there is anything to mend `here`, or `there` on its way."""
        outlook, me = self._outlook, self._me
        carefree = there and there.danger + there.crowding <= _WORRYING * me.power
        if not outlook.rivals or (carefree and outlook.is_brawler):
            return []
        turns = _OBLIQUE if self._far > 0 else ()
        if here.danger > 0 and not outlook.is_brawler:
            turns += _BACK
        if here.danger > 0 and here.crowding > outlook.bother:
            turns += _SIDESTEPS
        wishes = [self._step(*each) for each in self._steps(turns) if self._is_open(*each)]
        for spot in self._posts():
            if self._is_open(bearing(me.at, spot), dist(me.at, spot)):
                wishes.append(Wish("post", spot, (spot,)))
                break
        return [wish for wish in wishes if outlook.is_clear(wish.at)]

    def all_round(self) -> list[Wish]:
        """A wide choice, by any route."""
        outlook = self._outlook
        wishes = [self._step(*each) for each in self._steps(_ALL_ROUND)]
        if outlook.rivals:
            wishes += [Wish("post", spot, (spot,)) for spot in self._posts()]
        return [wish for wish in wishes if outlook.is_clear(wish.at)]

    def _steps(self, turns: Turns) -> list[tuple[float, float]]:
        """The direction and length of each."""
        steps = [(self._way + turn, self._reach * share) for turn, share in turns]
        return steps + [step for step in self._at_arms_length() if step[1] > MARGIN]

    def _at_arms_length(self) -> Iterator[tuple[float, float]]:
        """Just outside the nearest enemy's reach, and as far off as it can still shoot."""
        if not self._outlook.rivals:
            return
        me, rival, reach = self._me, self._outlook.rivals[0], self._reach
        way, apart = bearing(me.at, rival.at), dist(me.at, rival.at)
        limits = [(max(rival.charge, rival.shoot, rival.later) + MARGIN, reach)]
        if me.range:
            firing = min(reach, self._outlook.fire_after - MARGIN)
            limits.append((rival.touch + me.range - MARGIN, firing if firing > 0 else reach))
        for wanted, most in limits:
            if wanted > rival.touch:
                yield way if apart > wanted else way + math.pi, min(most, abs(apart - wanted))

    def _posts(self) -> list[Point]:
        at, reach = self._me.at, self._reach
        wanted = ahead(at, self._way, max(0, min(self._far, reach)))
        return posts_near(self._outlook.battle.terrain, at, reach, wanted)[:_MOST_POSTS]

    def _step(self, direction: float, length: float) -> Wish:
        spot = self._spot(direction, length)
        return Wish("advance" if abs(direction - self._way) < 1 else "shift", spot, (spot,))

    def _spot(self, direction: float, length: float) -> Point:
        me, table = self._me, self._outlook.battle.map
        spot = ahead(me.at, direction, length)
        return (
            spot
            if table.holds(spot, me.radius + TOLERANCE)
            else table.nearest_place(spot, me.radius)
        )

    def _is_open(self, direction: float, length: float) -> bool:
        """Whether no friend stands in the way, so that the route is likely to need no search."""
        me, east, south = self._me, cos(direction), sin(direction)
        for friend in () if me.figure.profile.flight else self._outlook.friends:
            x, y, room = friend.at[0] - me.at[0], friend.at[1] - me.at[1], me.radius + friend.radius
            if -room < x * south - y * east < room and 0 < x * east + y * south < length + room:
                return False
        return True
