""" "Is this fight fair?": the computer plays a scenario against itself for a few seconds."""

import time
from functools import partial
from threading import Event

from pygame import FRect

from skirmish.analysis.estimates import share_of
from skirmish.analysis.simulation import Simulation, play_battles
from skirmish.analysis.totals import Totals
from skirmish.analysis.worker_pool import cores
from skirmish.engine.scenario import Scenario
from skirmish.games import bot_or_best, game_named
from skirmish.miniatures import ArmyColors
from skirmish.text import counted, percent
from skirmish.ui.art.palette import BAD, BORDER, GOLD, GOOD, MUTED, Color, bright
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.ui import Ui

_GAMES, _SECONDS = 1000, 4
_MAX_JOBS = 8  # more would cost more memory than the answer is worth
_EVEN, _UNFAIR = 0.6, 0.75  # shares of the decided battles
_WAKE_EVERY = 0.25
_NARROW = 400  # units, below which the answer goes under the question
_FOR_MORE = "For a longer trial with a report, run the command: skirmish balance"


class FairnessPanel:
    def __init__(self) -> None:
        self.tally = Totals()
        self._scenario: Scenario | None = None
        self._players = ""
        self._stopped = Event()

    def stop(self) -> None:
        self._stopped.set()
        self._scenario = None

    @property
    def narrow_height(self) -> float:
        """The height that the panel needs in a narrow column."""
        return 60 if self._scenario is None else 132

    def draw(self, ui: Ui, rect: FRect, app: App, scenario: Scenario) -> None:
        if self._scenario != scenario:
            self.stop()
        ui.panel(rect)
        inside, narrow = Column(inset(rect, 12)), rect.width < _NARROW
        question, answer = across(inside.rest, 170, None, gap=16)
        if narrow:
            question, answer = inside.take(36), inside.rest
        asked = self._scenario is not None
        ask = None if asked and not self._stopped.is_set() else partial(self._ask, app, scenario)
        label = "Play more battles" if asked else "Is this fight fair?"
        button(ui, question, label, ask, tip=_FOR_MORE * asked)
        if asked:
            self._draw_answer(ui, Column(answer, 2), scenario, narrow)
        elif not narrow:
            ui.text(answer, "The computer plays it many times over, and tells you.", 13, MUTED)

    def _draw_answer(self, ui: Ui, lines: Column, scenario: Scenario, narrow: bool) -> None:
        tally, words = self.tally, lines.take(20)
        count = lines.take_last(18) if narrow else words
        text, color = verdict(tally, scenario) if self._stopped.is_set() else ("Playing…", MUTED)
        played = counted(tally.games, "battle")
        whole = f"{played} between {self._players}"
        if narrow or ui.width_of(text, 14, "bold") + ui.width_of(whole, 12) + 8 <= words.width:
            played = whole  # only if the verdict leaves room
        used = ui.text(count, played, 12, MUTED, align="center" if narrow else "right")
        words.width -= 0 if narrow else used + 8
        ui.text(words, text, 13 if narrow else 14, color, "bold", "center" if narrow else "left")
        if tally.games:
            _draw_shares(ui, lines.rest, tally, scenario.colors)

    def _ask(self, app: App, scenario: Scenario) -> None:
        """Start playing battles. A second call adds to the battles of the first."""
        player = bot_or_best(game_named(scenario.rules), "recruit")
        self._players = "recruits" if player == "recruit" else f"{player} players"
        tally = self.tally = self.tally if self._scenario else Totals()
        stopped = self._stopped = Event()
        self._scenario, deadline = scenario, time.monotonic() + _SECONDS

        asker = app.screen

        def should_stop() -> bool:
            app.wait_for_frame()
            left = [each for each in app.screens if not each.is_dialog][-1:] != [asker]
            return left or stopped.is_set() or time.monotonic() > deadline

        def play() -> None:
            trial, woken = Simulation(scenario, (player, player), _GAMES, seed=tally.games), 0.0
            try:
                for result in play_battles(trial, min(cores(), _MAX_JOBS), stop=should_stop):
                    tally.add(result)
                    if time.monotonic() > woken + _WAKE_EVERY:
                        woken = time.monotonic()
                        app.wake()
            finally:
                stopped.set()

        app.run_in_background(play)


def verdict(tally: Totals, scenario: Scenario) -> tuple[str, Color]:
    """The answer and its color. It names a favorite only when luck cannot explain the lead."""
    decided, most = sum(tally.side_wins), max(tally.side_wins)
    lead, side = share_of(most, decided), tally.side_wins.index(most)
    name = f"The {scenario.sides[side].edge}" if scenario.deck else scenario.army_names[side]
    if tally.draws > decided:
        return "Most battles are drawn", GOLD
    if lead.low > _EVEN and lead.value > _UNFAIR:
        return f"No: it favors {name}", BAD
    if lead.low > 0.5 and _EVEN < lead.value <= _UNFAIR:
        return f"Not quite: it favors {name}", GOLD
    if lead.high > _UNFAIR:
        return "Too few battles to tell", MUTED
    return "Yes: either side can win", GOOD


def _draw_shares(ui: Ui, rect: FRect, tally: Totals, colors: tuple[ArmyColors, ...]) -> None:
    left, bar, right = across(rect, 40, None, 40)
    bar = centered(bar, bar.width, 8)
    ui.panel(bar, BORDER, None, 4)
    for side, label in enumerate((left, right)):
        share = tally.side_wins[side] / tally.games
        part = bar.move_to(width=bar.width * share)
        ui.panel(part.move_to(right=bar.right) if side else part, bright(colors[side]), None, 4)
        ui.text(
            label, percent(share), 13, bright(colors[side]), "bold", "right" if side else "left"
        )
