"""Ground that matters to the battle: deployment zones, objectives and the enemy's threat."""

from collections.abc import Iterator
from dataclasses import replace

from skirmish.engine.battle import AnyBattle, Battle
from skirmish.engine.game import Game
from skirmish.engine.scenario import Scenario
from skirmish.engine.setup import zone_of
from skirmish.geometry.points import Point, Polyline
from skirmish.text import capitalized
from skirmish.ui.art.palette import GOLD, SIDES, Color
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tints import Tint, ground_within

CHARGE, SHOT = (255, 72, 56), (255, 222, 96)
_EXIT_DEPTH = 0.02  # of the table
_AT_ONCE = 20  # figures whose threat is worked out in one frame
_NO_THREAT = (0, Tint(ground_within([]), SHOT, 50), Tint(ground_within([]), CHARGE, 70))


class Markings:
    """What the scenario has chalked on the table."""

    def __init__(self, game: Game, scenario: Scenario) -> None:
        self.zones = [
            Tint(ground_within([zone_of(game, scenario, side).corners]), look.bright, 40)
            for side, look in zip(scenario.sides, SIDES, strict=True)
            if not side.places
        ]
        goals = {outline: (words, color) for outline, words, color in _goals(scenario)}
        self.goals = [Tint(ground_within([each]), color, 60) for each, (_, color) in goals.items()]
        self._signs = goals

    def draw_signs(self, pen: Pen) -> None:
        for outline, (words, color) in self._signs.items():
            pen.line((*outline, outline[0]), color, 2, 7)
            pen.tag(_top(outline), capitalized(words), color, size=11)


def _goals(scenario: Scenario) -> Iterator[tuple[Polyline, str, Color]]:
    table = scenario.map
    for side, look in zip(scenario.sides, SIDES, strict=True):
        for objective in side.objectives:
            if objective.points:
                yield objective.points, objective.name or "Objective", GOLD
            elif objective.edge:
                depth = 1 if table.grid else _EXIT_DEPTH * max(table.width, table.height)
                yield table.strip(objective.edge, depth), "Way out", look.bright


def _top(outline: Polyline) -> Point:
    xs, ys = zip(*outline, strict=True)
    return ((min(xs) + max(xs)) / 2, min(ys))


class Threats:
    """The ground that figures endanger. A host's spreads over several frames, so none is slow."""

    def __init__(self, battle: AnyBattle) -> None:
        self._battle = battle
        self._without: tuple[tuple[str, ...], Threats] | None = None
        self._known: dict[tuple[str, ...], tuple[int, Tint, Tint]] = {}  # and how many they cover

    def without(self, names: tuple[str, ...]) -> "Threats":
        """The threats once some figures have left their places, and so screen nothing there."""
        if not names:
            return self
        if self._without is None or self._without[0] != names:
            battle = self._battle
            rest = tuple(each for each in battle.figures.values() if each.id not in names)
            state = replace(battle.state(), figures=rest)
            self._without = names, Threats(Battle(battle.game, battle.scenario, state))
        return self._without[1]

    def of(self, names: tuple[str, ...]) -> tuple[Tint, ...]:
        if names not in self._known:
            self.spread(names)
        return self._known[names][1:] if names else ()

    def spread(self, names: tuple[str, ...]) -> bool:
        """Take in a few more of the figures, and say whether any are left."""
        battle = self._battle
        done, shot, charge = self._known.get(names, _NO_THREAT)
        if batch := names[done : done + _AT_ONCE]:
            threats = [battle.game.threat(battle, battle.figures[name]) for name in batch]
            self._known[names] = (
                done + len(batch),
                shot.widened(each.shot for each in threats),
                charge.widened(each.charge for each in threats),
            )
        return done + len(batch) < len(names)
