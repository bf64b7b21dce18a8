"""Is this fight fair? The computer plays it against itself for a few seconds, and says."""

import time
from functools import partial
from threading import Event

from pygame import FRect

from skirmish.engine.display import counted, percent
from skirmish.engine.scenario import Scenario
from skirmish.games import bot_or_best
from skirmish.lab.crew import cores
from skirmish.lab.estimates import share_of
from skirmish.lab.simulate import battles
from skirmish.lab.tally import Tally
from skirmish.lab.trial import Trial
from skirmish.ui.app import App
from skirmish.ui.art.palette import BAD, BORDER, GOLD, GOOD, MUTED, SIDES, Color
from skirmish.ui.screens.plan import Plan
from skirmish.ui.widgets.buttons import button
from skirmish.ui.widgets.layout import Column, across, inset, middle
from skirmish.ui.widgets.ui import Ui

_GAMES, _SECONDS = 1000, 4
_MOST_JOBS = 8  # more would cost more memory than the answer is worth
_EVEN, _HOPELESS = 0.6, 0.75  # shares of the decided battles
_WAKE_EVERY = 0.25


class Fairness:
    def __init__(self) -> None:
        self.tally = Tally()
        self._scenario: Scenario | None = None
        self._players = ""
        self._stopped = Event()

    def stop(self) -> None:
        self._stopped.set()
        self._scenario = None

    def draw(self, ui: Ui, rect: FRect, app: App, plan: Plan) -> None:
        if self._scenario != plan.scenario:
            self.stop()
        ui.panel(rect)
        question, answer = across(inset(rect, 12), 170, None, gap=16)
        ask = partial(self._ask, app, plan)
        button(ui, question, "Is this fight fair?", ask, on=self._scenario is not None)
        if self._scenario is None:
            ui.text(answer, "The computer plays it many times over, and tells you.", 13, MUTED)
            return
        tally, lines = self.tally, Column(answer, 2)
        words, count = across(lines.take(20), None, 210)
        text, color = verdict(tally, plan) if self._stopped.is_set() else ("Playing…", MUTED)
        ui.text(words, text, 14, color, "bold")
        played = f"{counted(tally.games, 'battle')} between {self._players}"
        ui.text(count, played, 12, MUTED, align="right")
        if tally.games:
            _draw_shares(ui, lines.rest, tally)

    def _ask(self, app: App, plan: Plan) -> None:
        self.stop()
        scenario, player = plan.scenario, bot_or_best(plan.game, "recruit")
        self._players = "recruits" if player == "recruit" else f"{player} players"
        tally, stopped = self.tally, self._stopped = Tally(), Event()
        self._scenario, deadline = scenario, time.monotonic() + _SECONDS

        def over() -> bool:
            app.give_way()
            return stopped.is_set() or time.monotonic() > deadline

        def play() -> None:
            trial, woken = Trial(scenario, (player, player), _GAMES), 0.0
            try:
                for result in battles(trial, min(cores(), _MOST_JOBS), stop=over):
                    tally.add(result)
                    if time.monotonic() > woken + _WAKE_EVERY:
                        woken = time.monotonic()
                        app.wake()
            finally:
                stopped.set()

        app.work(play, lambda nothing: None)


def verdict(tally: Tally, plan: Plan) -> tuple[str, Color]:
    """It names a favorite only when luck cannot explain the lead."""
    decided, most = sum(tally.side_wins), max(tally.side_wins)
    lead, side = share_of(most, decided), tally.side_wins.index(most)
    name = f"The {plan.scenario.sides[side].edge}" if plan.deck else plan.armies[side].name
    if tally.draws > decided:
        return "Most battles are drawn", GOLD
    if lead.low > _EVEN and lead.value > _HOPELESS:
        return f"No: {name} is far stronger", BAD
    if lead.low > 0.5 and _EVEN < lead.value <= _HOPELESS:
        return f"Nearly: {name} has the edge", GOLD
    if lead.high > _HOPELESS:
        return "Too few battles to tell", MUTED
    return "Yes: either side can win", GOOD


def _draw_shares(ui: Ui, rect: FRect, tally: Tally) -> None:
    left, bar, right = across(rect, 40, None, 40)
    bar = middle(bar, bar.width, 8)
    ui.panel(bar, BORDER, None, 4)
    for side, label in enumerate((left, right)):
        share = tally.side_wins[side] / tally.games
        part = bar.move_to(width=bar.width * share)
        ui.panel(part.move_to(right=bar.right) if side else part, SIDES[side].color, None, 4)
        ui.text(label, percent(share), 13, SIDES[side].bright, "bold", "right" if side else "left")
