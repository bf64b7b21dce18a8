"""Picking up bases and putting them down. The prompt's preview decides where they end up."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import Any

import pygame
from pygame import Event, FRect
from shapely import intersection_all
from shapely.affinity import translate

from skirmish.engine.answers import Answer, Move
from skirmish.engine.display import Drag, Preview
from skirmish.engine.prompts import Moving
from skirmish.errors import Refusal
from skirmish.geometry.base_index import chain
from skirmish.geometry.points import Point, Polyline, between
from skirmish.system import key_names
from skirmish.tabletop.figures import MOVED, Figure
from skirmish.ui.art.palette import GOLD, IVORY, WHITE
from skirmish.ui.battle.panels.buttons import MenuItem
from skirmish.ui.battle.panels.callout import Callout
from skirmish.ui.battle.panels.help import Hints
from skirmish.ui.battle.tools import sketch
from skirmish.ui.battle.tools.tool import DecisionTool, Spot
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tints import Tint, ground_within

_REACH = (214, 232, 255)
_OVERSHOOT = 3  # inches past a deployment zone from which a base is put back on its edge
# The routes of a larger group are worked out only once the pointer has rested this many seconds.
_MOST_ROUTED_LIVE, _PAUSE = 40, 0.12
# Buttons that make the next click do what a right-click does.
_WAYPOINT, _ATTACK = "Waypoint", "Attack on the way"


class MoveTool(DecisionTool[Moving[Any]]):
    """Figures stay in hand after a click or a box, so the next click does what a drop would."""

    def __init__(
        self, prompt: Moving[Any], answer: Callable[[Answer], object], dropped: Callable[[], object]
    ) -> None:
        """`dropped` is called after an answer that the player has already seen on the table."""
        super().__init__(prompt, answer)
        self._dropped = dropped
        self.hand: Drag | None = None
        self._movable = dict.fromkeys(prompt.movable())
        self._grid = prompt.battle.map.grid
        self._grip = (0.0, 0.0)  # from the pointer to the center of the base that it drags
        self._dragging = False
        self._corner: Point | None = None  # of the box being dragged
        self._armed = ""  # which of those buttons is lit
        self._reach: dict[tuple[str, ...], Tint] = {}
        self._room_in_zone = cache(self._find_room_in_zone)
        self._last: tuple[Drag, Preview] | None = None
        self._unsettled = 0.0  # seconds until a large group's routes are due

    # Gestures

    def point(self, spot: Spot | None) -> None:
        if len(self.in_hand()) > _MOST_ROUTED_LIVE and spot != self.spot:
            self._unsettled = _PAUSE
        super().point(spot)

    def update(self, seconds: float) -> float | None:
        if not self._unsettled:
            return None
        self._unsettled = max(0, self._unsettled - min(seconds, _PAUSE / 3))  # a frame is no rest
        return 0 if self._unsettled else None

    def start_drag(self, origin: Spot) -> None:
        figure, self._armed = origin.figure, ""
        if figure is None or origin.shift:
            self._corner = origin.at
            if not origin.shift:
                self.hand = None
        elif figure.side == self.prompt.side or not self.hand:
            if figure.id not in self._movable:
                self.cancel()
                raise self._refusal(figure)
            if figure.id not in self.in_hand()[:1]:
                self._take(figure.id, self.in_hand() if figure.id in self.in_hand() else ())
            self._dragging = True
            if not self._grid:
                self._grip = (figure.at[0] - origin.at[0], figure.at[1] - origin.at[1])

    def drop(self, spot: Spot) -> None:
        if self._corner:
            self._take_boxed(self._corner, spot.at)
        elif self.hand:
            self._put_down()

    def click(self, spot: Spot) -> None:
        figure = spot.figure
        if self._armed:
            self._click_armed(spot)
        elif figure and figure.id in self._movable:
            self._click_movable(figure, spot)
        elif self.hand:
            self._put_down()
        elif figure is None and self._asked:
            self._take(self._asked[0])
            self._put_down()
        elif figure and not self.take_offer(figure) and figure.side == self.prompt.side:
            raise self._refusal(figure)

    def right_click(self, spot: Spot) -> None:
        if self.hand is None:
            return
        enemy = spot.figure if spot.figure and spot.figure.side != self.prompt.side else None
        if enemy and self._may_attack():
            self.hand = self._next_attack(self.hand, enemy)
        elif self._grid:
            self.cancel()
        elif enemy is None:
            self._add_waypoint(self.hand)

    def key(self, event: Event) -> bool:
        if event.key in (pygame.K_w, pygame.K_a) and self.spot:
            self.right_click(self.spot)
        elif event.key == pygame.K_g and self.hand:
            self._take(self.hand.figures[0], self._chain(self.hand.figures[0]))
        elif event.key == pygame.K_BACKSPACE:
            self._take_back()
        else:
            return False
        return True

    def cancel(self) -> bool:
        busy = bool(self.hand or self._corner)
        self.hand, self._corner, self._dragging, self._grip = None, None, False, (0, 0)
        self._armed = ""
        return busy

    def _arm(self, button: str) -> None:
        self._armed = "" if self._armed == button else button

    def _click_armed(self, spot: Spot) -> None:
        if self._armed == _WAYPOINT and spot.figure:
            raise Refusal("A waypoint goes on open ground")
        if self._armed == _ATTACK and not (spot.figure and spot.figure.side != self.prompt.side):
            raise Refusal("Click the enemy to attack")
        self._armed = ""
        self.right_click(spot)

    def _refusal(self, figure: Figure[Any]) -> Refusal:
        if figure.side != self.prompt.side:
            return Refusal(f"{figure.label} is on the other side")
        return Refusal(self.prompt.why_not(figure.id))

    def _click_movable(self, figure: Figure[Any], spot: Spot) -> None:
        held = self.in_hand()
        if spot.shift:
            names = [name for name in (*held, figure.id) if (name in held) != (name == figure.id)]
            self.hand = Drag(tuple(names), spot.at) if names else None
        elif figure.id not in held:
            self._take(figure.id)
        elif len(held) == 1 and len(linked := self._chain(figure.id)) > 1:
            self._take(figure.id, linked)
        elif self._grid and len(held) == 1 and math.dist(spot.at, figure.at) > figure.radius / 2:
            self._put_down()  # toward the side of its own square, which turns a block
        else:
            self.cancel()

    @cached_property
    def _links(self) -> Sequence[tuple[str, str]]:
        return self.prompt.links(list(self._movable))

    def _chain(self, name: str) -> list[str]:
        linked = chain(name, self._links)
        return [each for each in self._movable if each in linked]

    def _take(self, held: str, others: Sequence[str] = ()) -> None:
        self.hand = Drag(tuple(dict.fromkeys((held, *others))), self.figures[held].at)

    def _take_boxed(self, one: Point, other: Point) -> None:
        box = FRect(one, (other[0] - one[0], other[1] - one[1]))
        box.normalize()
        inside = [
            name
            for name in self._movable
            if box.inflate([self.figures[name].radius] * 2).collidepoint(self.figures[name].at)
        ]
        self._corner = None
        if names := [*self.in_hand(), *inside]:
            xs, ys = zip(*(self.figures[name].at for name in names), strict=True)
            middle = between((min(xs), min(ys)), (max(xs), max(ys)), 0.5)
            self._take(min(names, key=lambda name: math.dist(self.figures[name].at, middle)), names)

    def _add_waypoint(self, hand: Drag) -> None:
        """Where the base is showing, which is short of the pointer if that is out of reach."""
        if (preview := self._outcome()) and (path := preview.paths.get(hand.figures[0])):
            self.hand = replace(hand, via=(*hand.via, path[-1]))

    def _next_attack(self, hand: Drag, enemy: Figure[Any]) -> Drag:
        """Each time the next of these: attack from here, go and strike it, and no attack."""
        before = hand.via
        if hand.target and hand.attack_after and before[hand.attack_after - 1] == enemy.at:
            before = before[: hand.attack_after - 1]
        plain = Drag(hand.figures, hand.to, before)
        ways = [
            Drag(hand.figures, hand.to, via, enemy.id, len(via))
            for via in (before, (*before, enemy.at))
        ]
        previews = [self.prompt.preview(replace(way, to=self._last_stop(way))) for way in ways]
        legal = [way for way, seen in zip(ways, previews, strict=True) if seen.answer]
        if not legal:
            raise Refusal(previews[0].problem)
        cycle = [plain, *legal]
        return cycle[(cycle.index(hand) + 1) % len(cycle)] if hand in cycle else legal[0]

    def _last_stop(self, drag: Drag) -> Point:
        return drag.via[-1] if drag.via else self.figures[drag.figures[0]].at

    def _take_back(self) -> None:
        """Drop the last waypoint, or the attack if that came after it."""
        if (hand := self.hand) and hand.target and hand.attack_after == len(hand.via):
            self.hand = replace(hand, target=None, attack_after=0)
        elif hand:
            self.hand = replace(hand, via=hand.via[:-1])

    def _put_down(self) -> None:
        preview = self._outcome()
        self.cancel()
        if preview and preview.answer is None:
            raise Refusal(preview.problem or "It cannot go there")
        if preview and preview.answer:
            self.answer(preview.answer)
            self._dropped()

    def _may_attack(self) -> bool:
        held = self.in_hand()
        return len(held) == 1 and self.prompt.may_attack_on_the_way(held[0])

    @property
    def _takes_waypoints(self) -> bool:
        return bool(self.prompt.battle.turn) and not self._grid

    @cached_property
    def _proposed(self) -> Mapping[str, Polyline]:
        """Where the big button would send figures, when it finishes a move that has begun."""
        move = None if self.prompt.restartable else self.prompt.proposal()
        return self.prompt.paths(move) if isinstance(move, Move) else {}

    def _drag_to(self, spot: Spot) -> Point:
        if spot.figure and spot.figure.side != self.prompt.side:
            return spot.figure.at
        to = (spot.at[0] + self._grip[0], spot.at[1] + self._grip[1])
        if self.prompt.battle.turn or self._grid or not self.hand:
            return to
        # Nobody can put a base exactly on the edge of its deployment zone by hand.
        inside = self._room_in_zone(self.hand.figures).nearest(to)
        return inside if math.dist(inside, to) <= _OVERSHOOT else to

    def _find_room_in_zone(self, names: tuple[str, ...]) -> Tint:
        """Where the first of some figures can stand with all of them inside the zone."""
        zone, (x, y) = ground_within(self.prompt.reach(names[0])), self.figures[names[0]].at
        rooms = [
            translate(zone.buffer(-each.radius, join_style="mitre"), x - each.at[0], y - each.at[1])
            for each in (self.figures[name] for name in names)
        ]
        return Tint(intersection_all(rooms), _REACH)

    def preview(self) -> Preview | None:
        return None if self._unsettled else self._outcome()

    def _outcome(self) -> Preview | None:
        if (drag := self._drag()) is None:
            return None
        if self._last is None or self._last[0] != drag:
            self._last = (drag, self.prompt.preview(drag))
        return self._last[1]

    def _drag(self) -> Drag | None:
        """What a drop at the pointer would ask, unless a click there would mean something else."""
        hand, spot = self.hand, self.spot
        if hand is None or spot is None or self._corner or self._armed == _ATTACK:
            return None
        under = spot.figure.id if spot.figure else None
        turning = self._grid and hand.figures == (under,)
        if under in self._movable and not (self._dragging or turning):
            return None
        return replace(hand, to=self._drag_to(spot))

    # What shows

    def in_hand(self) -> Sequence[str]:
        return self.hand.figures if self.hand else ()

    def lifted(self) -> Collection[str]:
        return preview.paths.keys() if (preview := self.preview()) else ()

    def waiting(self) -> Sequence[str]:
        return list(self._movable)

    def hints(self) -> Hints:
        if self.hand is None:
            piece = "block" if self._grid else "base"
            hints = [(f"Drag a {piece}", "move it"), ("Drag a box", "pick a group")]
            if self.prompt.battle.turn:
                hints.insert(1, ("Drop on an enemy", "close in" if self._grid else "charge"))
            if self._links:
                hints.append(("Double-click", "pick all linked to it"))
            return [*hints, *super().hints()]
        if self._armed:
            aim = "the ground" if self._armed == _WAYPOINT else "an enemy"
            return [(f"Click {aim}", self._armed.lower()), ("Esc", "put back")]
        hints = [("Click or drop", "go there"), ("Esc", "put back")]
        if self._may_attack():
            hints.append(("Right-click an enemy", "attack on the way"))
        if self._takes_waypoints:
            hints.append(("Right-click or W", "add a waypoint"))
        return [*hints, ("Shift + click", "add to the group")]

    def menu_items(self) -> Sequence[MenuItem]:
        if self.hand is None or self._dragging:
            return super().menu_items()
        own = [MenuItem("Put back", self.cancel, "Esc")]
        for label, possible, tip in (
            (_WAYPOINT, self._takes_waypoints, "Then click a spot to go by"),
            (_ATTACK, self._may_attack(), "Then click the enemy"),
        ):
            if possible:
                own.append(MenuItem(label, partial(self._arm, label), tip, self._armed == label))
        if self.hand.via or self.hand.target:
            own.append(MenuItem("One step back", self._take_back, key_names("Backspace")))
        return [*super().menu_items(), *own]

    @property
    def _asked(self) -> tuple[str, ...]:
        """The only figure that a question is about, if there is one. It needs no picking up."""
        return () if self.prompt.restartable or len(self._movable) > 1 else tuple(self._movable)

    def washes(self) -> Sequence[Tint]:
        if not (names := tuple(self.in_hand() or self._asked)):
            return ()
        if names not in self._reach:
            self._reach[names] = Tint(ground_within(self.prompt.reach_among(names)), _REACH, 72)
        return (self._reach[names],)

    def callout(self) -> Callout | None:
        preview = self.preview()
        if not (preview and self.spot and (preview.tip or preview.problem)):
            return None
        verb = "Release" if self._dragging else "Click"
        passing = self._may_attack() and not preview.attack
        other = "right-click to attack on the way" if passing else "Esc to put back"
        footer = "" if preview.problem else f"{verb} to go · {other}"
        avoid = [at for path in preview.paths.values() for at in path]
        avoid += [each.at for each in self.figures.values()]
        if preview.attack:
            avoid += sketch.strung(preview.attack[0], self.figures[preview.attack[1].target].at)
        return Callout(self.spot.at, preview.tip, preview.problem, footer, avoid, preview.label)

    def draw_under(self, pen: Pen) -> None:
        if preview := self.preview():
            sketch.draw_routes(pen, self.figures, preview)
        elif not self._drag():
            for name in self._movable:
                if MOVED not in self.figures[name].marks:  # a block that has moved may still turn
                    pen.glow(self.figures[name])

    def draw_over(self, pen: Pen) -> None:
        preview = self.preview()
        if self.hand and preview:
            sketch.draw_outcome(pen, self.figures, self.hand.figures[0], preview)
        elif drag := self._drag():
            sketch.draw_formation(
                pen, self.figures, drag.figures, self.washes()[0].nearest(drag.to)
            )
        elif self.hand:
            held = set(self.hand.figures)
            links = [link for link in self._links if held.issuperset(link)]
            sketch.draw_group(pen, self.figures, self.hand.figures, links)
        else:
            sketch.draw_proposal(pen, self.figures, self._proposed)
        for at in self.hand.via if self.hand else ():
            pen.dot(at, WHITE, 3)
        if self.hand and self.hand.target:
            pen.halo(self.figures[self.hand.target], GOLD)
        if self._corner and self.spot:
            pen.box(self._corner, self.spot.at, IVORY)
