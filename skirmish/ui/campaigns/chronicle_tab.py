"""The tab that tells a campaign's story so far, and exports it."""

from functools import partial
from pathlib import Path

from pygame import FRect

from skirmish.campaigns.chronicle import chronicle, service_text, standing
from skirmish.reports.chronicle_page import write_chronicle
from skirmish.ui.art.palette import GOLD, IVORY, MUTED
from skirmish.ui.campaigns.camp import Camp
from skirmish.ui.campaigns.parts import VERDICT_COLORS, draw_member_portrait, draw_story
from skirmish.ui.common.exporting import announce_file, ask_where
from skirmish.ui.common.page import box, heading
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.progress import run_task
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.ui import Ui

_TEXT_WIDTH = 660


class ChronicleTab:
    def __init__(self, camp: Camp) -> None:
        self._camp = camp
        self._story, self._roll = ScrollPane("Story"), ScrollPane("Figures")

    def draw(self, ui: Ui, body: FRect) -> None:
        left, right = across(body, None, 400, gap=14)
        with self._story.open(ui, box(ui, left).rest) as page:
            width = min(page.width, _TEXT_WIDTH)
            text = Column(centered(page.rest, width, page.rest.height))
            self._draw_story(ui, text)
            page.take(text.rest.top - page.rest.top)
        column = Column(right, 12)
        tip = "One web page, to keep or to send"
        row = column.take_last(64)
        button(ui, row, "Export the chronicle", self._ask_path, variant="primary", tip=tip)
        with self._roll.open(ui, box(ui, column.rest).rest) as page:
            self._draw_members(ui, page)

    def _draw_story(self, ui: Ui, text: Column) -> None:
        run = self._camp.run
        color = VERDICT_COLORS[run.result] if run.result else MUTED
        ui.text(text.take(56, 0), run.campaign.name, 34, GOLD, "title", "center")
        ui.text(text.take(26, 16), standing(run), 16, color, "title", "center")
        draw_story(ui, text, run.campaign.story)
        for number, entry in enumerate(chronicle(run), start=1):
            text.take(6)
            ui.text(text.take(32), f"{number}. {entry.title}", 21, GOLD, "title")
            draw_story(ui, text, entry.before)
            ui.text(text.take(28), entry.outcome, 16, VERDICT_COLORS[entry.verdict], "title")
            draw_story(ui, text, entry.after)
            draw_story(ui, text, "\n".join(entry.notes), 13, MUTED)
        if run.result and run.epilogue:
            text.take(6)
            ui.text(text.take(32), "Afterward", 21, GOLD, "title")
            draw_story(ui, text, run.epilogue)

    def _draw_members(self, ui: Ui, page: Column) -> None:
        camp, run = self._camp, self._camp.run
        for title, members in (("The living", run.living), ("The dead", run.dead)):
            if members:
                heading(ui, page, title)
            for member in sorted(members, key=lambda each: each.kills, reverse=True):
                picture, words = across(row := page.take(48, 6), 48, None, gap=12)
                show, tip = partial(camp.show_member, member.id), "\n".join(member.deeds)
                ui.add(Control(member.name, ui.px(row), show, tip=tip, focusable=False))
                draw_member_portrait(ui, picture, run, member)
                lines = Column(inset(words, 0, 3), 0)
                ui.text(lines.take(23), member.name, 15, IVORY)
                about = " · ".join(filter(None, (run.role(member), service_text(member))))
                ui.text(lines.rest, about, 12, MUTED)

    def _ask_path(self) -> None:
        camp = self._camp
        ask_where(camp.app, "Export the chronicle", camp.run.progress.name, ".html", self._export)

    def _export(self, path: Path) -> None:
        app, task = self._camp.app, write_chronicle(self._camp.run, path)
        announce = partial(announce_file, app, path, "The chronicle is in")
        run_task(app, "Writing the chronicle", task, lambda _: announce())
