"""A veteran's formation: fighters before shooters, spears in two ranks, the nervous kept apart."""

from collections.abc import Iterator
from functools import lru_cache

from skirmish.bots.fantasy.groups import in_order, is_file
from skirmish.bots.fantasy.pieces import pieces_of
from skirmish.bots.fantasy.weights import Weights
from skirmish.engine.answers import Answer, Done, Move, Order
from skirmish.geometry.bases import Footprint
from skirmish.geometry.formation import RankedBase, Zone, formation
from skirmish.geometry.map import OUTWARD, Edge
from skirmish.geometry.points import Point, Polyline, ahead
from skirmish.geometry.region import enclosed_by
from skirmish.geometry.terrain import Terrain
from skirmish.rules.common.deployment import Deploy
from skirmish.rules.fantasy.battle import FantasyFigure

_ELBOW_ROOM = 0.5  # inches more round a figure that a friend's death might rout
_BLAST_ROOM = 0.85  # if the enemy has wide blasts
_STEADY = 0.05  # one that risks less than this share of its worth in a morale test needs none
_MOST_FIGURES = 40  # a larger army has no room to spread out


def deploy(prompt: Deploy, weights: Weights) -> Answer:
    """The whole formation in one move. It is ready once everybody stands there."""
    army = prompt.battle.armies[prompt.side]
    blasts = any(each.profile.area > 1 for each in prompt.battle.armies[1 - prompt.side].values())
    wanted = _BLAST_ROOM if blasts else _ELBOW_ROOM
    for room in (wanted, wanted / 2) if len(army) <= _MOST_FIGURES else ():
        if places := _formation(prompt, weights, room):
            move = Move(tuple(Order(name, (at,)) for name, at in places if at != army[name].at))
            if not move.orders:
                break
            if prompt.allows(move):
                return move
    return Done()


def _formation(prompt: Deploy, weights: Weights, room: float) -> list[tuple[str, Point]]:
    battle, side = prompt.battle, prompt.side
    edge, pieces = battle.scenario.sides[side].edge, pieces_of(battle, weights)
    # Each rank fills from its middle, so the slow get the shortest way to go.
    files = sorted(_files(in_order(battle, side)), key=lambda file: file[0].profile.move)
    bases = []
    for first, *behind in files:
        piece = pieces.named[first.id]
        apart = behind or piece.fear > _STEADY * piece.worth
        radius = first.radius + room * bool(apart)
        bases.append(RankedBase(first.id, radius, battle.game.rank(first.profile)))
    zone, ground = prompt.zone.corners, enclosed_by(prompt.zone.corners)
    enemies = [
        each.footprint
        for each in battle.armies[1 - side].values()
        if not ground.is_clear(each.at, each.radius)
    ]
    if not (places := _places(battle.terrain, zone, edge, tuple(bases), tuple(enemies))):
        return []
    return [
        (figure.id, battle.map.nearest_place(at, figure.radius))
        for file in files
        for rank, figure in enumerate(file)
        for at in [ahead(places[file[0].id], OUTWARD[edge], 2 * figure.radius * rank)]
    ]


@lru_cache(maxsize=8)
def _places(
    terrain: Terrain,
    zone: Polyline,
    edge: Edge,
    files: tuple[RankedBase, ...],
    enemies: tuple[Footprint, ...],
) -> dict[str, Point] | None:
    return formation(terrain, Zone(zone), edge, files, enemies)


def _files(army: list[FantasyFigure]) -> Iterator[list[FantasyFigure]]:
    """Spears in pairs, and the rest singly."""
    while army:
        size = 2 if len(army) > 1 and is_file(army[0], army[1]) else 1
        yield army[:size]
        army = army[size:]
