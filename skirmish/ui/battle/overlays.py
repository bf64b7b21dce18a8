"""Ground that matters to the battle: deployment zones, objectives and the enemy's threat."""

from collections.abc import Iterator, Sequence

from skirmish.engine.battle import AnyBattle
from skirmish.engine.display import capitalized
from skirmish.engine.game import Game
from skirmish.engine.muster import zone_of
from skirmish.engine.scenario import Scenario
from skirmish.table.geometry import Path, Point
from skirmish.ui.art.palette import GOLD, SIDES, Color
from skirmish.ui.table.pen import Pen
from skirmish.ui.table.washes import Wash, ground_within, ground_within_any

CHARGE, SHOT = (255, 72, 56), (255, 222, 96)
_EXIT_DEPTH = 0.02  # of the table


class Markings:
    """What the scenario has chalked on the table."""

    def __init__(self, game: Game, scenario: Scenario) -> None:
        self.zones = [
            Wash(ground_within([zone_of(game, scenario, side).corners]), look.bright, 40)
            for side, look in zip(scenario.sides, SIDES, strict=True)
            if not side.places
        ]
        goals = {outline: (words, color) for outline, words, color in _goals(scenario)}
        self.goals = [Wash(ground_within([each]), color, 60) for each, (_, color) in goals.items()]
        self._signs = goals

    def draw_signs(self, pen: Pen) -> None:
        for outline, (words, color) in self._signs.items():
            pen.line((*outline, outline[0]), color, 2, 7)
            pen.tag(_top(outline), capitalized(words), color, size=11)


def _goals(scenario: Scenario) -> Iterator[tuple[Path, str, Color]]:
    table = scenario.map
    for side, look in zip(scenario.sides, SIDES, strict=True):
        for objective in side.objectives:
            if objective.kind == "hold":
                yield objective.points, objective.name or "Objective", GOLD
            elif objective.kind == "escape" and objective.edge:
                depth = 1 if table.grid else _EXIT_DEPTH * max(table.width, table.height)
                yield table.strip(objective.edge, depth), "Way out", look.bright


def _top(outline: Path) -> Point:
    xs, ys = zip(*outline, strict=True)
    return ((min(xs) + max(xs)) / 2, min(ys))


class Threats:
    """The ground that figures endanger, worked out once for each position."""

    def __init__(self, battle: AnyBattle) -> None:
        self._battle = battle
        self._known: dict[tuple[str, ...], tuple[Wash, ...]] = {}

    def of(self, names: Sequence[str]) -> tuple[Wash, ...]:
        key, battle = tuple(names), self._battle
        if key not in self._known:
            threats = [battle.game.threat(battle, battle.figures[name]) for name in names]
            self._known[key] = (
                Wash(ground_within_any(each.shot for each in threats), SHOT, 50),
                Wash(ground_within_any(each.charge for each in threats), CHARGE, 70),
            )
        return self._known[key]
