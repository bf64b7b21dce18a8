"""The list of campaigns: those that the player has begun, and those to begin."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import FRect

from skirmish.campaigns.battles import check_playable
from skirmish.campaigns.chronicle import standing
from skirmish.campaigns.files import list_campaigns, load_campaign
from skirmish.campaigns.playthrough import Playthrough
from skirmish.campaigns.saves import SavedCampaign, saved_campaigns
from skirmish.errors import Refusal
from skirmish.games import game_names
from skirmish.storage import catalog
from skirmish.tabletop.armies import Army
from skirmish.tabletop.dice import short_seed
from skirmish.tabletop.seats import HUMAN
from skirmish.text import counted
from skirmish.ui.art.palette import GOLD, IVORY, MUTED
from skirmish.ui.campaigns.camp_screen import open_campaign
from skirmish.ui.campaigns.parts import (
    CARD_WORDS,
    VERDICT_COLORS,
    colors_of,
    draw_member_card,
    draw_story,
    in_grid,
)
from skirmish.ui.common.army_summaries import LEVEL_TIPS, army_summary, draw_leader
from skirmish.ui.common.page import Page, box, heading, player_title
from skirmish.ui.common.plan import levels
from skirmish.ui.importing.reading import browse_armies
from skirmish.ui.toolkit.buttons import button, chooser, segments
from skirmish.ui.toolkit.dialogs import ConfirmDialog, Option, Picker
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.progress import run_short_job
from skirmish.ui.toolkit.scrolling import ListBox, ScrollPane
from skirmish.ui.toolkit.text_field import TextField
from skirmish.ui.toolkit.ui import Ui


class _Row(NamedTuple):
    run: Playthrough  # for a campaign that has not been begun, as it would begin
    saved: SavedCampaign | None = None

    @property
    def name(self) -> str:
        return self.run.progress.name if self.saved else self.run.campaign.name


class CampaignsScreen(Page):
    def __init__(self, opponent: str, dropped: Path | None = None) -> None:
        """`dropped` is a campaign's file in any folder, to be listed first."""
        self._dropped = load_campaign(dropped) if dropped else None
        self._seed, self._opponent = short_seed(), opponent
        self._problems: list[str] = []
        self._start: Playthrough | None = None  # the picked campaign, with the player's army
        self._name = TextField("Warband's name", longest=80)
        self._page = ScrollPane("Campaign")
        self._list: ListBox[_Row] = ListBox(
            "Campaigns",
            lambda row: row.name,
            paint=_draw_row,
            row=68,
            pick=self._pick,
            open=lambda row: self._open(),
        )
        self._read_all()

    def draw(self, ui: Ui) -> None:
        body, _ = self.frame(ui, "Campaigns")
        left, center = across(body, 320, None, gap=14)
        ui.panel(left)
        column = Column(inset(left, 8))
        if self._problems:
            text = "\n".join(self._problems)
            note = ConfirmDialog("Left out", text, "Close", lambda: None, cancel="")
            label = f"{counted(len(self._problems), 'campaign')} cannot be read"
            button(ui, column.take_last(34), label, partial(self.app.push, note), variant="danger")
        self._list.draw(ui, column.rest, autofocus=True)
        if not (row := self._list.picked):
            return
        column = Column(center, 12)
        controls, main = across(column.take_last(64), None, 200, gap=14)
        label = "Begin" if not row.saved else "Open" if row.run.result else "Continue"
        button(ui, main, label, self._open, variant="primary")
        if row.saved:
            delete = across(inset(controls, 0, 12), 120, None)[0]
            button(ui, delete, "Delete", partial(self._delete, row.saved), variant="danger")
        else:
            self._draw_options(ui, controls, self._start or row.run)
        with self._page.open(ui, inset(box(ui, column.rest).rest, 12, 0)) as page:
            self._draw_campaign(ui, page, self._start or row.run)

    def _draw_campaign(self, ui: Ui, page: Column, run: Playthrough) -> None:
        campaign, results = run.campaign, run.progress.results
        title, about = across(page.take(48, 6), None, 260)
        ui.text(title, campaign.name, 32, GOLD, "title")
        ui.text(about, f"{run.game.title} · house rules", 13, MUTED, align="right")
        story = run.branch_after(results[-1]).story if results else ""
        draw_story(ui, page, story or campaign.story)
        heading(ui, page, army_summary(run.game, run.army))
        for cell, member in in_grid(page, run.living, 104, CARD_WORDS):
            draw_member_card(ui, cell, run, member, run.role(member))

    def _draw_options(self, ui: Ui, row: FRect, run: Playthrough) -> None:
        name, army, opponent = (Column(each, 0) for each in across(row, None, 190, 240, gap=10))
        for column, title in ((name, "Name"), (army, "Army"), (opponent, "Opponent")):
            ui.text(column.take(24), title, 13, MUTED)
        self._name.draw(ui, name.rest)
        chooser(ui, army.rest, "Army", run.campaign.army.name, partial(self._choose_army, run))
        titles = {each: player_title(each) for each in levels(run.game) if each != HUMAN}
        chosen = self._opponent_in(run)
        segments(ui, opponent.rest, "Opponent", titles, chosen, self._set_opponent, LEVEL_TIPS)

    def _read_all(self) -> None:
        items, self._problems = list_campaigns()
        begun, new = [], []
        for saved in saved_campaigns():
            try:
                begun.append(_Row(saved.read(), saved))
            except Refusal as refusal:
                self._problems.append(str(refusal))
        campaigns = [each.value for each in items]
        campaigns.sort(key=lambda each: (each.is_generated, game_names().index(each.rules)))
        for campaign in filter(None, (self._dropped, *campaigns)):
            try:
                new.append(_Row(Playthrough.begin(campaign, self._seed, self._opponent)))
            except Refusal as refusal:
                self._problems.append(f"{campaign.name}: {refusal}")
        unfinished = [each for each in begun if not each.run.result]
        rows = [*unfinished, *new, *(each for each in begun if each.run.result)]
        self._list.fill(rows, len(unfinished) if self._dropped else 0)
        if self._list.picked:
            self._pick(self._list.picked)

    def _pick(self, row: _Row) -> None:
        self._start, self._page.offset = None, 0
        self._name.set(row.run.progress.name)

    def _opponent_in(self, run: Playthrough) -> str:
        bots = [each for each in levels(run.game) if each != HUMAN]
        return self._opponent if self._opponent in bots else bots[0]

    def _set_opponent(self, name: str) -> None:
        self._opponent = name

    def _choose_army(self, run: Playthrough) -> None:
        def take(army: Army) -> None:
            self._start = Playthrough.begin(replace(run.campaign, army=army), self._seed, "")
            if self._name.text == run.progress.name:
                self._name.set(army.name)

        items = catalog.armies_own_first(run.game.name)
        usual = self._list.picked.run if self._list.picked else run
        armies = dict.fromkeys([usual.campaign.army, *(each.value for each in items)])
        options = [Option(each.name, each, army_summary(run.game, each)) for each in armies]
        others = [browse_armies(self.app, run.game, take)]
        self.app.push(Picker("Choose an army", options, take, run.campaign.army, others=others))

    def _open(self) -> None:
        if not (row := self._list.picked):
            return
        if row.saved:
            open_campaign(self.app, row.saved)
            return
        run = self._start or row.run
        run = run.renamed(self._name.text).changed(opponent=self._opponent_in(run))

        def begin(_: None) -> None:
            open_campaign(self.app, SavedCampaign.create(run))

        run_short_job(self.app, "Checking the battles…", partial(check_playable, run), begin)

    def _delete(self, saved: SavedCampaign) -> None:
        def undo() -> None:
            saved.undelete(deleted)
            self._read_all()

        deleted = saved.delete()
        self._read_all()
        self.app.toasts.add("The campaign is deleted", "plain", ("Undo", undo))


def _draw_row(ui: Ui, rect: FRect, row: _Row) -> None:
    run = row.run
    picture, words = across(inset(rect, 6), rect.height - 12, None, gap=12)
    draw_leader(ui, picture, run.campaign.army, colors_of(run))
    lines = Column(inset(words, 0, 5), 0)
    ui.text(lines.take(24), row.name, 15, IVORY)
    if row.saved:
        ui.text(lines.rest, standing(run), 12, VERDICT_COLORS[run.result] if run.result else GOLD)
    else:
        kind = "new each time" if run.campaign.is_generated else "a story"
        ui.text(lines.rest, f"{run.game.title} · {kind}", 12, MUTED)
