"""A veteran's formation: fighters before shooters, spears in two ranks, poor morale spread out."""

from collections.abc import Iterator
from functools import lru_cache

from skirmish.bots.fantasy.groups import fight_in_file, move_order
from skirmish.bots.fantasy.ratings import Rating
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

_SPACING = 0.5  # extra inches round a figure that a friend's death might rout
_BLAST_SPACING = 0.85  # the same, if the enemy has wide blasts
_MAX_MORALE_RISK = 0.05  # a figure that risks a smaller share of its worth needs no spacing
_MAX_FIGURES = 40  # a larger army has no room to spread out


def deploy(prompt: Deploy, weights: Weights) -> Answer:
    """The whole formation as one move, or `Done` once everybody stands there."""
    army = prompt.battle.armies[prompt.side]
    blasts = any(each.profile.area > 1 for each in prompt.battle.armies[1 - prompt.side].values())
    wanted = _BLAST_SPACING if blasts else _SPACING
    for spacing in (wanted, wanted / 2) if len(army) <= _MAX_FIGURES else ():
        if places := _places(prompt, weights, spacing):
            orders = tuple(Order(each.id, (at,)) for each, at in places if at != each.at)
            if not orders:
                break
            if prompt.allows(move := Move(orders)):
                return move
    return Done()


def _places(prompt: Deploy, weights: Weights, spacing: float) -> list[tuple[FantasyFigure, Point]]:
    battle, side, zone = prompt.battle, prompt.side, prompt.zone.corners
    edge = battle.scenario.sides[side].edge
    # Each rank fills from its middle, so the slow get the shortest way to go.
    files = sorted(_files(move_order(battle, side)), key=lambda file: file[0].profile.move)
    bases = []
    for first, *behind in files:
        rating = Rating(battle, first, weights)
        spaced = behind or rating.morale_risk > _MAX_MORALE_RISK * rating.worth
        radius = first.radius + (spacing if spaced else 0)
        bases.append(RankedBase(first.id, radius, battle.game.rank(first.profile)))
    enemies = tuple(
        each.footprint
        for each in battle.armies[1 - side].values()
        if not enclosed_by(zone).is_clear(each.at, each.radius)
    )
    if not (fronts := _formation(battle.terrain, zone, edge, tuple(bases), enemies)):
        return []
    return [
        (figure, battle.map.nearest_place(at, figure.radius))
        for file in files
        for rank, figure in enumerate(file)
        for at in [ahead(fronts[file[0].id], OUTWARD[edge], 2 * figure.radius * rank)]
    ]


@lru_cache(maxsize=8)
def _formation(
    terrain: Terrain,
    zone: Polyline,
    edge: Edge,
    bases: tuple[RankedBase, ...],
    enemies: tuple[Footprint, ...],
) -> dict[str, Point] | None:
    return formation(terrain, Zone(zone), edge, bases, enemies)


def _files(army: list[FantasyFigure]) -> Iterator[list[FantasyFigure]]:
    """An army's figures in files: spears in pairs, and the rest singly."""
    while army:
        size = 2 if len(army) > 1 and fight_in_file(army[0], army[1]) else 1
        yield army[:size]
        army = army[size:]
