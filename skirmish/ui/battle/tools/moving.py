"""The tool that moves figures. The prompt's preview decides where they end up."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pygame
from pygame import Event

from skirmish.engine.answers import Answer
from skirmish.engine.display import Drag, Preview
from skirmish.engine.prompts import Moving
from skirmish.errors import Refusal
from skirmish.geometry.map import square_at
from skirmish.geometry.points import Point
from skirmish.system import key_names
from skirmish.tabletop.figures import MOVED, Figure
from skirmish.ui.art.palette import GOLD, IVORY, WHITE
from skirmish.ui.battle.tools import drawing
from skirmish.ui.battle.tools.decision import DecisionTool
from skirmish.ui.battle.tools.move_previews import MovePreviews
from skirmish.ui.battle.tools.move_selection import MoveSelection
from skirmish.ui.battle.wheel_handles import TURN_KEYS, WheelHandle, handles_of
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tints import Tint
from skirmish.ui.board.tools.callout import Callout
from skirmish.ui.board.tools.help import Gestures
from skirmish.ui.board.tools.tool import Cursor, MenuItem

# These buttons make the next click do what a right-click does.
_WAYPOINT, _ATTACK = "Waypoint", "Attack on the way"
_DRAG_BASE, _DRAG_UNIT, _CHARGE = "Drag a base", "Drag a unit", "Drop on an enemy"
_BOX, _LINKED, _ADD = "Drag a box", "Double-click", "Shift + click"
_GO, _GO_BY, _STRIKE = "Click a spot", "Right-click or W", "Right-click an enemy"
_WHEEL, _FACE = "Drag a handle, or J and K", "Drag it within its square"


class MoveTool(DecisionTool[Moving[Any]]):
    """Figures stay selected after a click or a box, so the next click does what a drop would."""

    drags_figures = True

    def __init__(
        self, prompt: Moving[Any], answer: Callable[[Answer], object], dropped: Callable[[], object]
    ) -> None:
        """`dropped` is called after a move that the player has already seen on the table."""
        super().__init__(prompt, answer)
        self._dropped = dropped
        self._selection, self._previews = MoveSelection(prompt), MovePreviews(prompt)
        self._movable, self._grid = self._selection.movable, prompt.battle.map.grid
        self._drag_gesture = _DRAG_UNIT if self._grid else _DRAG_BASE
        self._takes_waypoints = bool(prompt.battle.turn) and not self._grid
        # A prompt in the middle of one figure's move needs no selection.
        self._implied = () if prompt.restartable or len(self._movable) > 1 else tuple(self._movable)
        self._offset = (0.0, 0.0)  # from the pointer to the center of the base that it drags
        self._dragging = False
        self._handle: WheelHandle | None = None  # the one that is held
        self._box_corner: Point | None = None
        self._next_click = ""  # _WAYPOINT or _ATTACK, while that button is on

    # Gestures

    @property
    def holding(self) -> bool:
        return bool(self.selected()) and not self._box_corner

    def hover(self, cursor: Cursor | None) -> None:
        if cursor != self.cursor:
            self._previews.pointer_moved(len(self.selected()))
        super().hover(cursor)

    def update(self, seconds: float) -> float | None:
        return self._previews.update(seconds)

    def start_drag(self, origin: Cursor) -> None:
        figure, selected, self._next_click = origin.figure, self.selected(), ""
        if handle := self._handle or self._handle_at(origin):
            self._take(handle)
            self._dragging = True
        elif figure is None or origin.shift:
            self._box_corner = origin.at
            if not origin.shift:
                self._selection.drag = None
        elif figure.side == self.prompt.side or not selected:
            if figure.id not in self._movable:
                self.cancel()
                raise self._refusal(figure)
            if figure.id not in selected[:1]:
                self._selection.select(figure.id, selected if figure.id in selected else ())
            self._dragging = True
            if not self._grid:
                self._offset = (figure.at[0] - origin.at[0], figure.at[1] - origin.at[1])

    def drop(self, cursor: Cursor) -> None:
        if corner := self._box_corner:
            self._box_corner = None
            self._selection.add_box(corner, cursor.at)
            self.used |= {_BOX} if len(self.selected()) > 1 else set()
        elif self.selected():
            self._move()

    def click(self, cursor: Cursor) -> None:
        figure = cursor.figure
        if self._next_click:
            self._click_after_button(cursor)
        elif handle := self._handle_at(cursor):
            self._take(handle)
        elif self._handle or self._is_wheeling_in_place(cursor):
            self._move()
        elif figure and figure.id in self._movable:
            self._click_movable(figure, cursor)
        elif self.selected():
            self._move()
        elif figure is None and self._implied:
            self._selection.select(self._implied[0])
            self._move()
        elif offer := self.offer_for(figure):
            self.answer(offer.answer)
        elif figure and figure.side == self.prompt.side:
            raise self._refusal(figure)

    def right_click(self, cursor: Cursor) -> None:
        if self._handle or not (selected := self.selected()):
            return
        enemy = self._enemy_at(cursor)
        if enemy and self._selection.may_attack:
            self._selection.cycle_attack(enemy)
            self.used |= {_STRIKE}
        elif self._grid:
            self.cancel()
        elif not enemy and (drag := self._drag()):
            path = self._previews.of(drag).paths.get(selected[0])
            if path:  # it stops short of the pointer if that is out of reach
                self._selection.add_waypoint(path[-1])
                self.used |= {_GO_BY}

    def key(self, event: Event) -> bool:
        if event.key in (pygame.K_w, pygame.K_a) and self.cursor:
            self.right_click(self.cursor)
        elif event.key == pygame.K_g and (selected := self.selected()):
            self._selection.select(selected[0], self._selection.linked_to(selected[0]))
        elif event.key in TURN_KEYS:
            self._selection.wheel(TURN_KEYS[event.key] * (3 if self._grid else 1))
        elif event.key == pygame.K_BACKSPACE:
            self._selection.step_back()
        else:
            return False
        return True

    def cancel(self) -> bool:
        busy = bool(self.selected() or self._box_corner)
        self._selection.drag = self._box_corner = self._handle = None
        self._dragging, self._offset, self._next_click = False, (0, 0), ""
        return busy

    def _toggle_button(self, label: str) -> None:
        self._next_click = "" if self._next_click == label else label

    def _click_after_button(self, cursor: Cursor) -> None:
        if self._next_click == _WAYPOINT and cursor.figure:
            raise Refusal("A waypoint goes on open ground")
        if self._next_click == _ATTACK and not self._enemy_at(cursor):
            raise Refusal("Click the enemy to attack")
        self._next_click = ""
        self.right_click(cursor)

    def _click_movable(self, figure: Figure[Any], cursor: Cursor) -> None:
        selection, alone = self._selection, len(self.selected()) == 1
        if cursor.shift:
            selection.toggle(figure.id)
            self.used |= {_ADD}
        elif figure.id not in selection.ids:
            selection.select(figure.id)
        elif alone and len(linked := selection.linked_to(figure.id)) > 1:
            selection.select(figure.id, linked)
            self.used |= {_LINKED}
        elif alone and self._grid and math.dist(cursor.at, figure.at) > figure.radius / 2:
            self._move()  # a click near the edge of a block's own square turns the block
        else:
            self.cancel()

    def _move(self) -> None:
        drag, gestures = self._drag(), {self._drag_gesture if self._dragging else _GO}
        if self.cursor and self._enemy_at(self.cursor):
            gestures.add(_CHARGE)
        if drag and drag.turn:
            gestures = {_WHEEL}
        elif drag and self._grid and square_at(drag.to) == square_at(self._leader(drag).at):
            gestures = {_FACE}
        self.cancel()
        if drag:
            preview = self._previews.of(drag)
            if preview.answer is None:
                raise Refusal(preview.problem or "It cannot go there")
            self.answer(preview.answer)
            self.used |= gestures
            self._dropped()

    def _refusal(self, figure: Figure[Any]) -> Refusal:
        if figure.side != self.prompt.side:
            return Refusal(f"{figure.label} is on the other side")
        return Refusal(self.prompt.why_not(figure.id))

    def _enemy_at(self, cursor: Cursor) -> Figure[Any] | None:
        return cursor.figure if cursor.figure and cursor.figure.side != self.prompt.side else None

    def _leader(self, drag: Drag) -> Figure[Any]:
        return self.figures[drag.figures[0]]

    def _handles(self) -> list[WheelHandle]:
        """The wheel handles that are on offer."""
        if self._dragging or self._handle or self._box_corner or self._next_click:
            return []
        return handles_of(
            [self.figures[each] for each in self.selected()], self.prompt.battle.bases
        )

    def _take(self, handle: WheelHandle) -> None:
        """Take hold of a handle. Its flank then leads, so the inches shown are the flank's."""
        self._handle = handle
        self._selection.select(handle.flank_id, self.selected())

    def _handle_at(self, cursor: Cursor) -> WheelHandle | None:
        """The handle under the pointer. Shift reaches past it, to add a figure to the group."""
        under = (each for each in self._handles() if each.is_under(cursor.at))
        return None if cursor.shift else next(under, None)

    def _is_wheeling_in_place(self, cursor: Cursor) -> bool:
        """Whether the keys have turned a group, and the pointer is still on one of its figures."""
        drag, figure = self._selection.drag, cursor.figure
        on_member = bool(drag and drag.turn and figure and figure.id in drag.figures)
        return on_member and not (self._dragging or cursor.shift)

    def _drag(self) -> Drag | None:
        """The move that a click or a drop would ask for now, unless it would do something else."""
        drag, cursor = self._selection.drag, self.cursor
        if drag is None or cursor is None or self._box_corner or self._next_click == _ATTACK:
            return None
        if self._handle:
            return self._handle.wheeled(drag, self._leader(drag).at, cursor.at)
        if self._handle_at(cursor):
            return None
        if self._is_wheeling_in_place(cursor):
            return drag
        under = cursor.figure.id if cursor.figure else None
        turning = self._grid and drag.figures == (under,)
        if under in self._movable and not (self._dragging or turning):
            return None
        to = (cursor.at[0] + self._offset[0], cursor.at[1] + self._offset[1])
        if enemy := self._enemy_at(cursor):
            return replace(drag, to=enemy.at, turn=0)
        if not (self.prompt.battle.turn or self._grid or drag.turn):
            to = self._previews.snap_to_zone(drag.figures, to)
        return replace(drag, to=to)

    # Display

    def preview(self) -> Preview | None:
        drag = None if self._previews.delay else self._drag()
        return self._previews.of(drag) if drag else None

    def selected(self) -> tuple[str, ...]:
        return self._selection.ids

    def lifted(self) -> Collection[str]:
        return preview.paths.keys() if (preview := self.preview()) else ()

    def held(self) -> Sequence[Figure[Any]]:
        preview = self.preview()
        return list(drawing.at_ends(self.figures, preview).values()) if preview else ()

    def selectable(self) -> Sequence[str]:
        return list(self._movable)

    def gestures(self) -> Gestures:
        if not self.selected():
            rows = [(self._drag_gesture, "move it"), (_BOX, "pick a group")]
            if self.prompt.battle.turn:
                rows.insert(1, (_CHARGE, "close in" if self._grid else "charge"))
            if self.prompt.battle.turn and self._grid:
                rows.append((_FACE, "turn it"))
            if self._selection.links:
                rows.append((_LINKED, "pick all linked to it"))
            return [*rows, *super().gestures()]
        if self._next_click:
            what = "the ground" if self._next_click == _WAYPOINT else "an enemy"
            return [(f"Click {what}", self._next_click.lower())]
        rows = [] if self._dragging else [(_GO, "go there"), (_ADD, "add to the group")]
        if len(self.selected()) > 1 and not self._dragging:
            rows.insert(1, (_WHEEL, "wheel"))
        if self._selection.may_attack:
            rows.append((_STRIKE, "attack on the way"))
        return [*rows, (_GO_BY, "add a waypoint")] if self._takes_waypoints else rows

    def menu_items(self) -> Sequence[MenuItem]:
        items, selection = list(super().menu_items()), self._selection
        if selection.drag is None or self._dragging:
            return items
        items.append(MenuItem("Put back", self.cancel, "Esc"))
        for label, possible, tip in (
            (_WAYPOINT, self._takes_waypoints, "Then click a spot to go by"),
            (_ATTACK, selection.may_attack, "Then click the enemy"),
        ):
            if possible:
                toggle = partial(self._toggle_button, label)
                items.append(MenuItem(label, toggle, tip, self._next_click == label))
        if selection.drag.via or selection.drag.target:
            items.append(MenuItem("One step back", selection.step_back, key_names("Backspace")))
        return items

    def tints(self) -> Sequence[Tint]:
        ids = self.selected() or self._implied
        return [self._previews.reach(ids)] if ids and not self._handle else []

    def callout(self) -> Callout | None:
        preview = self.preview()
        if not (preview and self.cursor and (preview.tip or preview.problem)):
            return None
        verb = "Release" if self._dragging else "Click"
        may_attack = self._selection.may_attack and not preview.attack
        other = "right-click to attack on the way" if may_attack else "Esc to put back"
        footer = "" if preview.problem else f"{verb} to go · {other}"
        avoid = [at for path in preview.paths.values() for at in path]
        avoid += [each.at for each in self.figures.values()]
        if preview.attack:
            spot, aim = preview.attack
            avoid += drawing.points_along(spot, self.figures[aim.target].at)
        return Callout(self.cursor.at, preview.tip, preview.problem, footer, avoid, preview.label)

    def draw_under(self, pen: Pen) -> None:
        if preview := self.preview():
            drawing.draw_routes(pen, self.figures, preview)
        elif not self._drag():
            for figure in (self.figures[each] for each in self._movable):
                if MOVED not in figure.marks:  # a block that has moved may still turn
                    pen.glow(figure)

    def draw_over(self, pen: Pen) -> None:
        figures, selected = self.figures, self.selected()
        if preview := self.preview():
            drawing.draw_outcome(pen, figures, selected[0], preview)
        elif drag := self._drag():
            to = drag.to if drag.turn else self._previews.reach(selected).nearest(drag.to)
            drawing.draw_formation(pen, figures, replace(drag, to=to))
        elif selected:
            links = filter(set(selected).issuperset, self._selection.links)
            drawing.draw_group(pen, figures, selected, links)
        else:
            drawing.draw_proposal(pen, figures, self._previews.proposed_paths)
        if drag := self._selection.drag:
            for at in drag.via:
                pen.dot(at, WHITE, 3)
            if drag.target:
                pen.halo(figures[drag.target], GOLD)
        for handle in self._handles():
            handle.draw(pen, lit=bool(self.cursor and handle.is_under(self.cursor.at)))
        if self._handle and self.cursor:
            pen.line((self._handle.pivot, self.cursor.at), GOLD, 1.5, 5)
            pen.dot(self._handle.pivot, GOLD)
            self._handle._replace(at=self.cursor.at).draw(pen, lit=True)
        if self._box_corner and self.cursor:
            pen.box(self._box_corner, self.cursor.at, IVORY)
