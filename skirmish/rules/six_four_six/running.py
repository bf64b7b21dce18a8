"""Running from a won fight (S11)."""

import math
from collections.abc import Iterator
from functools import cached_property
from random import Random

from skirmish.engine.answers import Answer, Done, Move, Order
from skirmish.engine.display import Button, Drag, Preview
from skirmish.engine.prompts import Roll, Step, ask
from skirmish.errors import Refusal
from skirmish.geometry.points import Point, ahead, bearing, inches, within
from skirmish.geometry.routing.mover import STAND_OFF, Mover, Pace
from skirmish.rules.common.events import FigureEvent
from skirmish.rules.common.move_planner import PlannedMove, charge_target
from skirmish.rules.common.objectives import exit_objective
from skirmish.rules.common.open_moving import OpenMoving
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure
from skirmish.rules.six_four_six.movement import make_moves
from skirmish.tabletop.events import Rolled

LONG_RUN_ON = 4
_DISTANCE_TOLERANCE = 0.01  # inches by which a run may fall short, since the ruler shows no less
_SWERVES = sorted((math.radians(degrees) for degrees in range(-165, 181, 15)), key=abs)


def can_run(battle: SixFourSixBattle, figure: SixFourSixFigure) -> bool:
    return Run(battle, figure, battle.options.long).is_possible()


def run(battle: SixFourSixBattle, figure: SixFourSixFigure) -> Step[None]:
    """Roll the distance of a figure's run, and ask where it goes."""
    if not can_run(battle, figure):
        battle.emit(FigureEvent(figure, "cannot run", "S11", "no route ends out of contact"))
        return
    die = yield Roll(figure.side, "run", figure.id)
    length = battle.options.long if die >= LONG_RUN_ON else battle.options.short
    length = min(length, battle.max_move(figure))
    roll = Rolled("run", figure.side, (die,), figure.id)
    battle.emit(FigureEvent(figure, "runs", "S11", f"{inches(length)} on a {die}", (roll,)))
    if (prompt := Run(battle, figure, length)).is_possible():
        make_moves(battle, (yield from ask(prompt)), "S11")


class Run(OpenMoving):
    """Asks where a figure runs. It must go the whole distance rolled, or as far as it can."""

    battle: SixFourSixBattle
    restartable = False

    def __init__(self, battle: SixFourSixBattle, runner: SixFourSixFigure, length: float) -> None:
        super().__init__(battle, runner.side)
        self.runner, self.length, self.about = runner, length, (runner.id,)
        self.title = f"Run {inches(length)} with {runner.label}"

    def pace(self, figure: SixFourSixFigure) -> Pace:
        return Pace(self.length)

    def why_not(self, figure: str) -> str:
        return "" if figure == self.runner.id else f"It is {self.runner.label} that must run"

    def button(self) -> Button:
        return Button("Run clear", "or drag it the way you like")

    def check(self, answer: Answer) -> list[PlannedMove]:
        if isinstance(answer, Done):
            raise Refusal(f"{self.runner.label} must run out of contact")
        return super().check(answer)

    def check_move(self, plan: PlannedMove) -> None:
        super().check_move(plan)
        if charge_target(plan.order):
            raise Refusal("A run must end out of contact with every enemy")
        if not self._is_far_enough(plan):
            raise Refusal(f"{self.runner.label} must run {inches(self._distance)}")

    def interpret(self, drag: Drag) -> Preview:
        """The run in the direction of a drag or, if that is blocked, in the nearest open one."""
        start, figure_id = self.runner.at, self.runner.id
        if drag.figures != (figure_id,) or math.dist(start, drag.to) < self.runner.radius:
            return super().interpret(drag)
        toward = bearing(start, drag.to)
        for to in (drag.to, ahead(start, toward, self.length)):
            if (preview := super().interpret(Drag(drag.figures, to))).answer:
                return preview
        end = max(self.ends, key=lambda end: math.cos(bearing(start, end) - toward))
        return self._preview_of(self._move_to(end), drag)

    def is_possible(self) -> bool:
        return any(self._straight_runs())

    @cached_property
    def ends(self) -> list[Point]:
        """Where the legal straight runs end."""
        return [plan.end for plan in self._straight_runs() if self._is_far_enough(plan)]

    @cached_property
    def _distance(self) -> float:
        """How far the runner must go: the distance rolled, or else its longest straight run."""
        longest = 0.0
        for plan in self._straight_runs():
            if within(self.length, plan.cost):
                return self.length
            longest = max(longest, plan.cost)
        return longest

    def _is_far_enough(self, plan: PlannedMove) -> bool:
        if exit_objective(self.battle, self.runner.changed(at=plan.end)):
            return True
        if len(plan.order.stops) > 1:  # doubling back by waypoints does not count
            (plan,) = self.plan(self._move_to(plan.end).orders)
        return plan.cost >= self._distance - _DISTANCE_TOLERANCE

    def _straight_runs(self) -> Iterator[PlannedMove]:
        """The straight run in each direction that has one, as far as it goes."""
        battle, runner = self.battle, self.runner
        mover = Mover(battle.terrain, battle.bases, battle.bases[runner.id], self.pace(runner))
        for direction in self._directions():
            stop = mover.until_stopped(ahead(runner.at, direction, self.length))
            if math.dist(runner.at, stop) < STAND_OFF:
                continue
            try:
                (plan,) = self.plan(self._move_to(stop).orders)
            except Refusal:
                continue
            if plan.cost:
                yield plan

    def _move_to(self, end: Point) -> Move:
        return Move((Order(self.runner.id, (end,)),))

    def _directions(self) -> list[float]:
        """The directions to try: all round, from straight away, then past each touching base."""
        at = self.runner.at
        foes = self.battle.foes(self.runner)
        away = bearing(foes[0].at, at) if foes else self.runner.facing
        beside = [bearing(at, each.at) for each in self.battle.touching(self.runner)]
        tangents = [toward + way * math.pi / 2 for toward in beside for way in (1, -1)]
        return [*(away + swerve for swerve in _SWERVES), *tangents]

    @cached_property
    def _farthest_from_enemies(self) -> Move:
        enemies = self.battle.armies[1 - self.side].values()
        end = max(self.ends, key=lambda end: min(math.dist(end, each.at) for each in enemies))
        return self._move_to(end)

    def proposal(self) -> Answer:
        return self._farthest_from_enemies

    def random_answer(self, random: Random) -> Answer:
        return self._move_to(random.choice(self.ends))
