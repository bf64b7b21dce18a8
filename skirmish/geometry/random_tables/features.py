"""The pieces that random open tables are made of. Each is drawn round (0, 0), in inches."""

from collections.abc import Callable
from random import Random

from skirmish.geometry.area_edits import box
from skirmish.geometry.map import Area
from skirmish.geometry.random_tables.builder import Feature
from skirmish.geometry.random_terrain import blob

DOOR_WIDTH = 2.2


def patch(kind: str, least: float, most: float) -> Callable[[Random], Feature]:
    """A feature that is one rounded area, with a radius between two limits."""
    return lambda random: [Area(kind, blob(random, (0, 0), random.uniform(least, most)))]


wood, hill, marsh = patch("wood", 2.4, 4), patch("hill", 3, 4.6), patch("marsh", 2.2, 3.4)
copse, rock = patch("wood", 1.8, 2.6), patch("rock", 1, 2)


def block(kind: str, east: float, south: float) -> Area:
    """A rectangle that reaches so far each way from (0, 0)."""
    return Area(kind, box((-east, -south), (east, south)))


def house(random: Random) -> Feature:
    return [block("house", random.uniform(1.4, 2.1), random.uniform(1.1, 1.4))]


def field(random: Random) -> Feature:
    return [block("field", random.uniform(2.5, 4), random.uniform(1.8, 2.5))]


def hedged_field(random: Random) -> Feature:
    """A field with a hedge along two or three of its sides."""
    x, y = random.uniform(2.6, 4.4), random.uniform(2, 3)
    corners, first = box((-x, -y), (x, y)) * 2, random.randrange(4)
    hedge = Area("hedge", line=corners[first : first + random.choice((3, 3, 4))])
    return [block("field", x - 0.3, y - 0.3), hedge]


def farm(random: Random) -> Feature:
    """A house with a walled yard."""
    yard = Area("wall", line=((1.9, -1), (5.2, -1), (5.2, 3.4), (2.6, 3.4)))
    return [block("house", 1.9, 1.3), yard]


def ruin(random: Random) -> Feature:
    return [block("ruin", random.uniform(1.8, 2.8), random.uniform(1.5, 2.1))]


def broken_wall(random: Random) -> Feature:
    """One corner of a building that is otherwise gone."""
    x, y = (random.uniform(1, 2) * random.choice((1, -1)) for _ in range(2))
    return [Area("wall", line=((x, -y), (x, y), (-x, y)))]


def crates(random: Random) -> Feature:
    return [block("ruin", random.uniform(1.2, 2.2), random.uniform(1, 1.5))]


def room(random: Random) -> Feature:
    """Four walls with two doors, of which one stands open."""
    x, y = random.uniform(2.6, 3.6), random.uniform(2.2, 2.9)
    corners, half = box((-x, -y), (x, y)), DOOR_WIDTH / 2
    north, south, east = ((-half, -y), (half, -y)), ((-half, y), (half, y)), ((x, -half), (x, half))
    shut, ajar = random.sample((north, south, east), 2)
    walls = Area("wall", line=(*corners, corners[0]))
    return [walls, Area("door", line=shut), Area("door", line=ajar, open=True)]
