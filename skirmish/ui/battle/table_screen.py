"""What the battle screen and the replay share: the table, its panels, the ruler and threats."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pygame
from pygame import Event, FRect

from skirmish.engine.battle import AnyBattle, Battle
from skirmish.engine.game import Game
from skirmish.engine.scenario import Scenario
from skirmish.engine.state import State
from skirmish.geometry.points import Point
from skirmish.geometry.terrain import terrain_of
from skirmish.storage.saves.record import Record
from skirmish.tabletop.events import JournalLine
from skirmish.tabletop.figures import Figure
from skirmish.ui.art.palette import BACKGROUND, IVORY
from skirmish.ui.art.sound import Speaker
from skirmish.ui.art.tokens import GHOST
from skirmish.ui.battle.animation.effects import draw_beat
from skirmish.ui.battle.animation.playback import Playback
from skirmish.ui.battle.keys import KeyList
from skirmish.ui.battle.layout import GAP, Layout, lay_out
from skirmish.ui.battle.overlays import CHARGE, SHOT, Markings, Threats
from skirmish.ui.battle.panels.armies import ROOMY_ROW, TIGHT_ROW, ArmyPanel, Muster
from skirmish.ui.battle.panels.buttons import MenuItem
from skirmish.ui.battle.panels.callout import draw_callout
from skirmish.ui.battle.panels.card import CARD_HEIGHT, draw_briefing, draw_card
from skirmish.ui.battle.panels.header import draw_header
from skirmish.ui.battle.panels.help import HELP_HEIGHT, Hints
from skirmish.ui.battle.panels.log import Log
from skirmish.ui.battle.pointer import Pointer
from skirmish.ui.battle.tools.moving import MoveTool
from skirmish.ui.battle.tools.ruler import Ruler
from skirmish.ui.battle.tools.tool import Tool
from skirmish.ui.board.pen import Pen, in_drawing_order
from skirmish.ui.board.tints import Tint
from skirmish.ui.board.view import TableView
from skirmish.ui.board.zoom_buttons import draw_zoom_buttons
from skirmish.ui.common.page import player_title
from skirmish.ui.input import keyboard
from skirmish.ui.manual.screen import RulesScreen
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.frame_cache import FrameCache
from skirmish.ui.toolkit.layout import Column, across
from skirmish.ui.toolkit.screen import Screen
from skirmish.ui.toolkit.ui import Ui


class TableScreen(Screen):
    """A subclass feeds the playback. The panels keep step with the picture, not the battle."""

    battle: AnyBattle  # as the picture shows it
    keys: Mapping[str, Hints]  # by heading

    def __init__(self, game: Game, scenario: Scenario) -> None:
        self.game, self.scenario = game, scenario
        self.view = TableView(terrain_of(scenario.map).map, game.ground, game.effects)
        self.playback = Playback()
        self.pointer = Pointer(self.view, lambda: list(self.playback.figures.values()))
        self.log = Log(self.open_rules)
        self.ruler: Ruler | None = None
        self.threats_shown = False
        self._markings = Markings(game, scenario)
        self._armies = (ArmyPanel(0), ArmyPanel(1))
        self._carded: Figure[Any] | None = None
        self._still = FrameCache()  # the panels that a drag leaves as they are
        self._speaker = Speaker()
        self._elbow_room = 1.5 if scenario.map.grid else 4
        self._ruler = Ruler(scenario.map, game.template(scenario.options))

    @property
    @abstractmethod
    def lines(self) -> Sequence[JournalLine]: ...

    @property
    @abstractmethod
    def record(self) -> Record: ...

    @abstractmethod
    def latest(self) -> State:
        """The battle after the last of the lines."""

    @property
    @abstractmethod
    def tool(self) -> Tool: ...

    @abstractmethod
    def play_on(self, seconds: float) -> float | None:
        """The screen's own part of `update`."""

    @abstractmethod
    def header_items(self) -> Sequence[MenuItem]: ...

    @abstractmethod
    def draw_help(self, ui: Ui, box: FRect) -> None: ...

    @abstractmethod
    def draw_buttons(self, ui: Ui, column: Column) -> None:
        """Take rows from the bottom of the right column. The log gets the rest."""

    @property
    def people(self) -> list[int]:
        """The sides that are played by a person at this computer."""
        return self.record.settings.people

    @property
    def side_to_play(self) -> int | None:
        return None

    @property
    def viewer(self) -> int:
        """The side through whose eyes the table is seen."""
        return min(self.people, default=0)

    def take_stock(self, battle: AnyBattle) -> None:
        """Read the panels' facts now, so that they give away nothing that is still to be shown."""
        self.battle = battle
        self._still.clear()
        self.musters = [Muster.of(battle, side) for side in (0, 1)]
        self._moment = (battle.turn, battle.phase)
        self._stocked_at = (self.playback.shown, self.playback.told)
        self._threats = Threats(battle)
        self.view.labels.keep_clear_of(battle.figures.values())
        self.view.camera.keep_following(self._spots(), self._elbow_room)

    def pictured(self) -> AnyBattle:
        """The battle as far as the playback has got."""
        playback, latest = self.playback, self.latest()
        line = playback.beat.lines[0] if playback.beat else self.lines[playback.told - 1]
        gone = (each for each in latest.departures if each.figure.id not in playback.figures)
        state = replace(
            latest,
            figures=tuple(playback.figures.values()),
            notes=self.record.notes_after(playback.shown),
            turn=line.turn,
            phase=line.phase,
            departures=tuple(each for each in gone if each.turn <= line.turn),
        )
        return Battle(self.game, self.scenario, state)

    def update(self, seconds: float) -> float | None:
        own = self.play_on(seconds)
        if self._stocked_at != (self.playback.shown, self.playback.told):
            self.take_stock(self.pictured())
        spreading = 0 if self._shown_threats().spread(self._threatening()) else None
        rests = (own, spreading, self.view.update(seconds), self.pointer.update(seconds))
        return min((each for each in rests if each is not None), default=None)

    def animate(self, seconds: float) -> None:
        self.sound(*self.playback.advance(seconds, self.app.settings.pace))

    def sound(self, *names: str) -> None:
        self._speaker.muted = self.app.settings.mute
        for name in names:
            self._speaker.play(name)

    def open_rules(self, rule: str = "") -> None:
        self.app.push(RulesScreen(self.game.name, rule=rule))

    def open_keys(self) -> None:
        self.app.push(KeyList(self.keys))

    def switch_ruler(self) -> None:
        self.pointer.let_go(self.tool)
        self._ruler.cancel()
        self.ruler = None if self.ruler else self._ruler

    def close_in(self) -> None:
        """Fill the view with the figures, and keep them in it."""
        self.view.camera.follow(self._spots(), self._elbow_room)

    def _spots(self) -> list[Point]:
        """Where the figures stand, and where they are about to."""
        moves = self.playback.beat.moves.values() if self.playback.beat else ()
        return [*(each.at for each in self.playback.figures.values()), *(way[-1] for way in moves)]

    def enter(self) -> None:
        self.pointer.let_go(self.tool)

    def switch_threats(self) -> None:
        self.threats_shown = not self.threats_shown

    def switch_sound(self) -> None:
        self.app.change_settings(mute=not self.app.settings.mute)
        self.app.toast("Sound off" if self.app.settings.mute else "Sound on")

    def table_items(self) -> list[MenuItem]:
        return [
            MenuItem("Ruler", self.switch_ruler, "Measure anything (R)", bool(self.ruler)),
            MenuItem(
                "Threats", self.switch_threats, "What the enemy can reach (T)", self.threats_shown
            ),
        ]

    def shortcuts(self) -> dict[int, Callback]:
        return {
            pygame.K_r: self.switch_ruler,
            pygame.K_t: self.switch_threats,
            pygame.K_z: self.close_in,
            pygame.K_m: self.switch_sound,
            keyboard.HELP: self.open_keys,
            pygame.K_PAGEUP: partial(self.log.scroll, 4),
            pygame.K_PAGEDOWN: partial(self.log.scroll, -4),
        }

    def handle(self, event: Event) -> bool:
        if event.type != pygame.MOUSEMOTION:
            self._still.clear()
        if self.view.camera.handle(event, self.pointer.pixel) and event.type != pygame.MOUSEMOTION:
            return True
        if event.type != pygame.KEYDOWN:
            self.pointer.mouse(event, self.tool)
        elif event.mod & keyboard.COMMAND:
            return False  # such as Cmd + M, with which a Mac minimizes the window
        elif action := self.shortcuts().get(event.key):
            action()
        else:
            return False
        return True

    def lay_out(self, ui: Ui) -> Layout:
        return lay_out(ui.rect, self.scenario.map)

    def draw(self, ui: Ui) -> None:
        layout = self.lay_out(ui)
        self.view.place(ui, layout.table)
        self.pointer.refresh(self.tool)
        _fill_around(ui, layout.table)
        if ui.interactive and self.pointer.dragging_on_table and not self.playback.beat:
            parts = (layout.header, layout.left)
            self._still.draw(ui, parts, partial(self._draw_header_and_left, ui, layout))
        else:
            self._still.clear()
            self._draw_header_and_left(ui, layout)
        right = Column(layout.right, GAP)
        self._draw_card(ui, right.take(CARD_HEIGHT))
        self.draw_buttons(ui, right)
        self.log.draw(ui, right.rest, self.lines, self.playback.logged)
        pen = self.view.draw(ui, self._washes())
        ui.surface.set_clip(self.view.camera.viewport)
        self.draw_table(pen)
        ui.surface.set_clip(None)
        if ui.interactive and (callout := self.pointer.callout(self.tool)):
            draw_callout(pen, callout)

    def _draw_header_and_left(self, ui: Ui, layout: Layout) -> None:
        name, commands = self.scenario.name, self.header_items()
        draw_header(ui, layout, name, self._moment, self.game.phases, commands)
        left = Column(layout.left, GAP)
        keys, zoom = across(left.take_last(30, 7), 76, None, gap=5)
        self.draw_help(ui, self._draw_armies(ui, left.rest))
        button(ui, keys, "Keys", self.open_keys, tip="?")
        draw_zoom_buttons(ui, zoom, self.view.camera, self.close_in)

    def lit(self) -> list[str]:
        """The figures that the pointer lights up from a panel."""
        names = [figure.id for panel in self._armies for figure in panel.pointed]
        return [*names, *(self.log.pointed.figures if self.log.pointed else ())]

    def draw_table(self, pen: Pen) -> None:
        tool, playback, figures = self.tool, self.playback, self.playback.figures
        self._markings.draw_signs(pen)
        if playback.beat:
            draw_beat(pen, figures, playback.beat, playback.share)
        else:
            tool.draw_under(pen)
            for move in self.log.pointed.moves if self.log.pointed else ():
                pen.line(move.path, IVORY, 1.5, 5)
            lifted = tool.lifted()
            for figure in in_drawing_order(figures.values()):
                pen.token(figure, GHOST if figure.id in lifted else 255, fighting=tool.fighting)
            self._draw_lit(pen)
        tool.draw_over(pen)
        if (spot := self.pointer.spot) and not (spot.figure or tool.in_hand()):
            self.view.explain(pen, spot.at)
        self.pointer.draw(pen)
        if self.threats_shown:
            x, y = self.view.camera.viewport.midtop
            for words, color, shift in (("Can be charged", CHARGE, -62), ("Can be shot", SHOT, 62)):
                pen.tag(pen.camera.point((x + shift * pen.ui.scale, y)), words, color)

    def _draw_lit(self, pen: Pen) -> None:
        """A figure that has left the table shows as a ghost where it last stood."""
        spot, figures = self.pointer.spot, self.playback.figures
        pointed = [spot.figure.id] if spot and spot.figure and not self.tool.lifted() else []
        gone = {each.figure.id: each.figure for each in self.battle.departures}
        for name in (*self.lit(), *pointed):
            if name not in figures and name in gone:
                pen.token(gone[name], GHOST)
            if figure := figures.get(name) or gone.get(name):
                pen.halo(figure, IVORY)

    def _washes(self) -> list[Tint]:
        zones = () if self._moment[0] else self._markings.zones
        threats = self._shown_threats().of(self._threatening())
        return [*self._markings.goals, *zones, *threats, *self.tool.washes()]

    def _shown_threats(self) -> Threats:
        """The threats to show. A figure that is being moved cannot shelter behind its old place."""
        moving = (
            self.tool.in_hand() if self._threatening() and isinstance(self.tool, MoveTool) else ()
        )
        own = self.battle.armies[self.viewer]
        return self._threats.without(tuple(name for name in moving if name in own))

    def _threatening(self) -> tuple[str, ...]:
        """The enemies whose threat is to show."""
        if self.playback.beat or not self.threats_shown:
            return ()
        enemies, spot = self.battle.armies[1 - self.viewer], self.pointer.spot
        alone = spot and spot.figure and not self.tool.in_hand() and spot.figure.id
        return (alone,) if alone and alone in enemies else tuple(enemies)

    def _draw_armies(self, ui: Ui, box: FRect) -> FRect:
        """Returns the room that is left below them."""
        column, room = Column(box, GAP), box.height - HELP_HEIGHT - 2 * GAP
        heads = sum(each.height(ui, box.width, 0) for each in self.musters)
        kinds = max(1, sum(len(each.kinds) for each in self.musters))
        row = min(ROOMY_ROW, max(TIGHT_ROW, int((room - 20 - heads) / kinds)))
        wanted = [each.height(ui, box.width, row) for each in self.musters]
        for side, panel in enumerate(self._armies):
            height = min(wanted[side], max(room / 2, room - wanted[1 - side]))
            draw = partial(panel.draw, row=row, to_play=side == self.side_to_play)
            draw(
                ui, column.take(height), self.musters[side], self._who(side), self.playback.figures
            )
        return column.rest

    def _who(self, side: int) -> str:
        if (seat := self.record.settings.seats[side]).kind == "bot":
            return player_title(seat.bot)
        return "You" if self.people == [side] else f"Player {side + 1}"

    def _draw_card(self, ui: Ui, box: FRect) -> None:
        figures, spot = self.playback.figures, self.pointer.spot
        wanted = [
            *(figure for panel in self._armies for figure in panel.pointed[:1]),
            *([spot.figure] if spot and spot.figure else []),
            *(figures[name] for name in self.tool.in_hand()[:1] if name in figures),
        ]
        figure = self._carded = wanted[0] if wanted else self._carded
        if figure is None:
            draw_briefing(ui, box, self.game.title, self.scenario.briefing or self.game.summary)
        else:
            draw_card(ui, box, figures.get(figure.id, figure), self.battle)


def _fill_around(ui: Ui, table: FRect) -> None:
    whole, hole = ui.surface.get_rect(), ui.px(table)
    ui.surface.fill(BACKGROUND, (0, 0, hole.left, whole.height))
    ui.surface.fill(BACKGROUND, (hole.right, 0, whole.width, whole.height))
    ui.surface.fill(BACKGROUND, (hole.left, 0, hole.width, hole.top))
    ui.surface.fill(BACKGROUND, (hole.left, hole.bottom, hole.width, whole.height))
