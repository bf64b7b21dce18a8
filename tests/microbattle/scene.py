"""Small battles with scripted dice. South's units are a1, a2...; north's b1, b2..."""

from skirmish.geometry.map import OUTWARD, Area, Map, middle, nearest_edge
from skirmish.rules.microbattle import GAME
from skirmish.rules.microbattle.battle import Notes
from skirmish.rules.microbattle.battlefield import square_of
from skirmish.rules.microbattle.profile import unit_of
from tests.scenes import AnyScene, staged

HIT = PASS = 6
MISS = FAIL = 1
DAMAGED = {"wounds": 1}
# Far from everything, so that one loss is not half of the army.
NORTH_RESERVE = (("infantry", 0, 0), ("infantry", 1, 0))
SOUTH_RESERVE = (("infantry", 0, 9), ("infantry", 1, 9))


def ground(kind, *squares, **traits):
    return Area(kind, squares=squares, **traits)


def facing(way):
    return {"facing": OUTWARD[way]}


def placed(units):
    """Places for units. Each is a type's name or a profile, then its column and its row."""
    return [(unit_of(kind) if isinstance(kind, str) else kind, *middle(at)) for kind, *at in units]


def scenario(south, north, *areas, **settings):
    table = Map("Field", 8, 10, areas, grid=True)
    return staged(GAME, table, placed(south), placed(north), **settings)


class Scene(AnyScene):
    """A MicroBattle scene in south's half of a turn. Nobody holds the luck unless `lucky` says."""

    def __init__(self, south, north, *areas, at="movement", changes=None, lucky=None, **more):
        super().__init__(scenario(south, north, *areas, **more), at, Notes(lucky=lucky), changes)

    def square(self, name):
        return square_of(self[name])

    def facing_of(self, name):
        return nearest_edge(self[name].facing)

    def targets(self, name):
        return getattr(self.prompt, "targets", {}).get(name, [])

    def send(self, name, x, y, **more):
        return self.move(name, middle((x, y)), **more)

    def to_next_turn(self):
        """Play to the next roll for initiative, with nobody moving or attacking."""
        while self.prompt and self.due != "initiative":
            self.done() if self.due == "Movement" else self.aim()
        return self


def melee(attacker="infantry", target="infantry", *areas, north=(), **more):
    """A scene in which a1 at (4, 5) is about to test to hit b1 at (4, 4)."""
    units = [(target, 4, 4), *north, *NORTH_RESERVE]
    return Scene([(attacker, 4, 5), *SOUTH_RESERVE], units, *areas, at="combat", **more).aim(
        a1="b1"
    )
