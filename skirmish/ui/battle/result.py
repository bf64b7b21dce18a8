"""The end of a battle: who won and why, the report, and what to do next."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pygame import FRect

from skirmish.analysis.figure_stats import FigureStats
from skirmish.miniatures import ArmyColors
from skirmish.reports.battle import BattleReport, SideReport, make_report
from skirmish.reports.battle_page import write_page
from skirmish.session.session import Session
from skirmish.storage.saves.record import Record
from skirmish.text import capitalized, counted, title_of_key
from skirmish.ui.art.palette import BACKGROUND, GOLD, MUTED, TEXT, Color, bright
from skirmish.ui.battle.panels.chart import draw_losses
from skirmish.ui.common import scenes
from skirmish.ui.common.exporting import announce_file, ask_where
from skirmish.ui.common.portrait import draw_portrait
from skirmish.ui.navigation import open_campaign, review, show_battle, watch_replay
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.dialogs import Dialog
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.progress import run_task
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.ui import Ui

_WIDTH = 820
_PROGRESS_TITLE = "Making the report"


def open_result(app: App, session: Session) -> None:
    task = make_report(session.record)
    run_task(app, _PROGRESS_TITLE, task, lambda report: app.push(ResultDialog(session, report)))


def open_report(app: App, record: Record) -> None:
    task = make_report(record)
    run_task(app, _PROGRESS_TITLE, task, lambda report: app.push(ReportDialog(record, report)))


class ResultDialog(Dialog):
    opens_by_itself = True

    def __init__(self, session: Session, report: BattleReport) -> None:
        from skirmish.campaigns.saves import SavedCampaign  # slow to load

        self._session, self._report = session, report
        self._campaign = SavedCampaign.of_battle(session.record)

    def draw(self, ui: Ui) -> None:
        report, record = self._report, self._session.record
        reason = report.outcome.text if report.outcome else ""
        column = self.frame(ui, self._heading(), _WIDTH, ui.height_of(reason, _WIDTH, 15) + 400)
        column.take(ui.paragraph(column.rest, reason, 15), 14)
        cards = across(column.take(112, 12), *[None] * len(report.sides), gap=12)
        for number, (box, side) in enumerate(zip(cards, report.sides, strict=True)):
            _draw_summary(ui, box, side, report.unit, record.scenario.colors[number])
        players = self._session.players
        may_swap = len(set(players)) > 1  # otherwise changing sides is just a rematch
        count = 7 if self._campaign else 5 if self._session.is_linked else 6 + may_swap
        cells = across(column.take_last(42, 16), *[None] * count)
        draw_losses(ui, column.rest, report, record.scenario.colors)
        button(ui, cells[0], "Leave", partial(self.close_then, self.app.pop))
        button(ui, cells[1], "See the table", self.back)
        tip = "What each figure did"
        button(ui, cells[2], "Report", lambda: self.app.push(ReportDialog(record, report)), tip=tip)
        button(ui, cells[3], "Replay", partial(watch_replay, self.app, record), tip="Watch it")
        tip = "Was it the dice or the decisions? Try again from the costliest"
        button(ui, cells[4], "Review", partial(review, self.app, record), tip=tip)
        if self._campaign:
            go_on = partial(open_campaign, self.app, self._campaign, record)
            place = cells[5].union(cells[-1])
            button(ui, place, "On with the campaign", go_on, variant="primary")
            return
        if self._session.is_linked:  # a new battle would end the link
            return
        if may_swap:
            change = partial(self._play_again, players[::-1], swap=True)
            button(ui, cells[5], "Change sides", change)
        button(ui, cells[-1], "Rematch", partial(self._play_again, players), variant="primary")

    def _heading(self) -> str:
        """The result, addressed to the player if there is only one at this computer."""
        outcome, people = self._report.outcome, self._session.record.settings.people
        if outcome is None or outcome.winner is None or len(people) != 1:
            return self._report.verdict
        turns = counted(outcome.turns, "turn")
        if outcome.winner in people:
            return f"Victory in {turns}"
        return f"Defeat in {turns}"

    def _play_again(self, players: Sequence[str], *, swap: bool = False) -> None:
        dice = {1 - side if swap else side for side in self._session.real_dice}
        rematch = Session.begin(self._session.scenario, players, real_dice=dice, once_played=True)
        show_battle(self.app, rematch)


def _draw_summary(ui: Ui, box: FRect, side: SideReport, unit: str, colors: ArmyColors) -> None:
    ui.panel(box, BACKGROUND, None)
    text, portrait = across(inset(box, 14, 10), None, 92, gap=6)
    column = Column(text, 0)
    ui.text(column.take(28), side.name, 17, bright(colors), "title")
    lost = f"lost {side.lost[-1]} of {side.fielded} {unit}"
    ui.text(column.take(21), capitalized(" · ".join(filter(None, (side.score_text, lost)))), 13.5)
    ui.text(column.take(21), side.luck.text, 13, MUTED)
    if best := side.best_figure:
        ui.text(column.take(21), f"Best: {best.figure.label}, {best.harm}", 13, MUTED)
        draw_portrait(ui, portrait, best.figure.profile, colors)


class ReportDialog(Dialog):
    """Shows what each figure did, and each side's luck by kind of roll."""

    def __init__(self, record: Record, report: BattleReport) -> None:
        self._record, self._report = record, report
        self._pane = ScrollPane("Report")

    def draw(self, ui: Ui) -> None:
        report = self._report
        column = self.frame(ui, report.verdict, 1060, 640)
        _, export, close = across(column.take_last(40, 14), None, 190, 150)
        button(ui, close, "Close", self.back, variant="primary", autofocus=True)
        button(ui, export, "Export as a web page", self._ask_path)
        with self._pane.open(ui, column.rest) as page:
            draw_losses(ui, page.take(150), report, self._record.scenario.colors)
            boxes = across(page.rest, *[None] * len(report.sides), gap=28)
            columns = [Column(box, 0) for box in boxes]
            for number, side in enumerate(report.sides):
                self._draw_side(ui, columns[number], number, side)
            page.take(max(each.rest.top for each in columns) - page.rest.top)
            for turn, text in report.story:
                words = f"Turn {turn}. {text}"
                ui.paragraph_in(page, words, 13, MUTED, gap=2)

    def _draw_side(self, ui: Ui, column: Column, number: int, side: SideReport) -> None:
        color = bright(self._record.scenario.colors[number])
        ui.text(column.take(34), side.name, 17, color, "title")
        if any(aims := [_aims(each) for each in self._report.sides]):
            height = max(ui.height_of(each, column.width, 13) for each in aims)
            ui.paragraph(column.take(height, 4), aims[number], 13, GOLD)
        ui.text(column.take(22), side.luck.text, 13.5)
        for purpose, luck in side.luck_by_roll.items():
            name, text = across(column.take(19), 110, None)
            ui.text(name, title_of_key(purpose), 12, MUTED)
            ui.text(text, luck.text, 12, MUTED)
        longest = max(len(each.luck_by_roll) for each in self._report.sides)
        column.take(19 * (longest - len(side.luck_by_roll)))  # lines the sides' tables up
        _draw_row(ui, column.take(30), ("", "Moved", "Attacks", "Hits", "Kills", ""), MUTED)
        for stats in side.figures:
            if ui.is_visible(row := column.take(24)):
                self._draw_stats(ui, row, stats)

    def _draw_stats(self, ui: Ui, row: FRect, stats: FigureStats) -> None:
        figure, scenario = stats.figure, self._record.scenario
        draw_portrait(ui, row.move_to(width=22), figure.profile, scenario.colors[figure.side])
        measures = self._report.measures
        length = round(stats.moved * measures.factor)
        moved = str(length) if scenario.map.grid else measures.text(length / measures.factor)
        counts = map(str, (stats.attacks, stats.hits, stats.kills))
        color = MUTED if stats.fate else TEXT
        _draw_row(ui, row, (figure.label, moved, *counts, stats.ending), color)

    def _ask_path(self) -> None:
        ask_where(self.app, "Export the report", self._record.settings.name, ".html", self._export)

    def _export(self, path: Path) -> None:
        task = write_page(self._record, path, scenes.position_jpeg)
        announce = partial(announce_file, self.app, path, "The report is in")
        run_task(self.app, "Writing the report", task, lambda _: announce())


def _aims(side: SideReport) -> str:
    """A line for a side's score, if it has one, and for how each of its objectives ended."""
    objectives = [f"{wanted}: {state}" for wanted, state in side.objectives]
    return "\n".join(filter(None, (side.score_text, *objectives)))


def _draw_row(ui: Ui, row: FRect, cells: Sequence[str], color: Color) -> None:
    _, name, *numbers, fate = across(row, 20, None, 46, 50, 32, 32, 118, gap=6)
    ui.text(name, cells[0], 13, color)
    for cell, text in zip(numbers, cells[1:-1], strict=True):
        ui.text(cell, text, 12.5, color, align="right")
    ui.text(fate, cells[-1], 12.5, color, align="right")
