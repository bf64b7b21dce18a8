"""The moves by which one figure might attack or help, before their routes are known.

A route costs far more than anything else, so a wish that is unlikely to come true is not made.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import dist

from skirmish.bots.fantasy.outlook import Outlook, Rival
from skirmish.bots.fantasy.pieces import Piece
from skirmish.engine.answers import Stop
from skirmish.geometry.points import TOLERANCE, Point, ahead, bearing
from skirmish.rules.fantasy.targets import shot_targets
from skirmish.tabletop.figures import MOVED

MARGIN = 0.05  # inches inside its own range, or outside an enemy's
_SLOG = 0.22  # the least share of a charge that is likely to be slow, for each end that is
_WAY_ROUND = 0.4  # inches to get past a friend that stands where a charge would end


@dataclass(slots=True)
class Wish:
    kind: str  # "stand", "charge", "pass", "rank", "heal", "post", "advance" or "shift"
    at: Point
    stops: tuple[Stop, ...] = ()
    other: str = ""  # the figure that it is about
    gain: float = 0  # by something that the spot alone does not show
    attack_after: int | None = None


def deeds(outlook: Outlook, *, thorough: bool) -> list[Wish]:
    """Standing still, with any help that it gives there; then the moves that help or attack."""
    me, profile = outlook.me, outlook.me.figure.profile
    wishes = [stand := Wish("stand", me.at)]
    if me.armed and (profile.long_reach or profile.heals):
        for wish in _by_friends(outlook):
            if wish.stops:
                wishes.append(wish)
            else:
                stand.gain = max(stand.gain, wish.gain)
    for rival in outlook.rivals:
        if 0 < (gap := dist(me.at, rival.at) - rival.touch) <= me.move:
            spot = ahead(rival.at, bearing(rival.at, me.at), rival.touch - TOLERANCE)
            if thorough or _is_likely(outlook, rival, spot, gap):
                wishes.append(Wish("charge", spot, (rival.piece.id,), rival.piece.id))
    if me.armed and profile.attack_on_the_move:
        wishes += _passing(outlook, 4 if thorough else 2)
    return wishes


def _is_likely(outlook: Outlook, rival: Rival, spot: Point, gap: float) -> bool:
    """Whether a charge meets no screen, and has inches to spare for slow ground and a crowd."""
    me, way_round = outlook.me, _WAY_ROUND * (1 + rival.foes)
    if outlook.is_screened(me.figure, rival.piece.figure):
        return False
    if gap < me.move / 2:
        return True
    tolls = me.mired + (me.slow_cost and me.slow_cost * outlook.battle.terrain.slow.contains(spot))
    spare = me.move - gap * (1 + _SLOG * tolls)
    return spare >= way_round or (spare >= 0 and outlook.is_vacant(spot))


def _by_friends(outlook: Outlook) -> Iterator[Wish]:
    """Standing against a friend, to strike from the second rank (F23) or to heal it (F27).

    A healer with a range may stay where it is.
    """
    battle, me, weights = outlook.battle, outlook.me, outlook.weights
    profile = me.figure.profile
    in_range = shot_targets(battle, me.figure) if profile.heals else []
    for friend in outlook.friends:
        figure = friend.figure
        if figure in in_range:
            yield Wish("heal", me.at, (), friend.id, _healing_gain(outlook, friend))
        if dist(me.at, friend.at) - me.radius - friend.radius > me.move:
            continue
        touching = battle.bases.contacts[friend.id]
        foes = [each for each in outlook.rivals if each.piece.id in touching] if touching else []
        if profile.heals and figure.wounds < figure.max_wounds:
            stays = 1 if foes or MOVED in figure.marks else 0.5
            gain = stays * _healing_gain(outlook, friend)
            yield from _against(outlook, friend, bearing(friend.at, me.at), "heal", gain)
        if profile.long_reach and foes:
            gain = max(each.blows[each.piece.cover] for each in foes) * (1 + weights.ganging)
            yield from _against(outlook, friend, bearing(foes[0].at, friend.at), "rank", gain)
        elif profile.long_reach and figure.profile.long_reach and MOVED in figure.marks:
            alone = all(each.id == me.id for each in battle.touching(figure))
            if alone and outlook.rivals:
                behind = bearing(outlook.rivals[0].at, friend.at)
                yield from _against(outlook, friend, behind, "rank", weights.ranks * me.power)


def _healing_gain(outlook: Outlook, friend: Piece) -> float:
    return outlook.weights.healing * friend.worth / friend.figure.max_wounds


def _against(
    outlook: Outlook, friend: Piece, direction: float, kind: str, gain: float
) -> Iterator[Wish]:
    me = outlook.me
    if me.figure.touches(friend.figure):
        yield Wish(kind, me.at, (), friend.id, gain)
        return
    for way in (direction, bearing(friend.at, me.at)):
        spot = ahead(friend.at, way, friend.radius + me.radius)
        if dist(me.at, spot) <= me.move and outlook.is_vacant(spot) and outlook.is_clear(spot):
            yield Wish(kind, spot, (spot,), friend.id, gain)
            return


def _passing(outlook: Outlook, count: int) -> Iterator[Wish]:
    """Attack, and then get away with what is left of its move (F14)."""
    me, weights = outlook.me, outlook.weights
    engaged = bool(outlook.battle.foes(me.figure))
    reach = max(me.move, me.reach) - 1
    near = [each for each in outlook.rivals if dist(me.at, each.at) - each.touch <= reach]
    for rival in sorted(near, key=lambda each: -each.blows[each.piece.cover])[:count]:
        enemy, gap = rival.piece, max(0, dist(me.at, rival.at) - rival.touch + TOLERANCE)
        if outlook.fire_after > 1 and not engaged:
            gain = weights.shot * rival.blows[enemy.cover]
            closing = max(0, gap - me.range + MARGIN)
            yield from _and_away(outlook, rival, closing, outlook.fire_after - MARGIN, gain, None)
        if gap > me.move - 1:
            continue
        contact = ahead(me.at, bearing(me.at, rival.at), gap)
        gain, loss = outlook.exchange(contact, rival)
        gain -= weights.struck * loss / (1 + rival.foes)
        yield from _and_away(outlook, rival, gap, me.move, gain, enemy.id)


def _and_away(
    outlook: Outlook, rival: Rival, closing: float, allowance: float, gain: float, touch: str | None
) -> Iterator[Wish]:
    me = outlook.me
    if closing > allowance - 1:
        return
    way = bearing(me.at, rival.at)
    turning = ahead(me.at, way, closing)
    spot = outlook.battle.map.nearest_place(ahead(turning, way, closing - allowance), me.radius)
    stops: tuple[Stop, ...] = (touch or turning, spot) if closing > 2 * TOLERANCE else (spot,)
    if outlook.is_clear(spot):
        yield Wish("pass", spot, stops, rival.piece.id, gain, len(stops) - 1)
