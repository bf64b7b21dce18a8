"""The figures that a player has selected to move, with their waypoints and attack on the way."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from pygame import FRect

from skirmish.engine.display import Drag
from skirmish.engine.prompts import Moving
from skirmish.errors import Refusal
from skirmish.geometry.base_index import linked_to
from skirmish.geometry.points import Point, between
from skirmish.tabletop.figures import Figure


class MoveSelection:
    def __init__(self, prompt: Moving[Any]) -> None:
        self._prompt, self._figures = prompt, prompt.battle.figures
        self.movable = dict.fromkeys(prompt.movable())
        self.drag: Drag | None = None  # the pointer supplies its `to`

    @property
    def ids(self) -> tuple[str, ...]:
        """The ids of the selected figures. The first leads, and the others keep formation."""
        return self.drag.figures if self.drag else ()

    @property
    def may_attack(self) -> bool:
        return len(self.ids) == 1 and self._prompt.may_attack_on_the_way(self.ids[0])

    @cached_property
    def links(self) -> Sequence[tuple[str, str]]:
        """The pairs of movable figures that are near enough to be in one group."""
        return self._prompt.links(list(self.movable))

    def linked_to(self, figure_id: str) -> list[str]:
        linked = linked_to(figure_id, self.links)
        return [each for each in self.movable if each in linked]

    def select(self, leader_id: str, others: Sequence[str] = ()) -> None:
        ids = tuple(dict.fromkeys((leader_id, *others)))
        turn = self.drag.turn if self.drag and set(ids) == set(self.ids) else 0
        self.drag = Drag(ids, self._figures[leader_id].at, turn=turn)

    def toggle(self, figure_id: str) -> None:
        ids = [each for each in self.ids if each != figure_id]
        if figure_id not in self.ids:
            ids.append(figure_id)
        self.drag = None
        if ids:
            self.select(ids[0], ids)

    def add_box(self, one: Point, other: Point) -> None:
        """Add the figures between two corners. The one nearest the group's middle then leads."""
        box = FRect(one, (other[0] - one[0], other[1] - one[1]))
        box.normalize()
        movable = (self._figures[each] for each in self.movable)
        inside = [
            each.id for each in movable if box.inflate([each.radius] * 2).collidepoint(each.at)
        ]
        if ids := [*self.ids, *inside]:
            xs, ys = zip(*(self._figures[each].at for each in ids), strict=True)
            middle = between((min(xs), min(ys)), (max(xs), max(ys)), 0.5)
            self.select(min(ids, key=lambda each: math.dist(self._figures[each].at, middle)), ids)

    def wheel(self, angle: float) -> None:
        """Turn the formation in which a group will be put down. That drops its waypoints."""
        if self.drag and len(self.ids) > 1:
            turn = round(math.remainder(self.drag.turn + angle, math.tau), 9)
            self.drag = replace(self.drag, via=(), turn=turn)

    def add_waypoint(self, at: Point) -> None:
        if self.drag:
            self.drag = replace(self.drag, via=(*self.drag.via, at), turn=0)

    def cycle_attack(self, enemy: Figure[Any]) -> None:
        """Choose the next legal one of: attack from here, go and strike the enemy, no attack."""
        drag = self.drag
        assert drag, "only a selected figure attacks"
        waypoints = drag.via
        if drag.target and drag.attack_after and waypoints[drag.attack_after - 1] == enemy.at:
            waypoints = waypoints[: drag.attack_after - 1]
        attacks = [
            Drag(drag.figures, drag.to, via, enemy.id, len(via))
            for via in (waypoints, (*waypoints, enemy.at))
        ]
        start = self._figures[drag.figures[0]].at
        previews = [
            self._prompt.preview(replace(each, to=(start, *each.via)[-1])) for each in attacks
        ]
        legal = [each for each, preview in zip(attacks, previews, strict=True) if preview.answer]
        if not legal:
            raise Refusal(previews[0].problem)
        cycle = [Drag(drag.figures, drag.to, waypoints), *legal]
        self.drag = cycle[(cycle.index(drag) + 1) % len(cycle)] if drag in cycle else legal[0]

    def step_back(self) -> None:
        """Remove the last waypoint, or the attack if that came after it."""
        if (drag := self.drag) and drag.target and drag.attack_after == len(drag.via):
            self.drag = replace(drag, target=None, attack_after=0)
        elif drag:
            self.drag = replace(drag, via=drag.via[:-1])
