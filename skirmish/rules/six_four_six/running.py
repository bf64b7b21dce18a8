"""Running from a won fight (S11)."""

import math
from collections.abc import Iterator
from functools import cached_property
from random import Random
from typing import NamedTuple

from skirmish.engine.answers import Answer, Done, Move, Order, Refusal
from skirmish.engine.display import Button
from skirmish.engine.events import Report, Rolled
from skirmish.engine.prompts import Roll, Step, ask
from skirmish.rules.common.open_moving import OpenMoving
from skirmish.rules.common.walks import Walk, charged
from skirmish.rules.six_four_six.movement import carry_out
from skirmish.rules.six_four_six.notes import Hunt, Trooper
from skirmish.table.geometry import Point, ahead, bearing, inches
from skirmish.table.walker import STAND_OFF, Pace, Walker

LONG_RUN_ON = 4
_SWERVES = sorted((math.radians(degrees) for degrees in range(-165, 181, 15)), key=abs)


def can_run(battle: Hunt, figure: Trooper) -> bool:
    return any(Run(battle, figure, battle.options.long).ways())


def run(battle: Hunt, figure: Trooper) -> Step[None]:
    if not can_run(battle, figure):
        detail = "no route ends out of contact"
        battle.tell(Report(f"{figure.label} cannot run", detail, figure.side, "S11", (figure.id,)))
        return
    die = yield Roll(figure.side, "run", figure.id)
    length = battle.options.long if die >= LONG_RUN_ON else battle.options.short
    battle.tell(RolledToRun(figure, die, length))
    if any((prompt := Run(battle, figure, length)).ways()):
        carry_out(battle, (yield from ask(prompt)), "S11")


class Run(OpenMoving):
    battle: Hunt
    settled = False

    def __init__(self, battle: Hunt, runner: Trooper, length: float) -> None:
        super().__init__(battle, runner.side)
        self.runner, self.length, self.about = runner, length, (runner.id,)
        self.title = f"Run with {runner.label}, up to {inches(length)}"

    def pace(self, figure: Trooper) -> Pace:
        return Pace(self.length)

    def why_not(self, figure: str) -> str:
        return "" if figure == self.runner.id else f"It is {self.runner.label} that must run"

    def button(self) -> Button:
        return Button("Run clear", "or drag it where you like")

    def check(self, answer: Answer) -> list[Walk]:
        if isinstance(answer, Done):
            raise Refusal(f"{self.runner.label} must run out of contact")
        return super().check(answer)

    def vet(self, walk: Walk) -> None:
        super().vet(walk)
        if charged(walk.order):
            raise Refusal("A run must end out of contact with every enemy")

    def ways(self) -> Iterator[tuple[Move, Point]]:
        """Straight runs that are legal, and where they end. Any route begins as one of these."""
        battle, runner = self.battle, self.runner
        walker = Walker(battle.terrain, battle.bases, battle.bases[runner.id], self.pace(runner))
        for direction in self._directions():
            stop = walker.until_stopped(ahead(runner.at, direction, self.length))
            if math.dist(runner.at, stop) < STAND_OFF:
                continue
            move = Move((Order(runner.id, (stop,)),))
            try:
                yield move, self.check(move)[0].end
            except Refusal:
                continue

    def _directions(self) -> list[float]:
        """All round, starting away from the enemy, then along whatever it touches."""
        at = self.runner.at
        foes = self.battle.foes(self.runner)
        away = bearing(foes[0].at, at) if foes else self.runner.facing
        beside = [bearing(at, each.at) for each in self.battle.touching(self.runner)]
        tangents = [toward + way * math.pi / 2 for toward in beside for way in (1, -1)]
        return [*(away + swerve for swerve in _SWERVES), *tangents]

    @cached_property
    def _farthest_from_danger(self) -> Move:
        enemies = self.battle.armies[1 - self.side].values()
        return max(
            self.ways(), key=lambda way: min(math.dist(way[1], each.at) for each in enemies)
        )[0]

    def proposal(self) -> Answer:
        return self._farthest_from_danger

    def at_random(self, random: Random) -> Answer:
        return random.choice(list(self.ways()))[0]


class RolledToRun(NamedTuple):
    figure: Trooper
    die: int
    length: float

    def report(self) -> Report:
        figure, die, length = self
        roll = Rolled("run", figure.side, (die,), figure.id)
        detail = f"{die}: up to {inches(length)}"
        return Report(f"{figure.label} runs", detail, figure.side, "S11", (figure.id,), (roll,))
