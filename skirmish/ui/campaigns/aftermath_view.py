"""What came of a battle: the story, the rolls for the fallen, experience and newcomers."""

from dataclasses import replace

from pygame import FRect

from skirmish.campaigns.chronicle import RECOVERY_TITLES, VERDICT_TITLES
from skirmish.campaigns.progress import BattleResult, MemberResult, Recovery
from skirmish.text import counted
from skirmish.ui.art import dice
from skirmish.ui.art.palette import BAD, GOLD, GOOD, IVORY, MUTED, ORANGE, Color
from skirmish.ui.campaigns.camp import Camp
from skirmish.ui.campaigns.parts import (
    CARD_WORDS,
    VERDICT_COLORS,
    draw_badge,
    draw_member_card,
    draw_story,
    in_grid,
)
from skirmish.ui.common.page import box, heading
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.ui import Ui

_RECOVERY_COLORS: dict[Recovery, Color] = {
    "dead": BAD,
    "injured": ORANGE,
    "recovered": GOOD,
    "scarred": GOLD,
}
_ROLL_SECONDS, _ALL_ROLLS_SECONDS = 0.6, 3.5  # of one die, and the most that all of them take
_ROLL_TABLE = "A roll of 1: dead · 2: badly hurt, misses a battle · 3 to 5: recovers · 6: scarred"
_CARD = 116


class AftermathView:
    def __init__(self, camp: Camp) -> None:
        self._camp = camp
        self._story, self._members = ScrollPane("Story"), ScrollPane("Figures")
        self._rolled = 0.0  # how many of the dice have landed, with a fraction for one in the air

    @property
    def _result(self) -> BattleResult:
        return self._camp.run.progress.results[-1]

    def update(self, seconds: float) -> float | None:
        count = len(self._result.fallen)
        self._rolled += seconds * max(1 / _ROLL_SECONDS, count / _ALL_ROLLS_SECONDS)
        return 0 if self._rolled < count else None

    def draw(self, ui: Ui, body: FRect) -> None:
        left, right = across(body, None, 470, gap=14)
        column = Column(right, 10)
        label = "Continue" if self._camp.run.choices else "Read the chronicle"
        button(ui, column.take_last(64), label, self._continue, variant="primary", autofocus=True)
        self._draw_story(ui, box(ui, column.rest))
        with self._members.open(ui, box(ui, left).rest) as page:
            self._draw_members(ui, page)

    def _continue(self) -> None:
        count = len(self._camp.run.progress.results)
        self._camp.change(
            lambda run: run.changed(has_unseen_result=len(run.progress.results) > count)
        )
        self._camp.tab, self._rolled = "battle", 0

    def _draw_story(self, ui: Ui, column: Column) -> None:
        run, result = self._camp.run, self._result
        title, color = VERDICT_TITLES[result.verdict], VERDICT_COLORS[result.verdict]
        ui.text(column.take(24, 0), result.name, 15, MUTED, "title", "center")
        ui.text(column.take(56, 0), title, 44, color, "title", "center")
        draw_story(ui, column, result.reason, 13, MUTED, "center")
        if result.loot:
            loot = f"Loot: {counted(result.loot, 'point')}"
            ui.text(column.take_last(28), loot, 18, GOLD, "title", "center")
        with self._story.open(ui, inset(column.rest, 8, 4)) as text:
            draw_story(ui, text, run.branch_after(result).story, 16)
            draw_story(ui, text, run.epilogue if run.result else "", 16)

    def _draw_members(self, ui: Ui, page: Column) -> None:
        run, result = self._camp.run, self._result
        if result.joined:
            heading(ui, page, "New to the warband")
            for cell, each in in_grid(page, result.joined, _CARD, CARD_WORDS):
                draw_member_card(ui, cell, run, run.member(each), run.role(run.member(each)))
        if fallen := result.fallen:
            ui.text(page.rest.move_to(height=24), _ROLL_TABLE, 12, MUTED, align="right")
            heading(ui, page, "The fallen")
            for number, (cell, one) in enumerate(in_grid(page, fallen, _CARD, CARD_WORDS)):
                self._draw_fallen(ui, cell, one, number)
        others = [each for each in result.members if not each.recovery]
        others.sort(key=lambda each: (each.experience, each.kills), reverse=True)
        if others:
            heading(ui, page, "Came through")
        for cell, one in in_grid(page, others, _CARD, CARD_WORDS):
            member = run.member(one.member)
            note = counted(one.kills, "kill") if one.kills else run.role(member)
            picture = draw_member_card(ui, cell, run, member, note, IVORY if one.kills else MUTED)
            self._draw_experience(ui, picture, one)

    def _draw_fallen(self, ui: Ui, cell: FRect, one: MemberResult, number: int) -> None:
        run, progress = self._camp.run, self._rolled - number
        member = run.member(one.member)
        if progress >= 1 and one.recovery:
            note, color = RECOVERY_TITLES[one.recovery], _RECOVERY_COLORS[one.recovery]
            picture = draw_member_card(ui, cell, run, member, note, color)
            self._draw_experience(ui, picture, one)
        else:
            picture = draw_member_card(
                ui, cell, run, replace(member, status="fit"), run.role(member)
            )
        if progress > 0:
            center = ui.px(picture.move(-18, -18)).bottomright
            dice.draw(
                ui.surface, dice.Die(one.roll), center, round(30 * ui.scale), progress, number
            )

    def _draw_experience(self, ui: Ui, portrait: FRect, one: MemberResult) -> None:
        if one.experience and not self._camp.run.result:
            draw_badge(ui, portrait, f"+{one.experience} XP")
