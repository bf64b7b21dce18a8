"""The tints of the ground that the enemy threatens."""

from collections.abc import Sequence
from dataclasses import replace

from skirmish.engine.battle import AnyBattle, Battle
from skirmish.geometry.points import Point
from skirmish.ui.battle.tools.moving import MoveTool
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tints import Tint, ground_within
from skirmish.ui.board.tools.tool import Tool

LEGEND_HEIGHT = 28  # units, with the gap above it
_CHARGE, _SHOT = (255, 72, 56), (255, 222, 96)
_FIGURES_PER_FRAME = 20


class Threat:
    """The ground that some figures can shoot or charge. It grows by a few figures each frame."""

    def __init__(self, battle: AnyBattle, figure_ids: Sequence[str]) -> None:
        self._battle, self._ids, self._done = battle, figure_ids, 0
        self._shot = Tint(ground_within([]), _SHOT, 50)
        self._charge = Tint(ground_within([]), _CHARGE, 70)

    def tints(self) -> list[Tint]:
        if not self._done:
            self.update()
        return [self._shot, self._charge]

    def update(self) -> float | None:
        """Add the next figures. Returns 0 if another frame is needed for the rest."""
        battle = self._battle
        if batch := self._ids[self._done : self._done + _FIGURES_PER_FRAME]:
            threats = [battle.game.threat(battle, battle.figures[each]) for each in batch]
            self._shot = self._shot.widened(each.shot for each in threats)
            self._charge = self._charge.widened(each.charge for each in threats)
            self._done += len(batch)
        return 0 if self._done < len(self._ids) else None


class ThreatOverlay:
    """Shows the threat of the enemy under the pointer, or else of all enemies."""

    def __init__(self) -> None:
        self.shown = False
        self._cache: dict[tuple[tuple[str, ...], tuple[str, ...]], Threat] = {}

    def toggle(self) -> None:
        self.shown = not self.shown

    def clear(self) -> None:
        self._cache = {}

    def threat(self, battle: AnyBattle, viewer: int, tool: Tool) -> Threat:
        enemies = tuple(each.id for each in battle.figures.values() if each.side != viewer)
        pointed = tool.cursor.figure if tool.cursor else None
        if pointed and pointed.id in enemies and not tool.selected():
            enemies = (pointed.id,)
        # A figure that is being moved cannot shelter behind its own old place.
        selected = tool.selected() if isinstance(tool, MoveTool) else ()
        moving = tuple(each for each in selected if each not in enemies)
        if (enemies, moving) not in self._cache:
            if moving:
                others = tuple(each for each in battle.figures.values() if each.id not in moving)
                battle = Battle(
                    battle.game, battle.scenario, replace(battle.state(), figures=others)
                )
            self._cache[enemies, moving] = Threat(battle, enemies)
        return self._cache[enemies, moving]

    def draw_legend(self, pen: Pen, center: Point) -> None:
        """Draw the key to the tints about a point of the screen, in units."""
        if self.shown:
            for text, color, shift in (
                ("Can be charged", _CHARGE, -62),
                ("Can be shot", _SHOT, 62),
            ):
                pixel = (center[0] + shift) * pen.ui.scale, center[1] * pen.ui.scale
                pen.tag(pen.camera.point(pixel), text, color)
