"""The table of a screen: its moving figures, its pointer and its ruler. It knows no rules."""

import math
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from skirmish.geometry.points import Polyline
from skirmish.miniatures import ArmyColors
from skirmish.tabletop.figures import Departure, Figure
from skirmish.ui.art.palette import IVORY
from skirmish.ui.battle.animation.effects import draw_animation
from skirmish.ui.battle.animation.playback import Playback
from skirmish.ui.board.figures.painter import FigurePainter
from skirmish.ui.board.look import FALLEN, GHOST
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.pointer import Pointer
from skirmish.ui.board.tools.tool import Tool
from skirmish.ui.board.view import TableView


class AnimatedTable:
    def __init__(self, view: TableView, colors: Sequence[ArmyColors]) -> None:
        self.view, self.playback = view, Playback()
        view.painter = FigurePainter(colors)
        self.pointer = Pointer(view, lambda: list(self.playback.figures.values()))
        self.ruler: Tool | None = None  # None while the ruler is put away

    def figures_changed(self) -> None:
        self.view.labels.keep_clear_of(self.playback.figures.values())

    def draw(
        self,
        pen: Pen,
        tool: Tool,
        highlighted: Iterable[Figure[Any]],
        paths: Iterable[Polyline],
        departures: Iterable[Departure],
    ) -> None:
        """Draw the figures and the tool. Highlights and `paths` show only between animations."""
        playback, cursor = self.playback, self.pointer.cursor
        if cursor and not playback.animation and (tool.holding or not cursor.figure):
            # A limit can hold a figure back from the pointer.
            held = (each.at for each in tool.held())
            at = min(held, key=partial(math.dist, cursor.at), default=cursor.at)
            self.view.labels.draw(pen, at, holding=tool.holding)
        pen.figures_alike([each.figure for each in departures if each.is_kill], FALLEN)
        if playback.animation:
            draw_animation(pen, playback.figures, playback.animation, playback.progress)
        else:
            tool.draw_under(pen)
            for path in paths:
                pen.line(path, IVORY, 1.5, 5)
            lifted = tool.lifted()
            pointed = [cursor.figure] if cursor and cursor.figure and not lifted else []
            marked = [*highlighted, *pointed]
            uncovered = [*marked, *tool.held()] if tool.uncovers else []
            looks = dict.fromkeys((*lifted, *tool.faded()), GHOST)
            pen.figures(playback.figures.values(), looks, uncovered)
            pen.figures_alike([each for each in marked if each.id not in playback.figures], GHOST)
            for figure in marked:
                pen.halo(figure, IVORY)
        tool.draw_over(pen)
        self.view.finish(pen)
        self.pointer.draw_crosshairs(pen)
