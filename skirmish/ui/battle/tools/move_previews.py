"""What the rules say about a move before it is made, cached for as long as the prompt lasts."""

import math
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from typing import Any

from shapely import intersection_all
from shapely.affinity import translate

from skirmish.engine.answers import Move
from skirmish.engine.prompts import Moving
from skirmish.geometry.points import Point, Polyline
from skirmish.ui.board.tints import Tint, ground_within

_REACH_COLOR = (214, 232, 255)
_SNAP_INCHES = 3  # a base dropped this far outside its deployment zone goes to the zone's edge
_LARGE_GROUP = 40  # figures; finding the routes of more is too slow to do as the pointer moves
_REST_SECONDS = 0.12  # for which the pointer must rest before a large group's routes are found


class MovePreviews:
    """`of(drag)` previews a drop, and `reach(ids)` is the ground that a group can get to."""

    def __init__(self, prompt: Moving[Any]) -> None:
        self._prompt = prompt
        self.of = lru_cache(maxsize=1)(prompt.preview)
        self.reach = cache(self._find_reach)
        self._room_in_zone = cache(self._find_room_in_zone)
        self.delay = 0.0  # seconds until a large group is routed

    def pointer_moved(self, group_size: int) -> None:
        if group_size > _LARGE_GROUP:
            self.delay = _REST_SECONDS

    def update(self, seconds: float) -> float | None:
        """Count `delay` down. Returns 0 while more frames are needed for that, or else None."""
        # One slow frame must not count as a rest.
        self.delay = max(0, self.delay - min(seconds, _REST_SECONDS / 3))
        return 0 if self.delay else None

    @cached_property
    def proposed_paths(self) -> Mapping[str, Polyline]:
        """The paths that the program proposes for a move that has begun and must be finished."""
        move = None if self._prompt.restartable else self._prompt.proposal()
        return self._prompt.paths(move) if isinstance(move, Move) else {}

    def snap_to_zone(self, ids: tuple[str, ...], to: Point) -> Point:
        """The nearest spot for a group's leader that keeps the group in its zone, if it is near."""
        inside = self._room_in_zone(ids).nearest(to)
        return inside if math.dist(inside, to) <= _SNAP_INCHES else to

    def _find_reach(self, ids: tuple[str, ...]) -> Tint:
        return Tint(ground_within(self._prompt.reach_among(ids)), _REACH_COLOR, 72)

    def _find_room_in_zone(self, ids: tuple[str, ...]) -> Tint:
        """Where a group's first figure can stand with every base inside the deployment zone."""
        figures = [self._prompt.battle.figures[each] for each in ids]
        zone, (x, y) = ground_within(self._prompt.reach(ids[0])), figures[0].at
        rooms = [
            translate(zone.buffer(-each.radius, join_style="mitre"), x - each.at[0], y - each.at[1])
            for each in figures
        ]
        return Tint(intersection_all(rooms), _REACH_COLOR)
