"""Choosing what the foot of the table shows: the fight that plays or is paused, and the tally."""

from collections.abc import Callable, Sequence

from pygame import FRect

from skirmish.engine.battle import AnyBattle
from skirmish.engine.scenario import Scenario
from skirmish.tabletop.events import JournalLine
from skirmish.ui.battle.animation.playback import Playback
from skirmish.ui.battle.fight_panel.moment import Moment
from skirmish.ui.battle.fight_panel.panel import FightPanel
from skirmish.ui.battle.fight_panel.parties import Parties
from skirmish.ui.battle.fight_panel.tally_panel import draw_tally
from skirmish.ui.battle.fights.grouping import Fight
from skirmish.ui.battle.fights.tally import Tally, has_attack, tally_of, turn_start
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.ui import Ui

_GAP = 6


class FightDisplay:
    def __init__(self, playback: Playback, scenario: Scenario) -> None:
        self._playback, self._parties = playback, Parties(scenario)
        self._panel = FightPanel(self._parties)
        self.paused: Fight | None = None  # shown between animations
        self.tally: Tally | None = None
        self._closed: Tally | None = None

    @property
    def fight(self) -> Fight | None:
        """The fight that is on screen."""
        return self._playback.fight if self._playback.animation else self.paused

    def refresh_tally(
        self, battle: AnyBattle, journal: Sequence[JournalLine], decided_in: int | None
    ) -> None:
        """Show the last turn's tally until play goes on. `battle` is as far as it has been shown.

        Play goes on with a person's decision, the last of which was made in turn `decided_in`.
        Where nobody decides, it goes on with the next attack.
        """
        if decided_in is None:
            start = turn_start(journal, battle.turn)
            gone_on = has_attack(journal[start : self._playback.started])
        else:
            gone_on = decided_in >= battle.turn
        self.tally = None if gone_on else tally_of(battle, journal, battle.turn - 1)
        if self.tally == self._closed:
            self.tally = None

    def close_tally(self) -> None:
        self._closed, self.tally = self.tally or self._closed, None

    def draw(
        self,
        ui: Ui,
        room: FRect,
        press: Callback | None = None,
        pick: Callable[[int], object] | None = None,
    ) -> None:
        """`press` is for a click on a fight that plays, and `pick` takes the face of a real die."""
        playback, fight = self._playback, self.fight
        self._parties.prepare(ui)
        if fight:
            if playback.animation:
                moment = Moment(fight, playback.progress, not playback.awaits_throw)
                box = self._panel.draw(ui, room, moment, press)
            elif pick:
                box = self._panel.draw_real_die(ui, room, Moment(fight), pick)
            else:
                box = self._panel.draw(ui, room, Moment(fight))
            room = room.move_to(bottom=box.top - _GAP)
        if self.tally and not (fight and fight.figures):
            draw_tally(ui, room, self.tally, self._parties, self.close_tally)
