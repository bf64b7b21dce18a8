"""The base of every screen that shows a battle. The table fills it, and panels float over that."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import partial
from typing import ClassVar

import pygame
from pygame import Event, FRect, Rect
from pygame.key import get_mods

from skirmish.engine.battle import AnyBattle
from skirmish.engine.ruleset import Ruleset
from skirmish.engine.scenario import Scenario
from skirmish.engine.state import State
from skirmish.geometry.terrain import terrain_of
from skirmish.storage.saves.record import Record
from skirmish.tabletop.events import JournalLine
from skirmish.ui.battle import subjects
from skirmish.ui.battle.aids.toolbox import Toolbox
from skirmish.ui.battle.animated_table import AnimatedTable
from skirmish.ui.battle.commander import Commander
from skirmish.ui.battle.edge_markers import EdgeMarkers, Room
from skirmish.ui.battle.fight_panel.display import FightDisplay
from skirmish.ui.battle.following import Subject
from skirmish.ui.battle.house_rules.scoreboard import Scoreboard
from skirmish.ui.battle.layout import GAP, Layout, lay_out, outermost
from skirmish.ui.battle.panels.card import UnitCard
from skirmish.ui.battle.panels.notice import draw_notice, remember_used
from skirmish.ui.battle.panels.side_panels import BRIEFING, ROSTER, SidePanels
from skirmish.ui.battle.panels.standing import standings_of
from skirmish.ui.battle.panels.toolbar import draw_toolbar, draw_view_buttons, toolbar_width
from skirmish.ui.battle.panels.top_bar import draw_armies, draw_turn
from skirmish.ui.battle.scenario_overlay import ScenarioOverlay
from skirmish.ui.battle.shown_battle import battle_at
from skirmish.ui.battle.threats import LEGEND_HEIGHT, Threat, ThreatOverlay
from skirmish.ui.battle.tools.aiming import AimTool
from skirmish.ui.battle.viewing import ViewController
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.help import Gestures, KeyList
from skirmish.ui.board.tools.tool import PAN, ZOOM, MenuItem, Tool
from skirmish.ui.board.view import TableView
from skirmish.ui.common.settings import toggle_flat_tokens, toggle_sound
from skirmish.ui.input import keyboard
from skirmish.ui.manual.screen import RulesScreen
from skirmish.ui.toolkit.controls import ENTER, Callback
from skirmish.ui.toolkit.frame_cache import FrameCache
from skirmish.ui.toolkit.layout import Column
from skirmish.ui.toolkit.screen import Screen, soonest
from skirmish.ui.toolkit.ui import Ui


class TableScreen(Screen):
    """A subclass feeds the playback. The panels follow the playback, so they reveal no result."""

    battle: AnyBattle  # as far as the playback has shown it
    keys: ClassVar[Mapping[str, Gestures]]  # by heading
    layout: Layout  # of the last frame
    has_banner: ClassVar[bool] = False

    def __init__(self, game: Ruleset, scenario: Scenario) -> None:
        self.game, self.scenario = game, scenario
        self.view = TableView(terrain_of(scenario.map).map, game.ground, game.effects)
        self.table = AnimatedTable(self.view, scenario.colors)
        self.playback, self.pointer = self.table.playback, self.table.pointer
        self.fights = FightDisplay(self.playback, scenario)
        self.panels = SidePanels(self, game, scenario, self.open_rules)
        edges, own = [side.edge for side in scenario.sides], min(self.people, default=0)
        self.viewing = ViewController(self.view, self.pointer, edges[own:] + edges[:own])
        self._overlay, self._threats = ScenarioOverlay(game, scenario), ThreatOverlay()
        self._drawn_tool: Tool | None = None  # None before the first frame
        self._edge_markers = EdgeMarkers(self.view.camera, self.playback)
        self._panel_cache = FrameCache()
        self._toolbox = Toolbox(self)
        self._side_room = FRect()  # under the banner, in the last frame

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
    def idle_subject(self) -> Subject | None:
        """What the view should show between animations, or None if it should stay."""

    @abstractmethod
    def title(self) -> str:
        """A few words on what is going on, for the line under the top bar."""

    @abstractmethod
    def leave_item(self) -> MenuItem:
        """The last button of the top bar, which does what Escape does."""

    @abstractmethod
    def draw_buttons(self, ui: Ui, column: Column) -> None:
        """Draw in rows from the bottom right corner up."""

    def gestures(self) -> Gestures:
        """The gestures to explain beside the title."""
        return self.tool.gestures()

    def draw_banner(self, ui: Ui, column: Column) -> None:
        """Draw in rows above the side panels, if the screen `has_banner`."""

    def draw_fight(self, ui: Ui, room: FRect) -> None:
        """Draw the fight or the tally. The view keeps clear of every control that is added."""
        self.fights.draw(ui, room)

    @property
    def commander(self) -> Commander | None:
        return None

    @property
    def overriding_tool(self) -> Tool | None:
        """The ruler or the toolbox's tool, if one has the pointer in place of the usual tool."""
        return self.table.ruler or self._toolbox.tool

    @property
    def people(self) -> list[int]:
        """The sides that a person plays at this computer."""
        return self.record.settings.people

    @property
    def side_to_play(self) -> int | None:
        return None

    @property
    def decided_in(self) -> int | None:
        """The turn of a person's last decision, or None if nobody plays."""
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
        self.view.painter.height_factor = battle.measures.factor
        if battle.terrain.map != self.view.map:
            self.view.show(battle.terrain.map)
        self.view.weather = tuple(each.kind for each in self.scenario.weather_with(battle.items))
        self._scoreboard = Scoreboard(battle)
        self._overlay.refresh(battle, self.journal, self.playback.finished)
        self.panels.briefing.refresh(battle)
        self.sides = standings_of(battle, self.record.settings)
        self._edge_markers.refresh(self.sides, self._overlay.sights())
        self._armies = subjects.armies(self.playback.figures)
        self._animated: Subject | None = None
        self.table.figures_changed()
        self._toolbox.refresh()
        if not self.game.is_free:
            self.fights.refresh_tally(battle, self.journal, self.decided_in)

    def catch_up_with_playback(self) -> None:
        self.refresh(battle_at(self.playback, self.record, self.journal, self.latest_state()))

    def update(self, seconds: float) -> float | None:
        if self._drawn_tool:
            remember_used(self.app, self._drawn_tool.used)
        self._overlay.announcements.update(seconds)
        delays = [self.advance(seconds)]
        if self._refreshed_at != (self.playback.finished, self.playback.started):
            self.catch_up_with_playback()
        if threat := self._threat():
            delays.append(threat.update())
        delays += [self._toolbox.update(seconds), self.pointer.update(seconds)]
        return soonest([*delays, self._follow(seconds), self._overlay.announcements.delay])

    def subject(self) -> Subject | None:
        """What the view should show now, or None if it should stay."""
        if not (animation := self.playback.animation):
            return self.idle_subject()
        self._animated = self._animated or subjects.of_animation(animation, self.playback.figures)
        return self._animated

    def _follow(self, seconds: float) -> float | None:
        if not self._drawn_tool:
            return None
        self.viewing.glides = bool(self.app.settings.pace)
        subject = None if self.overriding_tool else self.subject()
        return self.viewing.update(seconds, subject, self._armies, self.tool, self._reserved())

    def _reserved(self) -> list[Rect]:
        """The room for panels that come and go, which the view keeps clear of beforehand."""
        fight, subject = self.fights.fight, self.subject()
        # Making room while shots are aimed spares the view a second move when they are rolled.
        shooting = isinstance(self.tool, AimTool) and subject and not subject.close
        rooms = [self.layout.fight] if shooting or (fight and fight.figures) else []
        return [self.app.ui.px(room) for room in (self.layout.notice, *rooms)]

    # Input

    def enter(self) -> None:
        self.pointer.forget_press(self.tool)

    def open_rules(self, rule: str = "") -> None:
        self.app.push(RulesScreen(self.game.name, rule=rule))

    def open_keys(self) -> None:
        self.app.push(KeyList(self.keys))

    def toolbar_items(self) -> dict[str, MenuItem]:
        """The toolbar's buttons, by the names of their icons."""
        threats, items = self._threats, self._toolbox.toolbar_items()
        if not self.game.is_free:
            tip = "The enemy's reach (T)"
            items["threats"] = MenuItem("Threats", threats.toggle, tip, threats.shown)
        return items | self.panels.buttons()

    def shortcuts(self) -> dict[int, Callback]:
        return {
            **self.panels.shortcuts(),
            **({} if self.game.is_free else {pygame.K_t: self._threats.toggle}),
            pygame.K_z: self.viewing.follow,
            pygame.K_v: lambda: self.viewing.turn(quarter=bool(get_mods() & pygame.KMOD_SHIFT)),
            pygame.K_m: partial(toggle_sound, self.app),
            pygame.K_o: partial(toggle_flat_tokens, self.app),
            keyboard.HELP: self.open_keys,
            **self._toolbox.shortcuts(),
        }

    def handle(self, event: Event) -> bool:
        if event.type not in (pygame.MOUSEMOTION, pygame.MOUSEWHEEL):
            self._panel_cache.clear()
        if self.pointer.move_camera(event):
            if event.type == pygame.MOUSEWHEEL:
                remember_used(self.app, [ZOOM if event.mod & keyboard.COMMAND else PAN])
            return True
        if event.type != pygame.KEYDOWN:
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                self._offer_press()
            self.pointer.mouse(event, self.tool)
        # The system has keys such as Cmd + M, with which a Mac minimizes the window.
        elif not event.mod & keyboard.COMMAND and (action := self.shortcuts().get(event.key)):
            action()
        else:
            return False
        return True

    def send_key(self, event: Event) -> bool:
        """Offer a key to the pointer and the tool, and return whether one of them used it."""
        if event.key in ENTER and self.pointer.by_keyboard:
            self._offer_press()
        return self.pointer.key(event, self.tool, self.viewer)

    def _offer_press(self) -> None:
        """Let the toolbox pick up the aid under the pointer, unless the hand is full."""
        if (cursor := self.pointer.cursor) and not (self.table.ruler or self.tool.holding):
            self._toolbox.press(cursor)

    # Drawing

    def draw(self, ui: Ui) -> None:
        side_open = bool(self.panels.opened) or self.has_banner
        right_open = self._toolbox.has_panel
        widths = toolbar_width(len(self.toolbar_items())), self._scoreboard.width(ui)
        self.layout = lay_out(ui.rect, *widths, side_open=side_open, right_open=right_open)
        tool = self.tool
        if not self._drawn_tool:
            self._frame_first(ui)
        self._drawn_tool = tool
        self.viewing.place(ui)
        self.pointer.refresh(tool)
        threats = threat.tints() if (threat := self._threat()) else []
        markings = self._overlay.markings.tints(self._turn_and_phase[0])
        pen = self.view.draw(ui, [*markings, *threats, *tool.tints()])
        highlighted = self.highlighted()
        self.draw_table(pen)
        if ui.interactive and self.panels_stay():
            self._panel_cache.draw(ui, partial(self._draw_panels, ui))
        else:
            self._panel_cache.clear()
            self._draw_panels(ui)
        ui.needs_redraw |= highlighted != self.highlighted()
        self._draw_edge_markers(ui, tool)
        self._overlay.announcements.draw(ui, self.layout.card)
        self.pointer.draw_callout(pen, tool, self._draw_card(ui))

    def panels_stay(self) -> bool:
        """Whether a drag or the view's movement is all that changes from frame to frame."""
        busy = self.pointer.dragging or self.viewing.moving
        return busy and not (self.playback.animation or self.pointer.over_panel)

    def _frame_first(self, ui: Ui) -> None:
        """Find where the panels lie, and so where the table goes, before any of it is painted."""
        interactive, ui.interactive = ui.interactive, True
        self._draw_panels(ui)
        ui.begin(ui.surface, ui.scale, interactive=interactive)
        self.viewing.place(ui)
        self.viewing.start(self.subject() or self._armies, self._reserved())
        if self.game.is_free:
            self.view.camera.fit()

    def highlighted(self) -> list[str]:
        """The ids of the figures that the row under the pointer in some panel is about."""
        return self.panels.pointed_ids

    def draw_table(self, pen: Pen) -> None:
        known = {each.figure.id: each.figure for each in self.battle.departures}
        known |= self.playback.figures
        highlighted = [known[each] for each in self.highlighted() if each in known]
        paths = self.panels.pointed_paths
        self._overlay.draw_under(pen, self.playback.figures)
        self._toolbox.draw_under(pen)
        self.table.draw(pen, self.tool, highlighted, paths, self.battle.departures)
        self._overlay.draw_over(pen, self.playback.figures, self.pointer.covered)
        self._toolbox.draw_over(pen)
        self._threats.draw_legend(pen, (self.layout.notice.centerx, self.layout.card.top + 10))

    def _draw_panels(self, ui: Ui) -> Sequence[Rect]:
        """Draw everything that floats over the table, and return the pixels that it covers."""
        layout, actions = self.layout, Column(self.layout.actions, GAP)
        self.draw_buttons(ui, actions)
        draw_toolbar(ui, layout.toolbar, self.toolbar_items())
        self._draw_bar(ui, layout.bar)
        if title := self.title():
            draw_notice(ui, layout.notice, self.app, title, self.gestures())
        self._scoreboard.draw(ui, layout.scoreboard, partial(self.panels.toggle, BRIEFING))
        draw_view_buttons(ui, layout.view_buttons, self.viewing.buttons())
        self.draw_banner(ui, side := Column(layout.side, GAP))
        self._side_room = side.rest
        self.panels.draw(ui, side.rest, self.sides, self.journal, self.playback.logged)
        self.draw_fight(ui, layout.fight)
        self._toolbox.draw_panels(ui, actions, layout.fight)
        if ui.interactive:
            top = actions.rest.bottom
            buttons = ui.px(layout.actions.move_to(top=top, height=layout.actions.bottom - top))
            covered = outermost([buttons, *(each.visible or Rect() for each in ui.controls.all)])
            if covered != self.pointer.covered:
                self.pointer.covered = covered
                self.app.wake()  # the view may have to move
        return self.pointer.covered

    def _draw_bar(self, ui: Ui, bar: FRect) -> None:
        items = [MenuItem("Keys", self.open_keys, "Every key and gesture (?)"), self.leave_item()]
        limit = self.battle.scenario.turn_limit
        middle = draw_turn(ui, bar, *self._turn_and_phase, limit, self.game.phases, items)
        draw_armies(ui, bar, middle, self.sides, self.side_to_play, self.press_side)

    def press_side(self, side: int) -> None:
        """Handle a click on a side's panel in the top bar."""
        self.panels.toggle(ROSTER)

    def _draw_edge_markers(self, ui: Ui, tool: Tool) -> None:
        fight = self.fights.fight
        if self.playback.animation or self.viewing.moving or (fight and fight.figures):
            return
        notice = self.layout.notice.copy()
        notice.height += LEGEND_HEIGHT * self._threats.shown
        room = Room(self.pointer.covered, ui.px(notice), ui.scale)
        look_at = None if tool.holding else self.viewing.look_at
        self._edge_markers.draw(ui, set(tool.selectable()), room, look_at)

    def _draw_card(self, ui: Ui) -> list[Rect]:
        """Draw the card of the figure that is pointed at, if one is. Returns what that covers."""
        group, cursor = self.panels.pointed_figures, self.pointer.cursor
        figure = group[0] if group else None
        busy = self.pointer.dragging or self.overriding_tool
        if cursor and cursor.figure and ui.interactive and not busy:
            figure = cursor.figure
        # At a shared computer, the other players would see a hidden piece's card too.
        if figure is None or (figure.is_face_down and self.people != [figure.side]):
            return []
        card = UnitCard(ui, figure, self.battle, explained=bool(group))
        x, y = self.view.camera.pixel(figure.at)
        left = bool(group) or self._toolbox.has_panel
        room = self.layout.card
        if self.game.is_free and not group and room.left > self._side_room.left:
            # The players lay out this view themselves, so the card covers a panel, not the table.
            room, left = self._side_room.move_to(width=room.right - self._side_room.left), True
        card.place(room, (x / ui.scale, y / ui.scale), left=left)
        card.draw(ui)
        return [ui.px(card.box)]

    def _threat(self) -> Threat | None:
        if self.playback.animation or not self._threats.shown:
            return None
        return self._threats.threat(self.battle, self.viewer, self.tool)
