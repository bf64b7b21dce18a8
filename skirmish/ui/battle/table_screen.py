"""The base of the battle screen and the replay. It lays out the table and the panels around it."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar

import pygame
from pygame import Event, FRect

from skirmish.engine.battle import AnyBattle, Battle
from skirmish.engine.game import Game
from skirmish.engine.scenario import Scenario
from skirmish.engine.state import State
from skirmish.geometry.terrain import terrain_of
from skirmish.storage.saves.record import Record
from skirmish.tabletop.events import JournalLine, map_after
from skirmish.ui.art.palette import BACKGROUND, BORDER, GOLD
from skirmish.ui.battle.animated_table import AnimatedTable
from skirmish.ui.battle.layout import GAP, Layout, lay_out
from skirmish.ui.battle.overlays import Markings, Threat, ThreatOverlay
from skirmish.ui.battle.panels.armies import ArmyPanel, share_room
from skirmish.ui.battle.panels.card import CARD_HEIGHT, CardPanel
from skirmish.ui.battle.panels.header import draw_header
from skirmish.ui.battle.panels.log import Log
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.help import Gestures, KeyList
from skirmish.ui.board.tools.tool import MenuItem, Tool
from skirmish.ui.board.view import TableView
from skirmish.ui.board.zoom_buttons import draw_zoom_buttons
from skirmish.ui.common.page import player_title
from skirmish.ui.common.settings import toggle_flat_tokens
from skirmish.ui.input import keyboard
from skirmish.ui.manual.screen import RulesScreen
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.frame_cache import FrameCache
from skirmish.ui.toolkit.layout import Column, across
from skirmish.ui.toolkit.screen import Screen
from skirmish.ui.toolkit.ui import Ui


class TableScreen(Screen):
    """A subclass feeds the playback. The panels follow the playback, so they reveal no result."""

    battle: AnyBattle  # as far as the playback has shown it
    keys: ClassVar[Mapping[str, Gestures]]  # by heading
    banner_height: ClassVar[float] = 0

    def __init__(self, game: Game, scenario: Scenario) -> None:
        self.game, self.scenario = game, scenario
        self.view = TableView(terrain_of(scenario.map).map, game.ground, game.effects)
        self.table = AnimatedTable(self.view, scenario.colors, game.template(scenario.options))
        self.playback, self.pointer = self.table.playback, self.table.pointer
        self.armies = [ArmyPanel(side) for side in range(len(scenario.sides))]
        self.card, self.log = CardPanel(), Log(self.open_rules)
        self._markings, self._threats = Markings(game, scenario), ThreatOverlay()
        self._panel_cache = FrameCache()  # for the panels that a drag does not change

    @property
    @abstractmethod
    def journal(self) -> Sequence[JournalLine]: ...

    @property
    @abstractmethod
    def record(self) -> Record: ...

    @property
    @abstractmethod
    def tool(self) -> Tool: ...

    @abstractmethod
    def latest_state(self) -> State:
        """The battle's state after the journal's last line."""

    @abstractmethod
    def advance(self, seconds: float) -> float | None:
        """Move the playback on. Returns the seconds until the next update is due, if one is."""

    @abstractmethod
    def draw_help(self, ui: Ui, box: FRect) -> None: ...

    @abstractmethod
    def draw_buttons(self, ui: Ui, column: Column) -> None:
        """Draw in rows from the bottom of the right column. The log gets the rest."""

    def draw_banner(self, ui: Ui, box: FRect) -> None:
        """Draw above the table, if the screen has a `banner_height`."""

    @property
    def people(self) -> list[int]:
        """The sides that a person plays at this computer."""
        return self.record.settings.people

    @property
    def side_to_play(self) -> int | None:
        return None

    @property
    def viewer(self) -> int:
        """The side for which the others count as enemies."""
        return min(self.people, default=0)

    def refresh(self, battle: AnyBattle) -> None:
        """Bring the panels and overlays up to the playback. `battle` must be at that moment."""
        self.battle, self._turn_and_phase = battle, (battle.turn, battle.phase)
        self._refreshed_at = (self.playback.finished, self.playback.started)
        self._panel_cache.clear()
        self._threats.clear()
        if battle.terrain.map != self.view.map:
            self.view.show(battle.terrain.map)
        for army in self.armies:
            army.refresh(battle)
        self.table.figures_changed()

    def battle_at_playback(self) -> AnyBattle:
        playback, latest = self.playback, self.latest_state()
        line = self.journal[playback.finished - (0 if playback.animation else 1)]
        gone = (each for each in latest.departures if each.figure.id not in playback.figures)
        state = replace(
            latest,
            figures=tuple(playback.figures.values()),
            notes=self.record.notes_after(playback.finished),
            turn=line.turn,
            phase=line.phase,
            departures=tuple(each for each in gone if each.turn <= line.turn),
            map=map_after(self.journal[: playback.finished], self.scenario.map),
        )
        return Battle(self.game, self.scenario, state)

    def update(self, seconds: float) -> float | None:
        delays = [self.advance(seconds)]
        if self._refreshed_at != (self.playback.finished, self.playback.started):
            self.refresh(self.battle_at_playback())
        if threat := self._threat():
            delays.append(threat.update())
        delays += [self.view.update(seconds), self.pointer.update(seconds)]
        return min((each for each in delays if each is not None), default=None)

    # Input

    def enter(self) -> None:
        self.pointer.forget_press(self.tool)

    def open_rules(self, rule: str = "") -> None:
        self.app.push(RulesScreen(self.game.name, rule=rule))

    def open_keys(self) -> None:
        self.app.push(KeyList(self.keys))

    def toggle_ruler(self) -> None:
        self.table.toggle_ruler(self.tool)

    def _toggle_sound(self) -> None:
        self.app.change_settings(mute=not self.app.settings.mute)
        self.app.toast("Sound off" if self.app.settings.mute else "Sound on")

    def header_items(self) -> list[MenuItem]:
        threats = self._threats
        return [
            MenuItem("Ruler", self.toggle_ruler, "Measure anything (R)", bool(self.table.ruler)),
            MenuItem("Threats", threats.toggle, "What the enemy can reach (T)", threats.shown),
        ]

    def shortcuts(self) -> dict[int, Callback]:
        return {
            pygame.K_r: self.toggle_ruler,
            pygame.K_t: self._threats.toggle,
            pygame.K_z: self.table.zoom_to_figures,
            pygame.K_m: self._toggle_sound,
            pygame.K_o: partial(toggle_flat_tokens, self.app),
            keyboard.HELP: self.open_keys,
            pygame.K_PAGEUP: partial(self.log.scroll, 4),
            pygame.K_PAGEDOWN: partial(self.log.scroll, -4),
        }

    def handle(self, event: Event) -> bool:
        if event.type != pygame.MOUSEMOTION:
            self._panel_cache.clear()
        if self.pointer.move_camera(event):
            return True
        if event.type != pygame.KEYDOWN:
            self.pointer.mouse(event, self.tool)
        # The system has keys such as Cmd + M, with which a Mac minimizes the window.
        elif not event.mod & keyboard.COMMAND and (action := self.shortcuts().get(event.key)):
            action()
        else:
            return False
        return True

    # Drawing

    def draw(self, ui: Ui) -> None:
        layout, tool = lay_out(ui.rect, self.scenario.map, self.banner_height), self.tool
        self.view.place(ui, layout.table)
        self.pointer.refresh(tool)
        _fill_around(ui, layout.table)
        if ui.interactive and self.pointer.dragging_on_table and not self.playback.animation:
            parts = [each for each in (layout.header, layout.left, layout.banner) if each]
            self._panel_cache.draw(ui, parts, partial(self._draw_top_and_left, ui, layout))
        else:
            self._panel_cache.clear()
            self._draw_top_and_left(ui, layout)
        self._draw_right(ui, Column(layout.right, GAP))
        threats = threat.tints() if (threat := self._threat()) else []
        markings = self._markings.tints(self._turn_and_phase[0])
        pen = self.view.draw(ui, [*markings, *threats, *tool.tints()])
        ui.surface.set_clip(self.view.camera.viewport)
        self.draw_table(pen)
        ui.surface.set_clip(None)
        self.pointer.draw_callout(pen, tool)

    def highlighted(self) -> list[str]:
        """The ids of the figures that the row under the pointer in some panel is about."""
        from_log = self.log.pointed.figures if self.log.pointed else ()
        return [*(each.id for army in self.armies for each in army.pointed), *from_log]

    def draw_table(self, pen: Pen) -> None:
        known = {each.figure.id: each.figure for each in self.battle.departures}
        known |= self.playback.figures
        highlighted = [known[each] for each in self.highlighted() if each in known]
        paths = [move.path for move in self.log.pointed.moves] if self.log.pointed else []
        self._markings.draw_labels(pen)
        self.table.draw(pen, self.tool, highlighted, paths, self.battle.departures)
        self._threats.draw_legend(pen)

    def _draw_top_and_left(self, ui: Ui, layout: Layout) -> None:
        left, items = Column(layout.left, GAP), self.header_items()
        draw_header(ui, layout.header, left.width, self.battle, self._turn_and_phase, items)
        keys, zoom = across(left.take_last(30, 7), 76, None, gap=5)
        boxes, row = share_room(ui, left, self.armies)
        for army, box in zip(self.armies, boxes, strict=True):
            ui.panel(box, border=GOLD if army.side == self.side_to_play else BORDER)
            army.draw(ui, box, self._player_name(army.side), self.playback.figures, row)
        self.draw_help(ui, left.rest)
        self.draw_banner(ui, layout.banner)
        button(ui, keys, "Keys", self.open_keys, tip="?")
        draw_zoom_buttons(ui, zoom, self.view.camera, self.table.zoom_to_figures)

    def _draw_right(self, ui: Ui, column: Column) -> None:
        figures, cursor = self.playback.figures, self.pointer.cursor
        in_panels = [each for army in self.armies for each in army.pointed]
        pointed = in_panels[0] if in_panels else cursor and cursor.figure
        selected = figures.get(self.tool.selected()[0]) if self.tool.selected() else None
        self.card.figure = pointed or selected or self.card.figure
        self.card.draw(ui, column.take(CARD_HEIGHT), self.battle, figures)
        self.draw_buttons(ui, column)
        self.log.draw(ui, column.rest, self.journal, self.playback.logged)

    def _player_name(self, side: int) -> str:
        if (seat := self.record.settings.seats[side]).kind == "bot":
            return player_title(seat.bot)
        return "You" if self.people == [side] else f"Player {side + 1}"

    def _threat(self) -> Threat | None:
        if self.playback.animation or not self._threats.shown:
            return None
        return self._threats.threat(self.battle, self.viewer, self.tool)


def _fill_around(ui: Ui, table: FRect) -> None:
    """Clear the window except for the table, which is painted over anyway."""
    whole, hole = ui.surface.get_rect(), ui.px(table)
    ui.surface.fill(BACKGROUND, (0, 0, hole.left, whole.height))
    ui.surface.fill(BACKGROUND, (hole.right, 0, whole.width, whole.height))
    ui.surface.fill(BACKGROUND, (hole.left, 0, hole.width, hole.top))
    ui.surface.fill(BACKGROUND, (hole.left, hole.bottom, hole.width, whole.height))
