"""The tab that shows a campaign's warband, and spends its experience and loot."""

from collections.abc import Sequence
from functools import lru_cache, partial

from pygame import FRect

from skirmish.campaigns import spending
from skirmish.campaigns.chronicle import service_text
from skirmish.campaigns.progress import Member
from skirmish.engine.setup import sample_card
from skirmish.text import counted
from skirmish.ui.art.palette import BACKGROUND, BAD, GOLD, IVORY, MUTED, ORANGE, PANEL, RAISED, mix
from skirmish.ui.campaigns.camp import Camp
from skirmish.ui.campaigns.parts import (
    CARD_WORDS,
    colors_of,
    draw_badge,
    draw_member_card,
    draw_story,
    in_grid,
)
from skirmish.ui.common.army_summaries import army_summary
from skirmish.ui.common.page import box, heading
from skirmish.ui.common.portrait import draw_portrait
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.controls import Callback, Control
from skirmish.ui.toolkit.dialogs import Dialog, TextDialog
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.ui import Ui

_STATUS_NOTES = {"injured": ("Badly hurt", ORANGE), "dead": ("Dead", BAD)}
_card_of = lru_cache(maxsize=32)(sample_card)


class WarbandTab:
    def __init__(self, camp: Camp) -> None:
        self._camp = camp
        self._grid, self._details = ScrollPane("Warband"), ScrollPane("Figure")

    @property
    def _member(self) -> Member:
        """The selected member, or else the one with the most experience to spend."""
        camp, run = self._camp, self._camp.run
        if camp.selected not in (each.id for each in run.progress.members):
            camp.selected = max(run.living or run.dead, key=lambda each: each.experience).id
        return run.member(camp.selected)

    @property
    def _may_spend(self) -> bool:
        run = self._camp.run
        return bool(run.game.prices and run.choices and not run.progress.chosen)

    def draw(self, ui: Ui, body: FRect) -> None:
        run = self._camp.run
        left, right = across(body, None, 400, gap=14)
        column = box(ui, left)
        self._draw_tools(ui, column.take(38, 10))
        with self._grid.open(ui, column.rest) as page:
            self._draw_cards(ui, page, run.living)
            if run.dead:
                heading(ui, page, "The dead")
                self._draw_cards(ui, page, run.dead)
        column = box(ui, right)
        self._draw_summary(ui, column, self._member)
        with self._details.open(ui, column.rest) as page:
            self._draw_details(ui, page, self._member)

    def _draw_tools(self, ui: Ui, row: FRect) -> None:
        camp, run = self._camp, self._camp.run
        words, rename, *spend = across(row, None, 150, *[150, 130] * self._may_spend)
        ui.text(words, army_summary(run.game, run.army), 15, MUTED)
        button(ui, rename, "Rename warband", self._ask_warband_name)
        if spend:
            label = f"Recruit with {run.progress.loot} loot"
            button(ui, spend[0], label, lambda: camp.app.push(RecruitDialog(camp)))
            spend_all = partial(camp.change, spending.spend_all) if camp.can_spend else None
            tip = "Buy upgrades and recruits as the computer would. You can take each one back."
            button(ui, spend[1], "Spend it all", spend_all, variant="primary", tip=tip)

    def _draw_cards(self, ui: Ui, page: Column, members: Sequence[Member]) -> None:
        camp, run, selected = self._camp, self._camp.run, self._member
        for cell, member in in_grid(page, members, 122, CARD_WORDS):
            state = ui.add(Control(member.name, ui.px(cell), partial(camp.show_member, member.id)))
            if member is selected:
                ui.panel(cell, mix(PANEL, GOLD, 0.13), mix(PANEL, GOLD, 0.75))
            elif state.pointed:
                ui.panel(cell, RAISED, None)
            note, color = _STATUS_NOTES.get(member.status, (run.role(member), MUTED))
            picture = draw_member_card(ui, cell, run, member, note, color)
            if member.experience and member.status != "dead" and not run.result:
                draw_badge(ui, picture, f"{member.experience} XP")

    def _draw_summary(self, ui: Ui, column: Column, member: Member) -> None:
        camp, run = self._camp, self._camp.run
        profile = run.profile(member)
        picture, words = across(column.take(140, 10), 140, None, gap=14)
        draw_portrait(ui, picture, run.kind(member), colors_of(run))
        lines = Column(words, 0)
        ui.text(lines.take(32), member.name, 20, IVORY, "title")
        cost = counted(run.game.cost(profile), "point") if run.game.prices else ""
        for line in (" · ".join(filter(None, (run.role(member), cost))), service_text(member)):
            ui.text(lines.take(21 * bool(line)), line, 13, MUTED)
        if member.status != "fit":
            note, color = _STATUS_NOTES[member.status]
            ui.text(lines.take(21), note, 13, color)
        rename, other = across(lines.take_last(32), None, None)
        button(ui, rename, "Rename", partial(self._ask_name, member))
        if self._may_spend and member.hired_for:
            dismiss = partial(camp.change, partial(spending.dismiss, member_id=member.id))
            button(ui, other, "Dismiss", dismiss, tip=f"Get the {member.hired_for} loot back")
        card = _card_of(run.game, profile)
        cells = across(column.take(46, 6), *[None] * len(card.stats), gap=4)
        for cell, (value, name) in zip(cells, card.stats, strict=True):
            ui.panel(cell, BACKGROUND, None, 6)
            ui.text(cell.move(0, -8), value, 15, IVORY, "bold", "center")
            ui.text(cell.move(0, 12), name, 11, MUTED, align="center")
        draw_story(ui, column, ", ".join(card.traits), 13, MUTED)

    def _draw_details(self, ui: Ui, page: Column, member: Member) -> None:
        if self._may_spend and member.status != "dead":
            self._draw_upgrades(ui, page, member)
        if bought := spending.upgrades_bought(self._camp.run, member):
            heading(ui, page, "Upgrades")
            draw_story(ui, page, ", ".join(bought), 13)
        heading(ui, page, "Deeds")
        for deed in member.deeds:
            draw_story(ui, page, deed, 13)
        if not member.deeds:
            draw_story(ui, page, "None yet.", 13, MUTED)

    def _draw_upgrades(self, ui: Ui, page: Column, member: Member) -> None:
        change = self._camp.change
        title, undo = across(page.take(28, 6), None, 100)
        ui.text(title, f"{member.experience} experience to spend", 15, GOLD, "bold")
        if spending.can_take_back(member):
            take_back = partial(change, partial(spending.take_back_upgrade, member_id=member.id))
            button(ui, undo, "Take back", take_back, tip="Undo its latest upgrade")
        if not member.experience:
            draw_story(ui, page, "Kills, prizes and victories earn more.", 13, MUTED)
            return
        upgrades = spending.upgrades_for(self._camp.run, member)
        for cell, upgrade in page.take_grid(upgrades, 2, 30, 4, 4):
            buy: Callback | None = None
            if upgrade.price <= member.experience:
                purchase = partial(spending.buy_upgrade, member_id=member.id, key=upgrade.key)
                buy = partial(change, purchase)
            label = f"{upgrade.title} ({upgrade.price} XP)"
            button(ui, cell, label, buy, tip=upgrade.description)
        page.take(0)

    def _ask_warband_name(self) -> None:
        def rename(name: str) -> None:
            camp.change(lambda run: run.renamed(name))

        camp = self._camp
        camp.app.push(TextDialog("Name the warband", camp.run.progress.name, "Rename", rename))

    def _ask_name(self, member: Member) -> None:
        def rename(name: str) -> None:
            self._camp.change(lambda run: run.with_member_renamed(member.id, name))

        self._camp.app.push(TextDialog("Name the figure", member.name, "Rename", rename))


class RecruitDialog(Dialog):
    """Lists the figures that loot can hire."""

    _ROW = 72

    def __init__(self, camp: Camp) -> None:
        self._camp, self._pane = camp, ScrollPane("Recruits")

    def draw(self, ui: Ui) -> None:
        run = self._camp.run
        recruits = spending.recruits_for(run)
        title = f"Recruit, with {run.progress.loot} loot"
        column = self.frame(ui, title, 640, len(recruits) * (self._ROW + 8) + 56)
        self.draw_buttons(ui, column, "Done", self.back, cancel="")
        with self._pane.open(ui, column.rest) as page:
            for recruit in recruits:
                picture, words, end = across(page.take(self._ROW), self._ROW, None, 130, gap=12)
                draw_portrait(ui, picture, recruit.profile, colors_of(run))
                card, lines = _card_of(run.game, recruit.profile), Column(inset(words, 0, 4), 0)
                ui.text(lines.take(24), recruit.profile.name, 16)
                ui.text(lines.take(20), card.numbers, 12.5, MUTED)
                ui.text(lines.take(20), ", ".join(card.traits), 12.5, MUTED)
                can_hire = recruit.price <= run.progress.loot and run.vacancies
                hire = partial(self._hire, recruit.kind) if can_hire else None
                button(ui, centered(end, end.width, 38), f"Hire for {recruit.price}", hire)

    def _hire(self, kind: int) -> None:
        camp = self._camp
        camp.change(partial(spending.hire, kind=kind))
        member = camp.run.progress.members[-1]
        camp.selected = member.id
        self.app.toast(f"{member.name} joins {camp.run.progress.name}", "good")
