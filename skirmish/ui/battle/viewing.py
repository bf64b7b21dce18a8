"""What the player sees of a battle's table, and the ways to change that."""

import math
from collections.abc import Iterable, Sequence
from functools import partial

from pygame import Rect

from skirmish.geometry.map import Edge
from skirmish.geometry.points import Point
from skirmish.ui.battle.following import Follower, Subject
from skirmish.ui.battle.layout import free_rects
from skirmish.ui.board.tools.pointer import Pointer
from skirmish.ui.board.tools.tool import MenuItem, Tool
from skirmish.ui.board.view import TableView
from skirmish.ui.toolkit.ui import Ui

_TURNS: dict[Edge, int] = {"south": 0, "east": 1, "north": 2, "west": 3}  # that bring it down
_REST_SECONDS = 0.9  # after which a pointer on the table is taken to be idle
_PAUSE_SECONDS = 0.15  # without a change, after which a pan or a zoom has ended
_NEAR = 200  # units from a figure, within which a moving pointer may be on its way there
_FRAME = 10  # units round the table when it is fitted


class ViewController:
    """Places the camera among the panels, and lets it follow while the player's hand is idle."""

    def __init__(self, view: TableView, pointer: Pointer, edges: Sequence[Edge]) -> None:
        """`edges` are the sides' edges of the table, beginning with the player's own."""
        self._view, self._camera, self._pointer = view, view.camera, pointer
        self._edges = list(dict.fromkeys(_TURNS[edge] for edge in edges))
        self._follower = Follower(view.camera, grid=view.map.grid)
        self._camera.turn_to(self._edges[0])
        self._camera.following = True
        self.glides = True  # if not, the camera jumps
        self._subject: Subject | None = None
        self._moves_before_subject = 0  # of the pointer
        self._must_frame = False
        self._last_view, self._pause_left = view.camera.view, 0.0
        self._uncovered: tuple[object, Rect] = (None, Rect())

    @property
    def moving(self) -> bool:
        """Whether the view is gliding, or the player is panning or zooming it."""
        return self._camera.gliding or self._pause_left > 0

    def place(self, ui: Ui) -> None:
        """Give the camera the whole window, and the part in which the table fits best."""
        window, covered = ui.surface.get_rect(), self._pointer.covered
        if self._uncovered[0] != (key := (window, covered, self._camera.turns)):
            width, height = self._camera.size.yx if self._camera.turns % 2 else self._camera.size
            rects = free_rects(window, covered)
            best = max(rects, key=lambda each: (min(each.w / width, each.h / height), each.w))
            self._uncovered = key, best
        self._view.unit = ui.scale
        self._camera.set_viewport(window, round(_FRAME * ui.scale), self._uncovered[1])

    def start(self, subject: Subject, reserved: Iterable[Rect]) -> None:
        """Show a subject at once."""
        self._follower.frame(subject, [*self._pointer.covered, *reserved], glide=False)

    def update(
        self,
        seconds: float,
        subject: Subject | None,
        fallback: Subject,
        tool: Tool,
        reserved: Iterable[Rect],
    ) -> float | None:
        """Follow a subject, clear of the panels and of the `reserved` room for one to come.

        Without a subject the view stays, unless the player asks for it: then it shows `fallback`.
        """
        camera, pointer = self._camera, self._pointer
        covered, wait = [*pointer.covered, *reserved], None
        if new := subject != self._subject or self._must_frame:
            self._subject, self._moves_before_subject = subject, pointer.moves
        if self._must_frame:
            self._must_frame, wanted = False, subject if subject and subject.spots else fallback
            self._follower.frame(wanted, covered, glide=self.glides)
        elif pointer.pressed or tool.holding:
            if camera.following:
                camera.stop()
        elif subject and self._follower.is_due(subject, covered):
            # A new subject waits for one frame, which shows where its panels lie.
            wait = 0 if new else self._wait_for_hand(tool)
            if wait is None:
                self._follower.follow(subject, covered, glide=self.glides)
        self._pause_left -= seconds
        if camera.view != self._last_view and not camera.following:
            self._pause_left = _PAUSE_SECONDS
        gliding, self._last_view = camera.update(seconds) is not None, camera.view
        if gliding or self._pause_left > 0:
            return 0 if gliding else self._pause_left
        return wait if wait != math.inf else None

    def _wait_for_hand(self, tool: Tool) -> float | None:
        """The seconds for which the player may be about to pick up a figure, or None if not.

        A pointer that was brought onto a figure counts until it leaves. One that is only near a
        figure counts until it has rested.
        """
        pointer, selectable = self._pointer, tool.selectable()
        if not (cursor := pointer.cursor):
            return None
        on_figure = cursor.figure is not None and cursor.figure.id in selectable
        if pointer.moves > self._moves_before_subject and (on_figure or pointer.by_keyboard):
            return math.inf
        reach = _NEAR * self._view.unit / self._camera.scale
        near = (each for each in pointer.figures() if math.dist(each.at, cursor.at) < reach)
        if pointer.rested < _REST_SECONDS and any(each.id in selectable for each in near):
            return _REST_SECONDS - pointer.rested
        return None

    def follow(self) -> None:
        """Frame the action now, and from now on."""
        self._must_frame = True

    def look_at(self, spots: Sequence[Point]) -> None:
        """Bring some spots into view, as if the player had panned there."""
        camera = self._camera
        camera.following = False
        (camera.glide_to if self.glides else camera.jump_to)(camera.framing(spots, 3, camera.scale))

    def turn(self, *, quarter: bool = False) -> None:
        """Turn the table to the next side's edge, or else by a quarter."""
        turns, edges = self._camera.turns, self._edges
        if quarter or len(edges) == 1:
            self._camera.turn_to(turns + 1)
        else:
            self._camera.turn_to(
                edges[edges.index(turns) + 1 - len(edges) if turns in edges else 0]
            )
        self._must_frame = self._camera.following

    def buttons(self) -> dict[str, MenuItem]:
        """The view's buttons, by the names of their icons."""
        camera = self._camera
        zoom = partial(camera.zoom_at, camera.uncovered.center)
        return {
            "follow": MenuItem("Follow", self.follow, "Follow the action (Z)", camera.following),
            "zoom in": MenuItem("Zoom in", partial(zoom, 2), "Zoom in (+)"),
            "zoom out": MenuItem("Zoom out", partial(zoom, -2), "Zoom out (−)"),
            "fit": MenuItem("Fit", camera.fit, "Show the whole table (F)"),
            "turn": MenuItem("Turn the table", self.turn, "Look from the next side's edge (V)"),
        }
