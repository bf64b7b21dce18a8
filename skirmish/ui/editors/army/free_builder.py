"""The builder of an army for the free table, whose figures have a card in place of upgrades."""

from pygame import FRect

from skirmish.engine.free_table import FREE
from skirmish.storage.lengths import base_text
from skirmish.tabletop.armies import Army
from skirmish.tabletop.free_profile import FreeProfile, free_entries
from skirmish.ui import navigation
from skirmish.ui.art.palette import IVORY, MUTED
from skirmish.ui.common.card_dialog import CardDialog
from skirmish.ui.common.figure_rows import card_of
from skirmish.ui.common.page import box
from skirmish.ui.common.portrait import draw_portrait
from skirmish.ui.editors.army import edits
from skirmish.ui.editors.army.army_editor import ArmyEditor
from skirmish.ui.editors.draft import Draft
from skirmish.ui.toolkit.buttons import button, stepper
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.layout import Column, across
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.ui import Ui


class FreeArmyBuilder(ArmyEditor):
    advice = (
        "Give each figure a name, a base and the values that its game uses. "
        "If you have the list in another program, drop its file here or paste it."
    )

    def __init__(self, draft: Draft[Army]) -> None:
        super().__init__(draft)
        self._pane = ScrollPane("Card")

    def draw_figure(self, ui: Ui, rect: FRect) -> None:
        column, profile = Column(rect, 12), self.entry.profile
        _, start = across(column.take_last(64), None, 316)
        panel, card = box(ui, column.rest), card_of(FREE, profile)
        picture, words = across(panel.take(124, 14), 124, None, gap=16)
        draw_portrait(ui, picture, profile, self.army.colors)
        ui.add(Control("Portrait", ui.px(picture), self.paint, focusable=False))
        lines = Column(words, 6)
        ui.text(lines.take(40), profile.name, 24, IVORY, "title")
        about = (f"{base_text(profile.make_base())} base", card.status)
        ui.text(lines.take(24), " · ".join(filter(None, about)), 14, MUTED)
        count, edit, paint, _ = across(lines.take_last(38), 122, 150, 104, None, gap=10)
        stepper(ui, count, "How many", str(self.entry.count), self.count_step)
        button(ui, edit, "Edit the card…", self._edit_card)
        button(ui, paint, "Paint…", self.paint)
        with self._pane.open(ui, panel.rest, 10) as rows:
            for text, size, color in ((card.numbers, 18, IVORY), (card.situation, 14, MUTED)):
                ui.paragraph_in(rows, text, size, color)
        note = "Saves it first" * self.draft.unsaved
        button(ui, start, "Play it", self._play, variant="primary", note=note)

    def add_figure(self) -> None:
        def add(profile: FreeProfile) -> None:
            self.change(*edits.with_figure(self.army, profile))

        self.app.push(CardDialog(FreeProfile(name=""), add, self.army.colors, title="A new figure"))

    def _edit_card(self) -> None:
        def change(profile: FreeProfile) -> None:
            self.draft.change(edits.with_profile(self.army, index, profile))

        index = self.selected_index()
        self.app.push(CardDialog(free_entries(self.army)[index][0], change, self.army.colors))

    def _play(self) -> None:
        self.once_saved(lambda: navigation.new_free_table(self.app, self.army))
