"""The tab in which the player chooses a campaign's next battle, and begins it."""

from functools import partial
from typing import NamedTuple

from pygame import FRect

from skirmish.campaigns.aftermath import reward_for
from skirmish.campaigns.battles import (
    MissionRequest,
    enemy_size_text,
    from_mission,
    mission_kind,
    mission_request,
    scenario_for,
)
from skirmish.campaigns.chronicle import outcome_text
from skirmish.campaigns.playthrough import Playthrough
from skirmish.campaigns.progress import Choice
from skirmish.engine.scenario import Scenario
from skirmish.engine.setup import initial_state
from skirmish.errors import Refusal
from skirmish.missions import KINDS
from skirmish.text import counted
from skirmish.ui import navigation
from skirmish.ui.art.palette import BAD, BORDER, GOLD, IVORY, MUTED, PANEL, RAISED, bright, mix
from skirmish.ui.campaigns.camp import Camp
from skirmish.ui.campaigns.parts import (
    VERDICT_COLORS,
    draw_badge,
    draw_member_portrait,
    draw_story,
)
from skirmish.ui.common import scenes
from skirmish.ui.common.army_summaries import army_summary, draw_lineup
from skirmish.ui.common.mission_worker import MissionWorker
from skirmish.ui.common.page import against, box, heading
from skirmish.ui.toolkit.buttons import button, hover_color
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.progress import draw_progress
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.ui import Ui


class _Preview(NamedTuple):
    """The battle that a choice leads to, as one state of the campaign has it."""

    run: Playthrough
    choice: Choice
    scenario: Scenario
    scene: scenes.Scene


class BattleTab:
    def __init__(self, camp: Camp) -> None:
        self._camp = camp
        self._picked: Choice | None = None
        self._last_preview: _Preview | None = None
        self._refusal = ""
        self._asked: tuple[Playthrough, Choice, MissionRequest] | None = None  # slow to work out
        self._workers: dict[MissionRequest, MissionWorker] = {}
        self._list, self._story = ScrollPane("Choices"), ScrollPane("Story")

    @property
    def _choice(self) -> Choice:
        run = self._camp.run
        picked = self._picked if self._picked in run.choices else None
        return run.progress.chosen or picked or run.choices[0]

    @property
    def _preview(self) -> _Preview | None:
        last = self._last_preview
        return last if last and last.run is self._camp.run and last.choice == self._choice else None

    def prepare(self) -> None:
        """Make the picked battle's scenario, or have it generated. Call this before each frame."""
        run = self._camp.run
        if not run.choices or self._preview:
            return
        self._refusal = ""
        try:
            scenario = self._scenario(run, self._choice)
        except Refusal as refusal:
            self._refusal = str(refusal)
            return
        if scenario:
            scene = scenes.scene_of(scenario, initial_state(run.game, scenario).figures)
            self._last_preview = _Preview(run, self._choice, scenario, scene)

    def stop(self) -> None:
        """Stop generating, and keep only the missions that are finished."""
        for worker in self._workers.values():
            worker.stop()
        self._workers = {key: each for key, each in self._workers.items() if each.mission}

    def _scenario(self, run: Playthrough, choice: Choice) -> Scenario | None:
        """A choice's scenario, or None while it is being generated."""
        if not choice.difficulty:
            return scenario_for(run, choice)
        if not (self._asked and self._asked[0] is run and self._asked[1] == choice):
            self._asked = run, choice, mission_request(run, choice)
        request = self._asked[2]
        if request not in self._workers:
            self.stop()
            army, difficulty, seed, kind, effort = request
            worker = MissionWorker(self._camp.app, army, difficulty, kind, effort, seed)
            self._workers[request] = worker
        worker = self._workers[request]
        if worker.refusal:
            raise Refusal(worker.refusal)
        return from_mission(run, worker.mission.scenario) if worker.mission else None

    def _pick(self, choice: Choice) -> None:
        self._picked, self._story.offset = choice, 0

    def _begin(self) -> None:
        camp, preview = self._camp, self._preview

        def choose(latest: Playthrough) -> Playthrough:
            if not preview or latest.progress != preview.run.progress:
                raise Refusal("The campaign has moved on in another window")
            return latest.with_choice(preview.choice)

        if session := camp.saved.resume_battle(camp.run):
            navigation.push_battle(camp.app, session)
        elif preview:
            camp.change(choose)
            navigation.push_battle(camp.app, camp.saved.begin_battle(camp.run, preview.scenario))

    # Drawing

    def draw(self, ui: Ui, body: FRect) -> None:
        rest, right = across(body, None, 400, gap=14)
        column = Column(rest, 12)
        self._draw_warband(ui, column.take_last(64))
        left, center = across(column.rest, 280, None, gap=14)
        with self._list.open(ui, box(ui, left).rest) as page:
            self._draw_route(ui, page)
        self._draw_table(ui, center)
        column, run = Column(right, 12), self._camp.run
        label = "Back to the battle" if run.progress.chosen else "To battle"
        begin = self._begin if self._preview or run.progress.chosen else None
        note = against(run.progress.opponent)
        button(ui, column.take_last(64), label, begin, variant="primary", note=note, autofocus=True)
        self._draw_story(ui, box(ui, column.rest))

    def _draw_route(self, ui: Ui, page: Column) -> None:
        """Draw the battles so far, and then those to choose from."""
        run = self._camp.run
        ui.text(page.take(26, 6), run.campaign.name, 17, GOLD, "title")
        for result in run.progress.results:
            mark, words = across(row := page.take(26, 0), 12, None)
            ui.line(mark.center, mark.move(0, 24).center, width=2)
            ui.panel(centered(mark, 12, 12), VERDICT_COLORS[result.verdict], None, 6)
            ui.text(words, result.name, 14, MUTED)
            ui.add(Control(result.name, ui.px(row), tip=outcome_text(result), focusable=False))
        choices = [run.progress.chosen] if run.progress.chosen else run.choices
        mark, words = across(page.take(26, 8), 12, None)
        ui.panel(centered(mark, 12, 12), PANEL, GOLD, 6)
        question = "Where next?" if len(choices) > 1 else "Next"
        ui.text(words, "Under way" if run.progress.chosen else question, 14, IVORY, "bold")
        for choice in choices:
            self._draw_choice(ui, page, choice)

    def _draw_choice(self, ui: Ui, page: Column, choice: Choice) -> None:
        run = self._camp.run
        chapter = run.campaign.chapter(choice.chapter)
        name, summary = chapter.name, chapter.summary
        if choice.difficulty:
            kind = KINDS[mission_kind(run, choice)]
            name, summary = f"{kind.title} · {choice.difficulty}", summary or kind.summary
        prize = _reward_text(run, choice)
        height = ui.height_of(summary, page.width - 24, 13) if summary else 0
        card = page.take(40 + height + 20 * bool(prize))
        state = ui.add(Control(name, ui.px(card), partial(self._pick, choice)))
        if choice == self._choice:
            ui.panel(card, mix(PANEL, GOLD, 0.13), mix(PANEL, GOLD, 0.75), 8)
        else:
            ui.panel(card, hover_color(RAISED, state), BORDER, 8)
        lines = Column(inset(card, 12, 8), 0)
        ui.text(lines.take(24), name, 15, IVORY, "bold")
        ui.paragraph(lines.take(height), summary, 13, MUTED)
        ui.text(lines.take(20), prize, 12.5, GOLD)

    def _draw_table(self, ui: Ui, rect: FRect) -> None:
        if preview := self._preview:
            scenes.draw_scene(ui, rect, preview.scene)
            return
        ui.panel(rect)
        column = Column(centered(rect, rect.width - 80, 90))
        if self._refusal:
            ui.paragraph(column.rest, self._refusal, 14, BAD, "center")
            return
        ui.text(column.take(30), "The scouts are out…", 18, MUTED, "title", "center")
        shares = [each.share for each in self._workers.values() if not each.mission]
        draw_progress(ui, centered(column.take(10), 240, 10), max(shares, default=0))

    def _draw_story(self, ui: Ui, column: Column) -> None:
        run, preview = self._camp.run, self._preview
        chapter = run.campaign.chapter(self._choice.chapter)
        scenario = preview and preview.scenario
        title = chapter.name or (scenario.name if scenario else "")
        ui.text(column.take(32), title, 22, IVORY, "title")
        if scenario:
            enemy, colors = scenario.sides[1].army, scenario.colors[1]
            if run.progress.results or run.progress.loot:
                why = enemy_size_text(run, self._choice)
                row = column.take_last(ui.height_of(why, column.width, 12.5), 4)
                ui.paragraph(row, why, 12.5, MUTED)
            draw_lineup(ui, column.take_last(48, 2), enemy, colors)
            name, size = across(column.take_last(22, 8), None, 140)
            ui.text(name, enemy.name, 15, bright(colors), "bold")
            ui.text(size, army_summary(run.game, enemy), 12, MUTED, align="right")
        with self._story.open(ui, column.rest) as text:
            draw_story(ui, text, run.story_before(self._choice), 14.5)
            if scenario and scenario.briefing:
                heading(ui, text, "Orders" if scenario.name == title else scenario.name)
                draw_story(ui, text, scenario.briefing, 13.5, MUTED)

    def _draw_warband(self, ui: Ui, row: FRect) -> None:
        camp, run = self._camp, self._camp.run
        if not run.progress.chosen and camp.can_spend:
            row, corner = across(row, None, 170, gap=12)
            note = f"{sum(m.experience for m in run.living)} XP · {run.progress.loot} loot"
            button(ui, corner, "Spend…", partial(camp.show_tab, "warband"), note=note, on=True)
        size = min(row.height, (row.width + 4) / len(run.living) - 4)
        for number, member in enumerate(run.living):
            cell = FRect(row.left + number * (size + 4), row.centery - size / 2, size, size)
            draw_member_portrait(ui, cell, run, member)
            if member.experience and size > 30:
                draw_badge(ui, cell, str(member.experience))
            tip = member.name + (
                "" if member in run.fielded else " is badly hurt, and stays behind"
            )
            show = partial(camp.show_member, member.id)
            ui.add(Control(member.name, ui.px(cell), show, tip=tip, focusable=False))


def _reward_text(run: Playthrough, choice: Choice) -> str:
    """What winning a battle would bring, or "" if that is nothing."""
    reward, joins = reward_for(run, choice, "won"), run.campaign.chapter(choice.chapter).won.joins
    parts = [
        f"{reward.loot} loot" * bool(reward.loot),
        f"{counted(reward.replacements, 'replacement')} for the dead" * bool(reward.replacements),
        "a companion" * bool(joins),
    ]
    return f"Win {' and '.join(filter(None, parts))}" if any(parts) else ""
